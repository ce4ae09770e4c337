"""What people do with a scorebook. Every function here works within one."""

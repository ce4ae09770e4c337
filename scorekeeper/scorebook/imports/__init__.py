"""What an import changes in a scorebook besides adding games, and how that is put back."""

"""Install what is needed, a browser too, then run pytest with the arguments given."""

import os
import shutil
import subprocess
import sys

import chromium
from bootstrap import PROGRAMS, install, run

MEMORY = "/dev/shm"


def can_use_apt() -> bool:
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    return is_root and bool(shutil.which("apt-get")) and not shutil.which("snap")


install("--all-extras")

# Debian's package brings the system libraries that Playwright's download does not.
# If it cannot be had, any other Chromium will do.
if not os.environ.get("CHROMIUM") and not shutil.which(chromium.SHELL) and can_use_apt():
    os.environ["DEBIAN_FRONTEND"] = "noninteractive"
    subprocess.run(["apt-get", "update", "-qq"], check=False)
    subprocess.run(["apt-get", "install", "-y", "-qq", chromium.SHELL], check=False)
if not chromium.installed():
    run(PROGRAMS / "python", "-m", "playwright", "install", "chromium")

# Without bytecode, each Python that a test starts spends seconds compiling its libraries.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# Every test makes a database, which in memory is quicker to sync and to delete.
if os.access(MEMORY, os.W_OK) and shutil.disk_usage(MEMORY).free > 2 << 30:
    os.environ.setdefault("TMPDIR", MEMORY)
# Two to a core, because a browser test spends half its time waiting.
workers = min(2 * (os.cpu_count() or 1), 4)
run(PROGRAMS / "python", "-m", "pytest", "-n", str(workers), *sys.argv[1:])

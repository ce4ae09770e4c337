"""Install what is needed, a browser too, then run pytest with the arguments given."""

import os
import shutil
import sys

import chromium
from bootstrap import PROGRAMS, install, run

install("--all-extras")

if not chromium.installed():
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    # Debian's package brings the system libraries that Playwright's download does not.
    if is_root and shutil.which("apt-get") and not shutil.which("snap"):
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        run("apt-get", "update", "-qq")
        run("apt-get", "install", "-y", "-qq", "chromium")
    else:
        run(PROGRAMS / "python", "-m", "playwright", "install", "chromium")

# Without bytecode, each server that a test starts spends seconds compiling its libraries.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
run(PROGRAMS / "python", "-m", "pytest", "-n", "auto", "--maxprocesses", "4", *sys.argv[1:])

"""Bring uv into `.uv/`, with nothing but Python, and have it install the locked packages."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BIN = "Scripts" if os.name == "nt" else "bin"
TOOLS = ROOT / ".uv"
PROGRAMS = ROOT / ".venv" / BIN


def run(*command: "str | Path") -> None:
    """Run it from the top of the checkout, and stop here if it fails."""
    if status := subprocess.run(command, cwd=ROOT, check=False).returncode:
        sys.exit(status)


def _bring_uv() -> Path:
    uv = TOOLS / BIN / ("uv.exe" if os.name == "nt" else "uv")
    if not uv.exists():
        print("First run: installing uv, then Scorekeeper's packages.", file=sys.stderr)
        try:
            venv.create(TOOLS, with_pip=True)
        except (SystemExit, subprocess.CalledProcessError):
            sys.exit("This Python cannot make a virtual environment; install python3-venv.")
        run(TOOLS / BIN / "python", "-m", "pip", "install", "--quiet", "uv")
    return uv


def install(*options: str) -> None:
    """Once everything is there this needs no network, so the server starts without one."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Scorekeeper needs Python 3.11 or newer.")
    os.environ.pop("VIRTUAL_ENV", None)
    os.environ["UV_PROJECT_ENVIRONMENT"] = str(PROGRAMS.parent)
    run(
        _bring_uv(),
        "sync",
        "--quiet",
        "--frozen",
        "--inexact",
        "--python",
        sys.executable,
        *options,
    )

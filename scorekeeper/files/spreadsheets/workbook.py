"""XLSX, XLS and ODS. A few kilobytes can stand for gigabytes, so a watched process opens them."""

import marshal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from scorekeeper.errors import Malformed, TooLarge
from scorekeeper.files.spreadsheets.grid import MAX_CELLS, MAX_LINES, MAX_TEXT, Grid, Line

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# In bytes. A real workbook of 100,000 rows and 60 players is 3 MB, and takes 290 MB to open.
_MEMORY_FOR_ANY, _MEMORY_FOR_A_BYTE, _MAX_MEMORY = 180 << 20, 50, 330 << 20
_MAX_CPU_SECONDS = 60
_SCRIPT = Path(__file__).with_name("unpack.py")


def read_workbook(data: bytes) -> list[Grid]:
    command = [sys.executable, "-P", str(_SCRIPT), *map(str, (MAX_LINES, MAX_CELLS, MAX_TEXT))]
    pipe = subprocess.PIPE
    with psutil.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as child:
        child.stdin.write(data)
        output = _watch(child, min(_MEMORY_FOR_ANY + _MEMORY_FOR_A_BYTE * len(data), _MAX_MEMORY))
    # Without an answer it was stopped, or it died asking for more memory than there is.
    answer: Any = marshal.loads(output) if child.returncode == 0 else "too large"
    if answer == "too large":
        raise TooLarge(
            "This workbook unpacks to more than an import can hold; "
            "clear any stray cells, split it, or save it as CSV."
        )
    if answer == "damaged":
        raise Malformed(
            "This file is damaged, has a password, or is not an XLSX, XLS or ODS workbook; "
            "open it in a spreadsheet program and save it again, without a password."
        )
    return [
        Grid([Line(*line) for line in lines], name if len(answer) > 1 else "", hidden)
        for name, hidden, lines in answer
    ]


def _watch(child: psutil.Popen, memory: int) -> bytes:
    """Wait for what a process prints, and stop it if it goes over a limit."""
    while True:
        with suppress(subprocess.TimeoutExpired):
            return bytes(child.communicate(timeout=0.005)[0])
        with suppress(psutil.NoSuchProcess):
            # On Windows, a virtual environment's Python only starts the real one.
            for each in (*child.children(), child):
                if each.memory_info().rss > memory or each.cpu_times().user > _MAX_CPU_SECONDS:
                    each.kill()

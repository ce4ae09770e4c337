"""A spreadsheet to import in batches, and ways to interrupt that."""

import io
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from scorekeeper.errors import Unavailable
from scorekeeper.scorebook import bulk, long_writes

SHEET = "Date,Xavier,Bo,Cy\n" + "".join(
    f"2020-01-{abs(n)},{2 * n},{-n},{-n}\n" for n in (day * (-1) ** day for day in range(10, 30))
)
IMPORT_FORM = "form:has([name=content])"


@pytest.fixture
def in_third_pause(monkeypatch):
    """Make batches of one game, and run a function in another thread after the third."""
    monkeypatch.setattr(bulk, "ROWS_A_PIECE", 1)
    monkeypatch.setattr(bulk, "PIECES_A_BATCH", 1)
    make_rows = bulk._rows

    def arrange(function):
        calls = count()

        def rows(*arguments):
            if next(calls) == 3:
                with ThreadPoolExecutor() as pool:
                    pool.submit(function).result()
            return make_rows(*arguments)

        monkeypatch.setattr(bulk, "_rows", rows)

    return arrange


@pytest.fixture
def import_it(scorer):
    sheet = io.BytesIO(SHEET.encode()), "club.csv"
    preview = scorer.post("/imports/upload", {"game": "sheepshead", "file": sheet})
    return lambda: scorer.post("/imports", scorer.fields(preview, IMPORT_FORM))


def games_in(api):
    return len(api.call("GET", "/games").json["games"])


def fail():
    raise Unavailable("Not saved: the disk is full.")


@pytest.fixture
def no_room_to_remove(monkeypatch):
    """Fill the disk, as far as removing goes. Call the result to make room again."""
    is_full, remove = [True], long_writes._remove

    def remove_if_there_is_room(*arguments, **options):
        if is_full:
            fault = sqlite3.OperationalError("Any words")
            fault.sqlite_errorname = "SQLITE_FULL"
            raise fault
        return remove(*arguments, **options)

    monkeypatch.setattr(long_writes, "_remove", remove_if_there_is_room)
    return is_full.clear

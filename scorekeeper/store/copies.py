"""Whole copies of the SQLite file: one a day, and one before each migration."""

import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

DAYS_KEPT = 7


def copy_database(database: Path, name: str) -> Path:
    """A consistent copy, taken while the database is in use. It is whole or it is absent."""
    copy = database.parent / "copies" / f"{name}.sqlite"
    copy.parent.mkdir(exist_ok=True)
    partial = copy.with_suffix(".partial")
    try:
        with (
            closing(sqlite3.connect(f"{database.as_uri()}?mode=rw", uri=True)) as source,
            closing(sqlite3.connect(partial)) as target,
        ):
            source.backup(target)
        return partial.replace(copy)
    finally:
        partial.unlink(missing_ok=True)


def keep_daily_copy(database: Path, today: date) -> None:
    folder = database.parent / "copies"
    if not (folder / f"daily-{today}.sqlite").exists():
        copy_database(database, f"daily-{today}")
    for old in sorted(folder.glob("daily-*.sqlite"))[:-DAYS_KEPT]:
        old.unlink()

"""What every file format becomes: numbered lines of text, within the limits of an import."""

from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.errors import TooLarge

MAX_BYTES = 10 * 1024 * 1024
MAX_ROWS = 100_000
# Room for titles, headings and totals, so that a file can be refused before they are told apart.
MAX_LINES = MAX_ROWS + 1_000
MAX_COLUMNS = 16_384
# Longer than any name or note that is kept.
MAX_CELL = 500


class Line(NamedTuple):
    """A row as the spreadsheet numbers it, and its filled cells by column, counted from 0."""

    number: int
    cells: dict[int, str]


@dataclass(frozen=True)
class Grid:
    """A text file or one worksheet, without its empty rows."""

    lines: list[Line]
    sheet: str = ""
    hidden: bool = False

    def place(self, line: Line) -> str:
        return f"sheet “{self.sheet}”, row {line.number}" if self.sheet else f"row {line.number}"


def too_many_rows() -> TooLarge:
    return TooLarge(f"An import can have {MAX_ROWS:,} rows; split this file into smaller ones.")


def column_letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def quoted(text: str) -> str:
    shown = "".join(c if c.isprintable() else " " for c in text[:40])
    return f"“{shown}{'…' if len(text) > 40 else ''}”"

"""CSV and TSV, in whichever encoding and with whichever separator they were saved."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import compress, islice

from scorekeeper.errors import Malformed, TooLarge
from scorekeeper.files.spreadsheets.dates import is_date
from scorekeeper.files.spreadsheets.grid import (
    MAX_CELL,
    MAX_COLUMNS,
    MAX_LINES,
    Grid,
    Line,
    too_many_rows,
)

_SEPARATORS = ",;\t|"
# UTF-32 comes first because its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_SEPARATOR_LINE = re.compile(r'"?sep=([^\w"\r\n])"?[,;\t]*(?:\r\n|\r|\n)', re.IGNORECASE)
# An export puts an apostrophe before text that a spreadsheet would run as a formula.
_GUARDED = ("'=", "'+", "'-", "'@", "''")


def read_delimited(data: bytes) -> Grid:
    text = _decode(data)
    if declared := _SEPARATOR_LINE.match(text):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = max(_SEPARATORS, key=lambda separator: _fit(text[:65_536], separator))
    with suppress(csv.Error):
        return Grid(_lines(text, separator, strict=True))
    try:
        lines = _lines(text, separator, strict=False)
    except csv.Error:
        raise Malformed(
            "A cell in this file never ends; look for a quotation mark that is not closed."
        ) from None
    # A stray quotation mark is harmless unless it has swallowed the rows below it.
    for line in lines:
        if any("\n" in cell for cell in line.cells.values()):
            raise Malformed(f"A quotation mark in row {line.number} is not closed; remove it.")
    return Grid(lines)


def _decode(data: bytes) -> str:
    for encoding in _likely_encodings(data):
        with suppress(UnicodeDecodeError):
            return data.decode(encoding).rstrip("\x1a\x00")
    raise Malformed("This file is not a readable spreadsheet; save it as XLSX or as CSV UTF-8.")


def _likely_encodings(data: bytes) -> list[str]:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return [encoding]
    even, odd = data[:400:2].count(0), data[1:400:2].count(0)
    if abs(even - odd) > len(data[:400]) / 8:
        return ["utf-16-be" if even > odd else "utf-16-le"]
    return ["utf-8", "cp1252"]


def _fit(sample: str, separator: str) -> tuple[int, int]:
    """The right separator is the one that leaves dates in cells of their own."""
    try:
        rows = [row for row in islice(_split(sample, separator), 100) if len(row) > 1]
    except csv.Error:
        return 0, 0
    return sum(any(is_date(cell.strip()) for cell in row) for row in rows), sum(map(len, rows))


def _split(text: str, separator: str, strict: bool = False) -> Iterator[list[str]]:
    source = io.StringIO(text, newline=None)
    return csv.reader(source, delimiter=separator, skipinitialspace=separator != " ", strict=strict)


def _lines(text: str, separator: str, *, strict: bool) -> list[Line]:
    tidy = cache(_tidy)
    lines = []
    for number, row in enumerate(_split(text, separator, strict), 1):
        if not any(row):
            continue
        if len(row) > MAX_COLUMNS:
            raise TooLarge(
                f"A spreadsheet can have {MAX_COLUMNS:,} columns; row {number} has more."
            )
        filled = compress(range(len(row)), row)
        if cells := {column: cell for column in filled if (cell := tidy(row[column]))}:
            lines.append(Line(number, cells))
        if len(lines) > MAX_LINES:
            raise too_many_rows()
    return lines


def _tidy(cell: str) -> str:
    cell = cell.replace("\ufeff", "").replace("\x00", "").strip()[:MAX_CELL]
    return cell[1:] if cell.startswith(_GUARDED) else cell

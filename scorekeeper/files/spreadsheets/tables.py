"""Finds the headings and the date column, under whatever titles stand above them."""

import re
from dataclasses import dataclass, field

from scorekeeper.errors import Malformed
from scorekeeper.files.spreadsheets.dates import is_date
from scorekeeper.files.spreadsheets.grid import Grid, Line, column_letters, quoted
from scorekeeper.files.spreadsheets.scores import is_score, is_text
from scorekeeper.text import name_key

_DATE_HEADING = re.compile(r"\b(?:dates?|datum|fecha)\b|^(?:day|when|played.?on|timestamp)$", re.I)
_EXPORT_HEADINGS = ["date", "game", "note"]
# How far down the first game can be.
_TOP = 200


@dataclass
class Table:
    """A row of headings and the lines below it."""

    grid: Grid
    header: Line
    date_column: int
    lines: list[Line] = field(default_factory=list)

    def date_text(self, line: Line) -> str:
        return line.cells.get(self.date_column, "")

    def column_name(self, column: int) -> str:
        heading = self.header.cells.get(column)
        return f"column {column_letters(column)}" + (f" ({quoted(heading)})" if heading else "")

    def describe(self, line: Line, column: int) -> str:
        content = quoted(line.cells[column]) if column in line.cells else "the empty cell"
        return f"{content} in {self.grid.place(line)}, {self.column_name(column)}"

    def unreadable(self, line: Line, column: int, advice: str) -> Malformed:
        return Malformed(f"Cannot read {self.describe(line, column)}: {advice}.")


def has_export_headings(line: Line) -> bool:
    return [line.cells.get(column, "").lower() for column in range(3)] == _EXPORT_HEADINGS


def find_tables(grid: Grid) -> list[Table]:
    """Usually one; more where years with different players stand one below another."""
    top = grid.lines[:_TOP]
    header = _header(top)
    if header is None:
        return []
    runs: list[tuple[Line, list[Line]]] = [(header, [])]
    date_column = _date_column(header, top)
    for line in grid.lines:
        if line.number <= header.number:
            continue
        current, lines = runs[-1]
        if is_date(line.cells.get(date_column, "")) or not _is_header(line, current):
            lines.append(line)
        elif _keys(line) != _keys(current):
            runs.append((line, []))
    return [
        Table(grid, header, _date_column(header, lines[:_TOP]), lines)
        for header, lines in runs
        if lines
    ]


def _header(top: list[Line]) -> Line | None:
    games = list(filter(_is_game, top))
    # A title may hold a date and some numbers too, but among more words.
    mostly_scores = [line for line in games if _scores(line) > len(_words(line))]
    first_game = next(iter(mostly_scores or games), None)
    above = [line for line in top if not first_game or line.number < first_game.number]
    export = next(filter(has_export_headings, top), None)
    if export and (not first_game or export.number <= first_game.number):
        return export
    if first_game is None:
        # The first row may be the unreadable one, and then it must be named.
        scored = max((line.number for line in top if _scores(line) > 0), default=0)
        return next((line for line in top if line.number < scored and _names_date(line)), None)

    def fit(line: Line) -> tuple[int, bool, int, int]:
        words = _words(line)
        over_scores = sum(is_score(first_game.cells.get(column, "")) for column in words)
        return min(over_scores, 2), _names_date(line), len(set(words.values())), line.number

    candidates = [line for line in above if len(_words(line)) >= 2 or _names_date(line)]
    header = max(candidates, key=fit, default=None)
    if header is None or not _names_date(header):
        return header
    # “Date” may stand a row higher than the names, beside a heading that spans them.
    for below in candidates:
        if below.number == header.number + 1 and fit(below)[2] > fit(header)[2]:
            return Line(below.number, header.cells | below.cells)
    return header


def _date_column(header: Line, lines: list[Line]) -> int:
    headed = [column for column, text in header.cells.items() if _DATE_HEADING.search(text)]
    first_game = next(filter(_is_game, lines), header)
    dated = [column for column, text in first_game.cells.items() if is_date(text)]
    plainly_headed = [column for column in headed if header.cells[column].lower() == "date"]
    return ([column for column in headed if column in dated] or plainly_headed or dated or [0])[0]


def _is_game(line: Line) -> bool:
    dates = [text for text in line.cells.values() if is_date(text)]
    return bool(dates) and _scores(line) - all(map(is_score, dates)) >= 2


def _is_header(line: Line, current: Line) -> bool:
    if _keys(line) == _keys(current):
        return True
    if _scores(line) > 1 or any(map(is_date, line.cells.values())):
        return False
    familiar = set(_keys(line).values()) & set(_keys(current).values())
    return _names_date(line) or len(familiar) >= 2


def _names_date(line: Line) -> bool:
    return len(line.cells) >= 3 and any(map(_DATE_HEADING.search, line.cells.values()))


def _scores(line: Line) -> int:
    return sum(map(is_score, line.cells.values()))


def _words(line: Line) -> dict[int, str]:
    return {i: text for i, text in line.cells.items() if is_text(text) and not is_date(text)}


def _keys(line: Line) -> dict[int, str]:
    return {column: name_key(text) for column, text in line.cells.items()}

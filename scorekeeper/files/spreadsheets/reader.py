"""From a file's bytes to its games, oldest first."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from scorekeeper.errors import Malformed, TooLarge
from scorekeeper.files.spreadsheets.date_order import read_dates, shown_order
from scorekeeper.files.spreadsheets.dates import Order
from scorekeeper.files.spreadsheets.delimited import read_delimited
from scorekeeper.files.spreadsheets.games import Games, pick_games
from scorekeeper.files.spreadsheets.grid import MAX_BYTES, MAX_ROWS, Grid, Line, too_many_rows
from scorekeeper.files.spreadsheets.scores import MAX_SCORE, NoScore, parse_score
from scorekeeper.files.spreadsheets.tables import Table, find_tables
from scorekeeper.files.spreadsheets.workbook import read_workbook
from scorekeeper.files.spreadsheets.zeros import EXPORTED, NO_ZEROS, Reading, Zero, work_out_zero
from scorekeeper.text import MAX_NOTE, clean_name, clean_note, day, listed, name_key, signed

MAX_PLAYERS = 24

_OLD_OR_LOCKED_WORKBOOK = b"\xd0\xcf\x11\xe0"
_SUMMARY_SHEET = re.compile(r"summary|standings|running|cumulative|monthly|^totals?$", re.I)
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ufffe\uffff]")


class Row(NamedTuple):
    """One game, with a score for each person who played."""

    place: str
    played_on: date
    scores: dict[str, int]
    note: str


@dataclass(frozen=True)
class Spreadsheet:
    players: list[str]
    rows: list[Row]
    zero: Zero
    zero_reason: str
    warnings: list[str]


def read(
    data: bytes,
    *,
    zero: Zero | None = None,
    dates: Order | None = None,
    game: str = "Sheepshead",
    other_games: Collection[str] = ("Spades",),
) -> Spreadsheet:
    """Reads CSV, TSV or XLSX. `zero` and `dates` override what the file itself suggests."""
    warnings: list[str] = []
    found = _find_games(_grids(data), game, other_games, warnings)
    if sum(len(games.lines) for games in found) > MAX_ROWS:
        raise too_many_rows()
    orders = {shown_order(games) for games in found} - {None}
    shared_order = orders.pop() if len(orders) == 1 else None
    spellings: dict[str, str] = {}
    rows: list[Row] = []
    readings: list[tuple[Table, Reading]] = []
    for games in found:
        warnings += games.warnings
        scores = _scores(games)
        if zero:
            reading = Reading(zero, "as you chose")
        else:
            reading = EXPORTED if games.exported else work_out_zero(scores)
        if reading.zero == "absent":
            scores = [{column: score for column, score in row.items() if score} for row in scores]
        readings.append((games.table, reading))
        days = read_dates(games, dates or shown_order(games) or shared_order)
        names = _names(games.table, scores, spellings, warnings)
        rows += _in_order_played(_rows(games, days, scores, names, warnings))
    rows.sort(key=lambda row: row.played_on)
    return Spreadsheet(list(spellings.values()), rows, *_explain_zero(readings), warnings)


def _grids(data: bytes) -> list[Grid]:
    if len(data) > MAX_BYTES:
        raise TooLarge(f"An import can be {MAX_BYTES >> 20} MB; split this file into smaller ones.")
    if data.startswith(_OLD_OR_LOCKED_WORKBOOK):
        raise Malformed(
            "This workbook is in the old XLS format or has a password; "
            "save it as XLSX or CSV without one."
        )
    return read_workbook(data) if data.startswith(b"PK\x03\x04") else [read_delimited(data)]


def _find_games(
    grids: list[Grid], game: str, other_games: Collection[str], warnings: list[str]
) -> list[Games]:
    sheets = [(grid, find_tables(grid)) for grid in grids if grid.lines]
    has_plain_sheet = any(tables and not _set_aside(grid, tables) for grid, tables in sheets)
    found: list[Games] = []
    for grid, tables in sheets:
        if has_plain_sheet and (why := _set_aside(grid, tables)):
            warnings.append(f"Skipped sheet “{grid.sheet}”, which is {why}.")
            continue
        if not tables:
            warnings.append(f"Skipped sheet “{grid.sheet}”, which has no table of games.")
        for table in tables:
            if games := pick_games(table, game, other_games):
                found.append(games)
            else:
                place = grid.place(table.header)
                warnings.append(f"Skipped the table at {place}, which has a row for each player.")
    if not found:
        raise Malformed(
            "No games were found in this file. It needs a row of headings, with Date and "
            "a column for each player, and below that a row for each game."
        )
    return found


def _set_aside(grid: Grid, tables: list[Table]) -> str | None:
    """Why a sheet that may look like games would count them twice."""
    if grid.hidden:
        return "hidden"
    by_month = any(t.header.cells.get(t.date_column, "").lower() == "month" for t in tables)
    return "a summary" if by_month or _SUMMARY_SHEET.search(grid.sheet) else None


def _scores(games: Games) -> list[dict[int, int]]:
    players, rows = set(games.columns.players), []
    for line in games.lines:
        scores = {}
        for column, text in line.cells.items():
            if column not in players:
                continue
            if isinstance(score := parse_score(text), int):
                scores[column] = score
            elif score is NoScore.UNREADABLE:
                advice = (
                    f"write a whole number within ±{MAX_SCORE:,} in plain digits, "
                    "or leave it empty for an absent player"
                )
                raise games.table.unreadable(line, column, advice)
        rows.append(scores)
    return rows


def _names(
    table: Table, scores: list[dict[int, int]], spellings: dict[str, str], warnings: list[str]
) -> dict[int, str]:
    """The player of each column that has a score, spelled as when first met in the file."""
    names: dict[int, str] = {}
    first_columns: dict[str, int] = {}
    for column in sorted({column for row in scores for column in row}):
        if column not in table.header.cells:
            raise table.unreadable(table.header, column, "write whose scores are in this column")
        try:
            name = clean_name(table.header.cells[column])
        except Malformed as error:
            raise Malformed(
                f"Cannot read {table.describe(table.header, column)}. {error}"
            ) from None
        names[column] = name = spellings.setdefault(name_key(name), name)
        if (first := first_columns.setdefault(name, column)) != column:
            both = listed([table.column_name(first), table.column_name(column)])
            warnings.append(f"Took {both} in {table.grid.place(table.header)} for one player.")
    return names


def _rows(
    games: Games,
    days: list[date],
    scores: list[dict[int, int]],
    names: dict[int, str],
    warnings: list[str],
) -> list[Row]:
    rows = []
    for line, played_on, by_column in zip(games.lines, days, scores, strict=True):
        place = games.table.grid.place(line)
        by_name = {names[column]: score for column, score in by_column.items()}
        if len(by_name) < len(by_column):
            seated = [names[column] for column in by_column]
            twice = max(by_name, key=seated.count)
            raise Malformed(
                f"{twice} has scores in two columns of {place}; "
                "give each column its own name, or remove one."
            )
        if len(by_name) > MAX_PLAYERS:
            raise Malformed(
                f"A game can have {MAX_PLAYERS} players, and {place} has {len(by_name)}; "
                "leave the cells of absent players empty."
            )
        if not by_name:
            warnings.append(f"Skipped {place} ({day(played_on)}), in which nobody played.")
            continue
        if total := sum(by_name.values()):
            warnings.append(
                f"The scores in {place} ({day(played_on)}) sum to {signed(total)}, not zero."
            )
        rows.append(Row(place, played_on, by_name, _note(line, games.columns.note)))
    return rows


def _note(line: Line, column: int | None) -> str:
    if column is None or column not in line.cells:
        return ""
    words = _CONTROL.sub(" ", unicodedata.normalize("NFC", line.cells[column])).split()
    return clean_note(" ".join(words)[:MAX_NOTE])


def _in_order_played(rows: list[Row]) -> list[Row]:
    steps = list(pairwise(row.played_on for row in rows))
    newest_first = sum(a > b for a, b in steps) > sum(a < b for a, b in steps)
    return rows[::-1] if newest_first else rows


def _explain_zero(readings: list[tuple[Table, Reading]]) -> tuple[Zero, str]:
    """Where tables differ, each is explained, and the largest speaks for the file."""
    readings = [pair for pair in readings if pair[1] != NO_ZEROS] or readings
    _, main = max(readings, key=lambda pair: len(pair[0].lines))
    if all(reading.zero == main.zero for _, reading in readings):
        return main.zero, f"A {main}."
    return main.zero, " ".join(
        f"Below {table.grid.place(table.header)}, a {reading}." for table, reading in readings
    )

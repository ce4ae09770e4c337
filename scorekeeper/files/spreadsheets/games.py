"""Picks the games out of a table, and says what it leaves behind."""

import re
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from scorekeeper.files.spreadsheets.columns import Columns, count_balanced, sort_columns
from scorekeeper.files.spreadsheets.dates import FIRST_YEAR, LAST_YEAR, is_date
from scorekeeper.files.spreadsheets.grid import Line, quoted
from scorekeeper.files.spreadsheets.scores import is_score, is_text, points
from scorekeeper.files.spreadsheets.tables import Table, has_export_headings
from scorekeeper.text import count, listed, name_key

_TOTALS = re.compile(
    r"\b(?:(?:sub)?totals?|sums?|summe|gesamt|averages?|avg|mean|balance|net|ytd|overall|rank"
    r"|standings?|count|games|played|wins|best|worst|min|max)\b|Σ|∑",
    re.I,
)
_GAME_HEADINGS = ("game", "type", "gametype")
_PLAYER_HEADINGS = ("player", "players", "name", "member")


class Games(NamedTuple):
    """The lines of a table that are games, each with a date, and what the columns hold."""

    table: Table
    lines: list[Line]
    columns: Columns
    exported: bool
    warnings: list[str]


def pick_games(table: Table, game: str, other_games: Collection[str]) -> Games | None:
    """None for a table of something else, such as standings with the date of each last game."""
    dated = [line for line in table.lines if is_date(table.date_text(line))]
    game_column = _game_column(table, dated, {name_key(name) for name in (game, *other_games)})
    others = _other_games(table, dated, game_column, game, other_games)
    dated = [line for line in dated if line.number not in others]
    exported = game_column == 1 and has_export_headings(table.header)
    taken = {table.date_column} if game_column is None else {table.date_column, game_column}
    if exported:
        filled = {column for line in table.lines for column in line.cells}
        columns = Columns(sorted(filled - {0, 1, 2}), note=2, ignored=[])
    else:
        # Undated lines count too, or a player seen only in them would be lost.
        lines = [
            line for line in table.lines if line.number not in others and _may_be_game(table, line)
        ]
        columns = sort_columns(table, lines, taken)
        if _has_a_row_per_player(table, lines, columns):
            return None
    warnings = [
        f"Ignored {table.column_name(column)}{_of_sheet(table)}, which is not a player’s scores."
        for column in columns.ignored
    ]
    if others:
        names = listed(sorted(set(others.values())))
        warnings.append(f"Skipped {count(len(others), 'row')} of {names}{_of_sheet(table)}.")
    lines = [line for line in table.lines if line.number not in others]
    if not exported and _ends_with_dated_totals(table, lines, set(columns.players)):
        warnings.append(f"Skipped {table.grid.place(lines.pop())}, which holds totals.")
    lines = _without_totals(table, lines, set(columns.players), warnings)
    lines = _with_dates(table, lines, set(columns.players), warnings)
    return Games(table, lines, columns, exported, warnings)


def _of_sheet(table: Table) -> str:
    return f" in sheet “{table.grid.sheet}”" if table.grid.sheet else ""


def _game_column(table: Table, dated: list[Line], known: set[str]) -> int | None:
    for column, heading in table.header.cells.items():
        if name_key(heading) in _GAME_HEADINGS:
            names = {line.cells.get(column, "") for line in dated}
            if known.intersection(map(name_key, names)):
                return column
    return None


def _other_games(
    table: Table, dated: list[Line], column: int | None, game: str, other_games: Collection[str]
) -> dict[int, str]:
    """The game that each row of another game names, by the row's number."""
    if column is None:
        return {}
    known = {name_key(name): name for name in (*other_games, game)} | {"": game}
    named = {text: known.get(name_key(text)) for text in {x.cells.get(column, "") for x in dated}}
    others = {}
    for line in dated:
        name = named[line.cells.get(column, "")]
        if name is None:
            raise table.unreadable(line, column, f"write {listed([game, *other_games], 'or')}")
        if name != game:
            others[line.number] = name
    return others


def _may_be_game(table: Table, line: Line) -> bool:
    if is_date(table.date_text(line)):
        return True
    return not _is_labelled_totals(table, line) and sum(map(is_score, line.cells.values())) >= 2


def _is_labelled_totals(table: Table, line: Line) -> bool:
    """“Total” or a player's name in place of the date, or “Total” in a cell beside it."""
    if text := table.date_text(line):
        return bool(_TOTALS.search(text)) or text in table.header.cells.values()
    first, *others = line.cells.values()
    return bool(_TOTALS.search(first)) or any(map(_TOTALS.fullmatch, others))


def _has_a_row_per_player(table: Table, lines: list[Line], columns: Columns) -> bool:
    return count_balanced(lines[:100], columns.players) < len(lines[:100]) / 2 and any(
        name_key(heading) in _PLAYER_HEADINGS and is_text(lines[0].cells.get(column, ""))
        for column, heading in table.header.cells.items()
    )


def _without_totals(
    table: Table, lines: list[Line], players: set[int], warnings: list[str]
) -> list[Line]:
    if all(is_date(table.date_text(line)) for line in lines):
        return lines
    kept: list[Line] = []
    whole = _sums([line for line in lines if is_date(table.date_text(line))], players)
    so_far: Counter[int] = Counter()
    since_subtotal: Counter[int] = Counter()
    for line in lines:
        scores, place = _sums([line], players), table.grid.place(line)
        if not is_date(table.date_text(line)):
            if not any(is_score(line.cells[column]) for column in players & line.cells.keys()):
                start = quoted(next(iter(line.cells.values())))
                warnings.append(f"Skipped {place}, which is not a game: it begins {start}.")
                continue
            # One game and a repeat of it would also look like a sum.
            unlabelled = len(kept) != 1 and not table.date_text(line)
            if _is_labelled_totals(table, line) or (
                unlabelled and scores in (whole, so_far, since_subtotal)
            ):
                warnings.append(f"Skipped {place}, which holds totals.")
                since_subtotal.clear()
                continue
        kept.append(line)
        so_far.update(scores)
        since_subtotal.update(scores)
    return kept


def _ends_with_dated_totals(table: Table, lines: list[Line], players: set[int]) -> bool:
    return (
        len(lines) > 2
        and is_date(table.date_text(lines[-1]))
        and any(map(_TOTALS.search, lines[-1].cells.values()))
        and _sums(lines[-1:], players) == _sums(lines[:-1], players)
    )


def _sums(lines: list[Line], players: set[int]) -> Counter[int]:
    sums: Counter[int] = Counter()
    for line in lines:
        for column in players & line.cells.keys():
            sums[column] += points(line.cells[column])
    return sums


def _with_dates(
    table: Table, lines: list[Line], players: set[int], warnings: list[str]
) -> list[Line]:
    """Some clubs write the date once a day. A single missing date is more likely a slip."""
    undated = [line for line in lines if not table.date_text(line)]
    once_a_day = len(undated) > 1 and count_balanced(undated, players) > len(undated) / 2
    dated: list[Line] = []
    for line in lines:
        if is_date(table.date_text(line)):
            dated.append(line)
        elif once_a_day and dated and not table.date_text(line):
            above = {table.date_column: table.date_text(dated[-1])}
            dated.append(Line(line.number, line.cells | above))
        else:
            advice = f"write a date from {FIRST_YEAR} to {LAST_YEAR}, such as 2024-01-31"
            raise table.unreadable(line, table.date_column, advice)
    if once_a_day:
        warnings.append(
            f"Gave {count(len(undated), 'row')} without a date the date above, "
            f"starting with {table.grid.place(undated[0])}."
        )
    return dated

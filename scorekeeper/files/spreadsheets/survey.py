"""Opens a file, and decides which of its tables hold games."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from datetime import date
from typing import NamedTuple

from scorekeeper.errors import Malformed, TooLarge
from scorekeeper.files.spreadsheets.choices import Choices
from scorekeeper.files.spreadsheets.dates import parse_date
from scorekeeper.files.spreadsheets.delimited import read_delimited
from scorekeeper.files.spreadsheets.grid import MAX_BYTES, TOO_LARGE, Grid, Line, quoted
from scorekeeper.files.spreadsheets.roles import Columns
from scorekeeper.files.spreadsheets.scores import points
from scorekeeper.files.spreadsheets.tables import TOTAL_WORD, find_tables
from scorekeeper.files.spreadsheets.workbook import SIGNATURES, read_workbook
from scorekeeper.text import listed, name_key

# A summary that has fallen behind its games cannot be told by its sums.
_SUMMARY_WORD = re.compile(rf"{TOTAL_WORD.pattern}|standings|running|cumulative|monthly", re.I)


class Survey(NamedTuple):
    tables: list[Columns]  # Those to read.
    sheets: dict[str, bool]  # Whether each worksheet is read.
    skipped: list[str]  # A sentence for each worksheet or table that is not.
    headings: set[str]  # Of every table.


def open_file(data: bytes) -> list[Grid]:
    if len(data) > MAX_BYTES:
        raise TooLarge(TOO_LARGE)
    grids = read_workbook(data) if data.startswith(SIGNATURES) else [read_delimited(data)]
    return [grid for grid in grids if grid.lines]


def survey(grids: list[Grid], choices: Choices, titles: Collection[str], zero_sum: bool) -> Survey:
    sheets = {name_key(grid.sheet): grid.sheet for grid in grids if grid.sheet}
    for name in choices.sheets:
        if sheets and name_key(name) not in sheets:
            there = listed(map(quoted, sheets.values()), "or")
            raise Malformed(f"This workbook has no sheet {quoted(name)}; choose {there}.")
    wanted = {sheets[name_key(name)] for name in choices.sheets if sheets}
    found = [Columns(t, choices, titles, zero_sum) for grid in grids for t in find_tables(grid)]
    reasons = _reasons_to_skip(found, choices, zero_sum)
    usable = {each.table.grid.sheet for each in found if each not in reasons}
    used = wanted or usable
    tables, skipped = [], {}
    for each in found:
        grid, why = each.table.grid, reasons.get(each, "was not chosen")
        if grid.sheet not in used:
            skipped[grid.sheet] = f"Skipped sheet “{grid.sheet}”, which {why}."
        elif each in reasons and grid.sheet in usable:
            place = each.table.place
            skipped[place] = f"Skipped the table at {place}, which {why}."
        else:
            tables.append(each)
    for name in sheets.values():
        if all(each.table.grid.sheet != name for each in found):
            skipped[name] = f"Skipped sheet “{name}”, which has no table of games."
    headings = {heading for each in found for heading in each.headings}
    return Survey(
        tables, {name: name in used for name in sheets.values()}, [*skipped.values()], headings
    )


def _reasons_to_skip(found: list[Columns], choices: Choices, zero_sum: bool) -> dict[Columns, str]:
    """Set aside each table that is worse than another, so that the best always stays."""
    players = {each.headings[c] for each in found if each.balances for c in each.having("player")}
    faults: dict[str, Callable[[Columns], object]] = {
        "is hidden": lambda each: each.table.grid.hidden,
        "has no table of games": lambda each: not each.having("player", "score"),
        "has no scores that sum to zero": lambda each: (
            zero_sum
            and not each.balances
            and (len(each.table.lines) > 2 or len(players.intersection(each.headings)) < 2)
        ),
        "has no sides": lambda each: not zero_sum and len(each.having("name")) < 2,
        "has no dates": lambda each: not each.having("date") and not choices.played_on,
        "is a summary": lambda each: _SUMMARY_WORD.search(each.table.grid.sheet),
    }
    reasons: dict[Columns, str] = {}
    for reason, has_fault in faults.items():
        if sound := [each for each in found if not has_fault(each)]:
            reasons |= dict.fromkeys({*found} - {*sound}, reason)
            found = sound
    if len({each.table.grid.sheet for each in found}) > 1:
        reasons |= _repeats(found)
    return reasons


def _repeats(tables: list[Columns]) -> dict[Columns, str]:
    """Find the tables whose sums, or whose running totals, are those of other sheets."""
    reasons: dict[Columns, str] = {}
    days = {each: _days(each) for each in tables}
    years = {each: {day.year for day in days[each]} for each in tables}
    sums = {each: _sums(each, each.dated_lines()) for each in tables}
    # Of two copies the later goes, so it is looked at first.
    for each in reversed(tables):
        total, lines = sums[each], each.dated_lines()
        ends = [_sums(each, lines[:1]), _sums(each, lines[-1:])]
        others = [x for x in tables if x.table.grid is not each.table.grid and x not in reasons]
        others = [x for x in others if years[each] & years[x] and any(sums[x].values())]
        together = Counter[str]()
        for other in others:
            together.update(sums[other])
            is_copy = len(days[each]) < len(days[other]) or days[each] == days[other]
            if total not in ends and sums[other] in ends and len(days[other]) > 1:
                reasons[each] = f"holds the running totals of “{other.table.grid.sheet}”"
            elif is_copy and total == sums[other]:
                reasons[each] = f"adds up to the same as “{other.table.grid.sheet}”"
        if len(others) > 1 and together in (total, *ends):
            reasons[each] = "adds up the other sheets"
    return reasons


def _sums(columns: Columns, lines: list[Line]) -> Counter[str]:
    sums = Counter[str]()
    for column in columns.having("player"):
        sums[name_key(columns.headings[column])] += sum(points(x.cells[column]) for x in lines)
    for name, score in zip(columns.having("name"), columns.having("score"), strict=False):
        for line in lines:
            sums[name_key(line.cells[name])] += points(line.cells[score])
    return sums


def _days(columns: Columns) -> list[date]:
    """List the date of each line, or of each day where a game has many lines."""
    column = columns.first("date")
    cells = ["" if column is None else line.cells[column] for line in columns.dated_lines()]
    distinct = cells if columns.layout == "games" else set(cells)
    return sorted(max(filter(None, parse_date(cell)), default=date.min) for cell in distinct)

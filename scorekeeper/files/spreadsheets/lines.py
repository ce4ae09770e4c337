"""Picks the lines of a table that hold scores, dates them, and says what it leaves behind."""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import date

from scorekeeper.files.spreadsheets.dates import FIRST_YEAR, LAST_YEAR, Order, is_date, parse_date
from scorekeeper.files.spreadsheets.grid import Line, quoted
from scorekeeper.files.spreadsheets.roles import Columns
from scorekeeper.files.spreadsheets.scores import is_score, points
from scorekeeper.files.spreadsheets.tables import TOTAL_WORD
from scorekeeper.text import count, day, listed, name_key


def lines_of_game(columns: Columns, titles: Sequence[str], warnings: list[str]) -> list[Line]:
    """Leave out the rows of any card game but the first of `titles`."""
    table, column = columns.table, columns.titles
    if column is None:
        return table.lines
    known = {name_key(title): title for title in titles} | {"": titles[0]}
    named = {text: known.get(name_key(text)) for text in {x.cells[column] for x in table.lines}}
    for line in table.lines:
        if not named[line.cells[column]] and any(map(is_date, line.cells)):
            raise table.unreadable(line, column, f"write {listed(titles, 'or')}")
    lines = [line for line in table.lines if named[line.cells[column]] in (titles[0], None)]
    if left_out := len(table.lines) - len(lines):
        others = listed(title for title in titles[1:] if title in named.values())
        warnings.append(f"Skipped {count(left_out, 'row')} of {others}.")
    return lines


def without_totals(columns: Columns, lines: list[Line], warnings: list[str]) -> list[Line]:
    """Leave out remarks, and rows that add up others. Only a row without a date can be either."""
    column, scored = columns.first("date"), columns.having("player", "score")
    dated = [column is not None and is_date(line.cells[column]) for line in lines]
    if dated and dated[-1] and _has_total_word(columns, lines[-1]) and len(lines) > 2:
        dated[-1] = _sums(lines[-1:], scored) != _sums(lines[:-1], scored)
    if all(dated):
        return lines
    whole = _sums([line for line, has_date in zip(lines, dated, strict=True) if has_date], scored)
    kept: list[Line] = []
    so_far, since_subtotal = Counter[int](), Counter[int]()
    for line, has_date in zip(lines, dated, strict=True):
        scores, place = _sums([line], scored), columns.table.grid.place(line)
        # A few small scores can be the sum of those before them by chance.
        if column is None:
            telling = len(kept) > 3 and line is lines[-1]
        else:
            telling = len(kept) != 1 or line.cells[column].isalpha()
        is_sum = telling and any(scores.values()) and scores in (whole, so_far, since_subtotal)
        columns.is_summed |= not has_date and is_sum and len(kept) > 1
        if not has_date and _is_remark(columns, line, scored):
            start = quoted(next(filter(None, line.cells)))
            warnings.append(f"Skipped {place}, which is not a game: it begins {start}.")
        elif not has_date and (is_sum or _has_total_word(columns, line, alone=True)):
            warnings.append(f"Skipped {place}, which holds totals.")
            since_subtotal.clear()
        else:
            kept.append(line)
            so_far.update(scores)
            since_subtotal.update(scores)
    return kept


def _is_remark(columns: Columns, line: Line, scored: list[int]) -> bool:
    """Say whether a line has no scores, or a word for its date and scores unlike a game's."""
    cells, names, date = line.cells, columns.having("name"), columns.first("date")
    label = "" if date is None else cells[date]
    total = sum(points(cells[column]) for column in scored)
    unlike_a_game = total or not columns.balances
    return bool(
        not any(is_score(cells[column]) for column in scored)
        or (names and not any(cells[column] for column in names))
        or (label[:1].isalpha() and not any(map(str.isdigit, label)) and unlike_a_game)
    )


def _has_total_word(columns: Columns, line: Line, alone: bool = False) -> bool:
    """Look for “Total”, which in a note or a name must stand `alone` to count."""
    return any(
        (TOTAL_WORD.fullmatch if alone and role in ("note", "name") else TOTAL_WORD.search)(cell)
        for column, role in columns.roles.items()
        if (cell := line.cells[column]) and (role == "date" or cell not in columns.headings)
    )


def _sums(lines: list[Line], scored: list[int]) -> Counter[int]:
    return Counter({column: sum(points(x.cells[column]) for x in lines) for column in scored})


def shown_order(columns: Columns) -> Order | None:
    """Find whether day or month comes first, from a date that can be read only one way."""
    for mdy, dmy in map(parse_date, columns.table.filled_down(columns.first("date"))):
        if bool(mdy) != bool(dmy):
            return "mdy" if mdy else "dmy"
    return None


def read_dates(
    columns: Columns,
    lines: list[Line],
    order: Order | None,
    warnings: list[str],
    ask: Callable[[str, str], None],
) -> list[date]:
    """Date each line. Some write the date once a day, but one missing date is likelier a slip."""
    table, column, days = columns.table, columns.having("date")[0], list[date]()
    undated = [line for line in lines if not line.cells[column]]
    if once_a_day := len(undated) > 1 or (undated and columns.layout != "games"):
        rows, first = count(len(undated), "row"), table.grid.place(undated[0])
        warnings.append(f"Gave {rows} without a date the date above, starting with {first}.")
    for line in lines:
        mdy, dmy = parse_date(line.cells[column])
        if not order and mdy and dmy and mdy != dmy:
            text = f"The date {table.describe(line, column)} could be {day(mdy)} or {day(dmy)}."
            ask("dates", text)
            order = "mdy"
        if played_on := dmy if order == "dmy" else mdy:
            days.append(played_on)
        elif once_a_day and days and not line.cells[column]:
            days.append(days[-1])
        elif mdy or dmy:
            first = "day" if order == "dmy" else "month"
            advice = f"this column is read with the {first} first, so write every date that way"
            raise table.unreadable(line, column, advice)
        else:
            advice = f"write a date from {FIRST_YEAR} to {LAST_YEAR}, such as 2024-01-31"
            raise table.unreadable(line, column, advice)
    return days

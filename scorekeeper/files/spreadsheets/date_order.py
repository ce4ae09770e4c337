"""Settles, for a whole column at a time, whether the day or the month comes first."""

from datetime import date

from scorekeeper.files.spreadsheets.dates import AmbiguousDates, Order, parse_date
from scorekeeper.files.spreadsheets.games import Games
from scorekeeper.text import day


def shown_order(games: Games) -> Order | None:
    """The order of the first date that can be read only one way."""
    for line in games.lines:
        mdy, dmy = parse_date(games.table.date_text(line))
        if not (mdy and dmy):
            return "mdy" if mdy else "dmy"
    return None


def read_dates(games: Games, order: Order | None) -> list[date]:
    table, days = games.table, []
    for line in games.lines:
        readings = mdy, dmy = parse_date(table.date_text(line))
        if order is None and mdy and dmy and mdy != dmy:
            cell = table.describe(line, table.date_column)
            raise AmbiguousDates(f"The date {cell} could be {day(mdy)} or {day(dmy)}.")
        if (played_on := readings.under(order or "mdy")) is None:
            first = "day" if order == "dmy" else "month"
            advice = f"this column is read with the {first} first, so write every date that way"
            raise table.unreadable(line, table.date_column, advice)
        days.append(played_on)
    return days

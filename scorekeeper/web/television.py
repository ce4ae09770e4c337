"""How an event is divided into screens that each fit a television of 1280×720."""

from collections.abc import Sequence
from math import ceil
from typing import Any, Literal, NamedTuple

from scorekeeper.events import bracket
from scorekeeper.scorebook.events.scored import ScoredEvent, ScoredRound

ROWS = (10, 14, 20)  # The numbers of rows that the style sheet has a size for.
NAMES_ACROSS = 4
MATCHES_DOWN = 8
# The most rounds that leave room for two leaderboards side by side: of letters, and of points.
RESULTS_ACROSS, POINTS_ACROSS = 9, 5


class Screen(NamedTuple):
    kind: Literal["entrants", "tables", "knockout", "standings"]
    shown: Sequence[Any]
    across: int
    down: int


def screens(event: ScoredEvent) -> list[Screen]:
    """Show who has entered, then the seating before each round, and the scores once it begins."""
    if not event.rounds:
        here = [event.entrants[position] for position in event.state.present]
        return [
            Screen("entrants", page, NAMES_ACROSS, 0) for page in _pages(here, NAMES_ACROSS * 14)
        ]
    if not event.rounds[-1].has_begun:
        return _seating(event.rounds[-1])
    return [*_knockout(event), *_standings(event)]


def _seating(drawn: ScoredRound) -> list[Screen]:
    lines = max(len(table.lineup) for table in drawn.tables)
    most_down = 5 if lines <= 2 else 3 if lines <= 4 else 2
    count = len(drawn.tables)
    across = 2 if count <= 4 else 3 if count <= 6 else 5 if most_down == 3 and count > 12 else 4
    down = min(max(ceil(count / across), 2), most_down)
    return [Screen("tables", page, across, down) for page in _pages(drawn.tables, across * down)]


def _knockout(event: ScoredEvent) -> list[Screen]:
    """Show each section of the bracket, from the first column that is short enough."""
    found = []
    for section in bracket.sections(event.state):
        columns = [each for each in section.columns if len(each.matches) <= MATCHES_DOWN]
        if any(column.round for column in columns):
            down = MATCHES_DOWN if max(len(column.matches) for column in columns) > 4 else 4
            found.append(Screen("knockout", [section._replace(columns=columns[-5:])], 1, down))
    return found


def _standings(event: ScoredEvent) -> list[Screen]:
    rows = event.standings
    is_narrow = len(event.rounds) <= (RESULTS_ACROSS if event.by_wins else POINTS_ACROSS)
    across = 2 if is_narrow and len(rows) > ROWS[1] else 1
    down = next((size for size in ROWS if size * across >= len(rows)), ROWS[-1])
    return [Screen("standings", page, across, down) for page in _pages(rows, across * down)]


def _pages(items: Sequence[Any], size: int) -> list[Sequence[Any]]:
    return [items[start : start + size] for start in range(0, len(items), size)]

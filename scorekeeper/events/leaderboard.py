"""Who is ahead in an event."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from scorekeeper.events import knockout
from scorekeeper.events.state import Outcome, State
from scorekeeper.games.ranking import Measure, ranked


class Cell(NamedTuple):
    """One entrant's round. `points` is None where nothing was scored."""

    points: int | None = None
    result: Outcome | Literal["bye"] | None = None


@dataclass
class Standing:
    entrant: int
    place: int = 0
    points: int = 0
    against: int = 0
    wins: int = 0
    losses: int = 0
    lasted: int = 0  # In a knockout: 3 a round reached, 1 for surviving the last, 1 for staying.
    rounds: list[Cell] = field(default_factory=list)

    @property
    def difference(self) -> int:
        return self.points - self.against


def ranks_by_wins(state: State) -> bool:
    return state.game.ranking.standings[0].name == "wins"


def standings(state: State) -> list[Standing]:
    """Rank everyone who entered, best first. Those who are level stay in order of entry."""
    rows = [
        Standing(entrant, rounds=[Cell()] * len(state.rounds))
        for entrant in range(len(state.active))
    ]
    for index, each in enumerate(state.rounds):
        for table in each.tables:
            for entrant, score in table.scores.items():
                row = rows[entrant]
                row.wins += score.outcome == "win"
                row.losses += score.outcome == "loss"
                points = row.rounds[index].points
                # Where hands count as they are saved, one who walks out takes none of them away.
                if not score.forfeit or state.game.ranking.counts_unfinished:
                    row.points += score.points
                    row.against += score.against
                    points = (points or 0) + score.points  # Someone may have changed tables.
                row.rounds[index] = Cell(points, score.outcome)
        for entrant in each.byes:
            if rows[entrant].rounds[index] != Cell():
                continue  # They filled someone's seat after all.
            rows[entrant].rounds[index] = Cell(None, "bye")
            rows[entrant].wins += state.plan.stage_of(index + 1).format in ("mixer", "ranked")
    _mark_how_long_they_lasted(state, rows)
    return [replace(row, place=place) for place, row in ranked(rows, _measures(state))]


def _measures(state: State) -> list[Measure]:
    points, difference = (
        Measure(name, state.game.ranking.total.lowest_first) for name in ("points", "difference")
    )
    if not ranks_by_wins(state):
        return [points]
    tie_breaks = [points, difference] if state.plan.tie_break == "points" else [difference, points]
    return [Measure("lasted"), Measure("wins"), *tie_breaks]


def _mark_how_long_they_lasted(state: State, rows: Sequence[Standing]) -> None:
    if state.stage.format != "knockout" or not state.stage_rounds:
        return
    for number, each in enumerate(state.stage_rounds, 1):
        for team in each.entrants:
            rows[team].lasted = 3 * number
    last = state.rounds[-1]
    for team in knockout.survivors(last, state.stage.lives, last.entrants).teams:
        rows[team].lasted += 1 + state.active[team]

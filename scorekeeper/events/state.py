"""An event as far as it has been played. Entrants are known by their position, from 0."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Literal, NamedTuple

from scorekeeper.events.layout import Layout
from scorekeeper.events.plan import Plan, Stage
from scorekeeper.games.card_game import CardGame

Outcome = Literal["win", "loss", "tie"]
# The unbeaten teams of a knockout round. Neighbours meet, and None is an empty line.
Bracket = tuple[int | None, ...]


class Score(NamedTuple):
    """What one game counts for one entrant."""

    points: int = 0
    against: int = 0
    outcome: Outcome | None = None
    forfeit: bool = False


@dataclass(frozen=True)
class Table:
    entrants: tuple[int, ...]
    scores: Mapping[int, Score] = field(default_factory=dict)  # Empty until something counts.
    finished: bool = False
    picked: int | None = None  # Whom the organiser sends through after a no contest.

    @property
    def is_no_contest(self) -> bool:
        return self.finished and not self.scores

    @property
    def winner(self) -> int | None:
        if self.is_no_contest:
            return self.picked
        return next((e for e, score in self.scores.items() if score.outcome == "win"), None)


@dataclass(frozen=True)
class Round:
    tables: tuple[Table, ...]
    byes: tuple[int, ...] = ()
    bracket: Bracket = ()

    @classmethod
    def of(
        cls, tables: Iterable[Iterable[int]], byes: Iterable[int] = (), bracket: Bracket = ()
    ) -> "Round":
        return cls(tuple(Table(tuple(table)) for table in tables), tuple(byes), bracket)

    @property
    def entrants(self) -> list[int]:
        """Those at the tables, in order, and then those with a bye."""
        return [*(entrant for table in self.tables for entrant in table.entrants), *self.byes]

    @property
    def finished(self) -> bool:
        return all(table.finished for table in self.tables)

    def relabelled(self, names: Mapping[int, int]) -> "Round":
        """Return the same draw, unplayed, with some entrants in the place of others."""
        return Round.of(
            ([names.get(e, e) for e in table.entrants] for table in self.tables),
            (names.get(e, e) for e in self.byes),
            tuple(e if e is None else names.get(e, e) for e in self.bracket),
        )


@dataclass(frozen=True)
class State:
    game: CardGame
    plan: Plan
    teams: bool
    active: tuple[bool, ...]  # One for each entrant: false once they have left.
    rounds: tuple[Round, ...] = ()

    @property
    def stage(self) -> Stage:
        return self.plan.stages[-1]

    @property
    def stage_rounds(self) -> tuple[Round, ...]:
        return self.rounds[self.stage.first_round - 1 :]

    @property
    def present(self) -> list[int]:
        return [entrant for entrant, active in enumerate(self.active) if active]

    def layout(self, stage: Stage | None = None) -> Layout:
        return Layout(self.game, self.game.rules.parse((stage or self.stage).rules), self.teams)

    def before(self, number: int) -> "State":
        """Go back to just before a round was drawn."""
        stages = [stage for stage in self.plan.stages if stage.first_round <= number]
        return replace(self, plan=self.plan.with_stages(stages), rounds=self.rounds[: number - 1])


def meetings(
    rounds: Iterable[Round], seats: Sequence[Sequence[int]] = ()
) -> Counter[frozenset[int]]:
    """Count how often each two have shared a table or, with `seats`, one of those sides."""
    tables = [table.entrants for each in rounds for table in each.tables]
    groups = [[table[s] for s in side] for table in tables for side in seats] if seats else tables
    return Counter(frozenset(pair) for group in groups for pair in combinations(group, 2))


def repeats(rounds: Iterable[Round], seats: Sequence[Sequence[int]] = ()) -> int:
    """Count each time after the first that two have met."""
    return sum(times - 1 for times in meetings(rounds, seats).values())


def next_in_line_for_a_bye(entrants: Sequence[int], rounds: Sequence[Round]) -> list[int]:
    """Order entrants by fewest byes, and then from the last; a late arrival plays first."""
    byes = Counter(entrant for each in rounds for entrant in each.byes)
    known = {entrant for each in rounds for entrant in each.entrants}
    return sorted(entrants, key=lambda e: (byes[e], e not in known, -entrants.index(e)))

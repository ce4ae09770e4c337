"""What every game produces. Pages, the API, exports and statistics all read a `Sheet`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.games.entries import Entry, Names
from scorekeeper.games.options import Rules
from scorekeeper.text import listed, short_names

ENDINGS = {
    "target": "Reached the target",
    "floor": "A side fell to the floor",
    "sets": "A side was set too often",
    "hands": "The last hand was played",
    "boston": "Boston: every trick",
    "called": "Ended by the table",
    "totals": "Recorded as final totals",
}


class Setup(NamedTuple):
    """A game before its first entry. Players after the `starters` arrived later."""

    players: Sequence[str]
    rules: Rules
    starters: int
    first_dealer: int = 0


class Part(NamedTuple):
    """One step of the arithmetic behind a score."""

    label: str
    points: int


class Event(NamedTuple):
    """Something that statistics count, such as a nil made, and whose it was."""

    name: str
    players: Sequence[int]
    amount: int = 1


def partnership(one: int, other: int, won: bool) -> list[Event]:
    """Events named after the partner's position, so that they survive a rename or a merge."""
    names = ("with", "won_with") if won else ("with",)
    return [Event(f"{n}:{b}", [a]) for a, b in ((one, other), (other, one)) for n in names]


@dataclass(slots=True)
class Line:
    """One entry, scored. `points`, `parts`, `marks` and `totals` have an item for each side."""

    entry: Entry
    points: Sequence[int]
    parts: Sequence[Sequence[Part]]
    explanation: Sequence[str]
    marks: Sequence[str] = ()  # What a pencil would note beside the points: "7/8", "P".
    out: Sequence[int] = ()  # The sides that were not in this hand.
    events: Sequence[Event] = ()
    warning: str = ""
    # The rest depends on the lines above.
    totals: Sequence[int] = ()
    hand: int | None = None
    counted: bool = True

    @property
    def title(self) -> str:
        return f"Hand {self.hand}" if self.hand else self.entry.title


class Side(NamedTuple):
    position: int
    players: Sequence[int]
    name: str
    total: int
    bags: int | None = None
    needs: str = ""
    warning: str = ""
    cents: int | None = None


class Result(NamedTuple):
    winners: Sequence[int]
    reason: str


class Payment(NamedTuple):
    payer: int
    payee: int
    cents: int


class Deal(NamedTuple):
    dealer: int
    sitting_out: Sequence[int] = ()


@dataclass(slots=True)
class Sheet:
    setup: Setup
    names: Names
    rules: Rules  # As in force: options left to the number of players are filled in.
    sides: Sequence[Side]
    columns: Sequence[Side]  # The sides, less anyone whose arrival was undone.
    lines: Sequence[Line]
    hands: int
    seats: Sequence[int]
    deals: Sequence[Deal]  # Once round the table, starting with the next hand.
    result: Result | None
    notice: str = ""  # What the table should know about the next hand.
    payments: Sequence[Payment] = ()

    @property
    def labels(self) -> Names:
        """The names, shortened to fit a narrow column."""
        return Names.of(short_names(self.names.players), (side.players for side in self.sides))

    @property
    def counted_hands(self) -> list[Line]:
        return [line for line in self.lines if line.hand and line.counted]

    @property
    def winners(self) -> Sequence[int]:
        return self.result.winners if self.result else ()

    @property
    def verdict(self) -> str:
        if self.result is None:
            return "In progress"
        winners = [self.sides[side] for side in self.result.winners]
        names = listed(side.name for side in winners)
        if len(winners) > 1:
            return f"{names} tie"
        return f"{names} {'win' if len(winners[0].players) > 1 else 'wins'}"

    @property
    def ending(self) -> str:
        return ENDINGS[self.result.reason] if self.result else ""

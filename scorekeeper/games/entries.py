"""What can be written on a sheet, and the entries that every game has."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

from pydantic import Field

from scorekeeper.games.shapes import MAX_PLAYERS, Note, Points, Shape
from scorekeeper.text import number, signed

PerSide = Field(min_length=1, max_length=MAX_PLAYERS)


class Names(NamedTuple):
    players: Sequence[str]
    sides: Sequence[str]

    @classmethod
    def of(cls, players: Sequence[str], sides: Iterable[Sequence[int]]) -> Self:
        return cls(players, [" & ".join(players[player] for player in side) for side in sides])


class Entry(Shape):
    kind: str
    title: ClassVar[str]
    is_hand: ClassVar[bool] = False

    def describe(self, names: Names) -> str:
        """What was entered, in the table's words. It needs no other entry."""
        raise NotImplementedError

    def replacing(self, old: "Entry") -> Self:
        """This entry as a correction of another."""
        return self

    def bids_made(self) -> dict[str, Any] | None:
        """What the table was shown while this hand was being played."""
        return None

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(exclude_unset=True)


class Adjustment(Entry):
    kind: Literal["adjustment"]
    points: Annotated[list[Points], PerSide]
    note: Note = ""
    title = "Adjustment"

    def describe(self, names: Names) -> str:
        changes = ", ".join(self._changes(names)) or "No points"
        return f"{changes} ({self.note})" if self.note else changes

    def _changes(self, names: Names) -> list[str]:
        return [
            f"{side} {signed(n)}" for side, n in zip(names.sides, self.points, strict=False) if n
        ]


class Totals(Entry):
    """A whole game in one line, for one that was kept on paper."""

    kind: Literal["totals"]
    points: Annotated[list[Points], PerSide]
    title = "Final totals"

    def describe(self, names: Names) -> str:
        return ", ".join(f"{s} {number(n)}" for s, n in zip(names.sides, self.points, strict=False))


class End(Entry):
    """An entry like any other, so that Undo reopens the game."""

    kind: Literal["end"]
    title = "End of game"

    def describe(self, names: Names) -> str:
        return "The table ended the game"

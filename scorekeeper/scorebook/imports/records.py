"""What is stored about an import besides its games: each row as read, and what it changed."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from scorekeeper.games.entries import Totals
from scorekeeper.games.shapes import MAX_PLAYERS, Name, Note, Points, Position, Shape
from scorekeeper.scorebook import days
from scorekeeper.store.models import Json


def storable(text: str) -> str:
    if "\x00" in text:
        raise ValueError("A text holds a character that cannot be stored.")
    return text


IsoDay = Annotated[str, AfterValidator(lambda text: days.parse_day(text).isoformat())]
# Folding can turn one letter of a name into eighteen.
NameKey = Annotated[str, Field(min_length=1, max_length=720), AfterValidator(storable)]
OneTable = Field(max_length=MAX_PLAYERS)
GameId = str | int | None  # Its public id, or in a backup its position; None once it is gone.


class ImportedAs(Shape):
    date: IsoDay
    scores: Annotated[dict[NameKey, Points], OneTable]
    note: Note | None = None
    opening: dict[NameKey, Points] | None = None  # See `Row.opening`.
    merged: Annotated[list[NameKey], OneTable] = Field(default_factory=list)


class Version(Shape):
    """The parts of a game that an edited row can correct."""

    date: IsoDay
    note: Note
    totals: Totals | None


class Update(Shape):
    """A game that was corrected; or without versions, one that was deleted and replaced."""

    game: GameId
    imported_as: ImportedAs | None
    before: Version | None = None
    after: Version | None = None


class Sat(Shape):
    game: GameId
    position: Position


class Entered(Shape):
    event: int  # Its seed, which is random, and outlasts a new name and a restore.
    position: int


class Person(Shape):
    name: Name
    nickname: Name | None
    archived: bool


class Merged(Shape):
    """A player as they were, before taking another's name or being merged into them."""

    id: int | None  # None after a restore.
    player: Person
    spellings: dict[NameKey, bool]  # With whether a merge left each.
    seats: list[Sat]
    entries: list[Entered]
    new_name: Name
    into: Person | None  # None if nobody had the new name.
    placeholder: NameKey | None = None  # The name under which the merge left them.


class Step(Shape):
    """One or the other."""

    update: Update | None = None
    merge: Merged | None = None

    def as_json(self) -> Json:
        return self.model_dump(exclude_defaults=True)

    def moved(self, games: Mapping[Any, GameId]) -> Json:
        """Refit it to a backup, or from one: `games` gives each game's new id."""
        copy = self.as_json()
        if self.update:
            copy["update"]["game"] = games.get(self.update.game)
        if self.merge:
            copy["merge"]["id"] = None
            for seat in copy["merge"]["seats"]:
                seat["game"] = games.get(seat["game"])
        return copy


class Changes(Shape):
    spellings: list[NameKey] = Field(default_factory=list)  # The look-alikes that were ticked.
    idle: list[NameKey] = Field(default_factory=list)  # Players who were here, but in no game.

    def as_json(self) -> Json:
        return self.model_dump(exclude_defaults=True)

"""The format of a backup. Its parts refer to each other by position, never by database id."""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, PlainValidator

from scorekeeper.currencies import USUAL
from scorekeeper.files.importing.remembered import Remembered
from scorekeeper.games.shapes import MAX_PLAYERS, Name, Note, Points, Position, Shape
from scorekeeper.scorebook import days, house_rules
from scorekeeper.scorebook.days import Day
from scorekeeper.scorebook.imports.records import (
    Changes,
    ImportedAs,
    IsoDay,
    NameKey,
    OneTable,
    Step,
    storable,
)
from scorekeeper.text import EARLIEST, LATEST

FORMAT = "scorekeeper-backup"
VERSION = 3


def _moment(text: Any) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except (TypeError, ValueError):
        moment = None
    if not moment or not moment.tzinfo or not EARLIEST <= moment.date() <= LATEST:
        raise ValueError("A time is written like 2024-12-31T18:30:00Z.")
    return moment


def _zone(name: str) -> str:
    if not days.zone_named(name):
        raise ValueError("The time zone is not one such as America/Chicago.")
    return name


Moment = Annotated[datetime, PlainValidator(_moment)]
Index = Annotated[int, Field(ge=0, le=1_000_000_000)]
Text = Annotated[str, Field(min_length=1, max_length=200), AfterValidator(storable)]
HouseRules = Annotated[dict[Text, str], AfterValidator(house_rules.tidy)]
Plain = bool | Points | Text | None


class SavedPlayer(Shape):
    name: Name
    nickname: Name | None = None
    archived: bool = False
    placeholder: bool = False
    spellings: list[NameKey] = Field(default_factory=list)
    merged: list[NameKey] = Field(default_factory=list)  # Those spellings that a merge left.


class RuleSet(Shape):
    game: Text
    rules: dict[str, Any]


class SavedPreset(RuleSet):
    name: Name


class SavedImport(Shape):
    file_name: Text
    at: Moment
    choices: Remembered | None = None
    changes: Changes | None = None
    steps: list[Step] = Field(default_factory=list)


class SavedEntry(Shape):
    id: Text
    entry: dict[str, Any]
    at: Moment
    revision: Annotated[int, Field(ge=1, le=1_000_000_000)] = 1
    deleted: bool = False


class SavedChange(Shape):
    at: Moment
    subject: Literal["entry", "rules", "game"]
    title: Text
    before: dict[str, Any] | None = None
    after: dict[str, Any] | None = None


class ChangedRules(Shape):
    options: dict[Text, Plain]


class ChangedDetails(Shape):
    played_on: IsoDay = ""
    note: Note = ""
    players: Annotated[list[Name], OneTable] = Field(default_factory=list)
    side_names: Annotated[list[Name | None], OneTable] = Field(default_factory=list)


class SavedGame(Shape):
    rule_set: Index
    players: Annotated[list[Index], Field(min_length=1, max_length=MAX_PLAYERS)]
    starters: Annotated[int, Field(ge=1, le=MAX_PLAYERS)]
    first_dealer: Position
    played_on: Day
    started_at: Moment
    updated_at: Moment
    entries: list[SavedEntry]
    changes: list[SavedChange] = Field(default_factory=list)
    note: Note = ""
    bids: dict[Text, Annotated[list[Plain], OneTable] | None] | None = None
    side_names: Annotated[list[Name | None], OneTable] = Field(default_factory=list)
    before_play_on: dict[Text, Plain] | None = None
    rematch: Index | None = None
    from_import: Index | None = None
    imported_as: ImportedAs | None = None
    deleted: bool = False


class Backup(Shape):
    format: str
    version: int
    name: Name
    time_zone: Annotated[str, AfterValidator(_zone)] | None
    house_rules: HouseRules | None = None
    currency: Text = USUAL
    seasons: list[dict[str, Any]] = Field(default_factory=list)
    players: list[SavedPlayer]
    presets: list[SavedPreset]
    imports: list[SavedImport]
    rule_sets: list[RuleSet]
    games: list[Any]  # Each is read in its turn, so that a fault can be placed.
    events: list[Any] = Field(default_factory=list)

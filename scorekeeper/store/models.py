"""The tables. What happened is stored; a summary is rewritten from the sheet at each change."""

import hashlib
import secrets
from datetime import UTC, date, datetime
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    DateTime,
    Dialect,
    ForeignKey,
    Index,
    MetaData,
    Text,
    TypeDecorator,
    UniqueConstraint,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, registry

from scorekeeper.currencies import USUAL

Json = dict[str, Any]
ID_PATTERN = "[0-9a-f]{16}"  # What `new_id` makes.
MAX_ROW_ID = 2**31 - 1  # What every database can hold in an integer.
# For a table whose ids are in addresses: SQLite would give an old page's id to a new row.
IDS_NEVER_REUSED = {"sqlite_autoincrement": True}


def new_id() -> str:
    return secrets.token_hex(8)


def id_from(value: object) -> str:
    """Make an id that is always the same for the same value. Stored ids depend on how."""
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]


def now() -> datetime:
    return datetime.now(UTC)


class Moment(TypeDecorator[datetime]):
    """Stored as plain UTC, because SQLite keeps no time zone."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Base(DeclarativeBase):
    # Migrations on SQLite can only alter constraints that have names.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
    registry = registry(
        metadata=metadata,
        type_annotation_map={str: Text, Json: JSON(none_as_null=True), datetime: Moment},
    )


class Book(Base):
    __tablename__ = "books"
    __table_args__ = IDS_NEVER_REUSED

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    name_key: Mapped[str]
    score_key: Mapped[str] = mapped_column(unique=True)
    watch_key: Mapped[str] = mapped_column(unique=True)
    time_zone: Mapped[str | None]
    house_rules: Mapped[Json | None]  # Free text, by card game's key.
    # During a long write, what to remove unless it reaches its end: see `scorebook.long_writes`.
    leftovers: Mapped[Json | None]
    on_one_device: Mapped[bool] = mapped_column(default=False)  # No other has the score key.
    currency: Mapped[str] = mapped_column(default=USUAL)
    published_key: Mapped[str | None] = mapped_column(index=True)  # Shows the standings alone.
    # New when a name or the currency changes, which spares every game a new stamp of its own.
    stamp: Mapped[str] = mapped_column(default="")


class Season(Base):
    __tablename__ = "seasons"
    __table_args__ = IDS_NEVER_REUSED

    id: Mapped[int] = mapped_column(primary_key=True)
    book_id: Mapped[int] = mapped_column(ForeignKey("books.id"), index=True)
    name: Mapped[str]
    since: Mapped[date]
    until: Mapped[date]
    least: Mapped[int | None]  # The games needed to be ranked.
    nights: Mapped[int | None]  # The nights needed to be ranked.
    best: Mapped[int | None]  # How many of each player's best nights count.


class Player(Base):
    __tablename__ = "players"
    __table_args__ = (UniqueConstraint("book_id", "name_key"), IDS_NEVER_REUSED)

    id: Mapped[int] = mapped_column(primary_key=True)
    book_id: Mapped[int] = mapped_column(ForeignKey("books.id"))
    name: Mapped[str]
    name_key: Mapped[str]
    nickname: Mapped[str | None]  # Shown at the table in place of the name.
    archived: Mapped[bool] = mapped_column(default=False)
    # What a merge leaves in a deleted game or an undone arrival, since nobody can sit twice.
    placeholder: Mapped[bool] = mapped_column(default=False)


class Spelling(Base):
    """A name that a player had before a rename or a merge; old spreadsheets still use it."""

    __tablename__ = "spellings"

    book_id: Mapped[int] = mapped_column(ForeignKey("books.id"), primary_key=True)
    name_key: Mapped[str] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"))
    # A rename may be making room for a namesake, but a merge says that the name is this player's.
    merged: Mapped[bool] = mapped_column(default=False)


class SavedPreset(Base):
    __tablename__ = "presets"
    __table_args__ = (UniqueConstraint("book_id", "kind", "name_key"), IDS_NEVER_REUSED)

    id: Mapped[int] = mapped_column(primary_key=True)
    book_id: Mapped[int] = mapped_column(ForeignKey("books.id"))
    kind: Mapped[str]
    name: Mapped[str]
    name_key: Mapped[str]
    rules: Mapped[Json]


class Import(Base):
    __tablename__ = "imports"
    __table_args__ = IDS_NEVER_REUSED

    id: Mapped[int] = mapped_column(primary_key=True)
    book_id: Mapped[int] = mapped_column(ForeignKey("books.id"))
    file_name: Mapped[str]
    choices: Mapped[Json | None]  # How it was read, for the next file with the same headings.
    changes: Mapped[Json | None]  # For Undo, beside its steps. Releases up to 1.1 kept neither.
    at: Mapped[datetime] = mapped_column(default=now)


class ImportStep(Base):
    """An update of a game, or a merge of two players, that an import made."""

    __tablename__ = "import_steps"

    id: Mapped[int] = mapped_column(primary_key=True)
    book_id: Mapped[int] = mapped_column(ForeignKey("books.id"), index=True)
    import_id: Mapped[int] = mapped_column(ForeignKey("imports.id"), index=True)
    data: Mapped[Json]


class Game(Base):
    __tablename__ = "games"
    __table_args__ = (
        Index(None, "book_id", "played_on", "id"),
        Index(None, "book_id", "finished", "updated_at"),
        Index(None, "book_id", "played_on", "stamp"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    public_id: Mapped[str] = mapped_column(unique=True)
    book_id: Mapped[int] = mapped_column(ForeignKey("books.id"))
    kind: Mapped[str]
    rules: Mapped[Json]
    before_play_on: Mapped[Json | None]  # The options that playing on changed, as they were.
    side_names: Mapped[list[str | None] | None] = mapped_column(JSON(none_as_null=True))
    starters: Mapped[int]
    first_dealer: Mapped[int]
    played_on: Mapped[date]
    note: Mapped[str] = mapped_column(default="")
    bids: Mapped[Json | None]  # Of the hand being played.
    rematch_id: Mapped[str | None]
    event_id: Mapped[str | None]  # The public id of the event that this is a table of.
    import_id: Mapped[int | None] = mapped_column(ForeignKey("imports.id"), index=True)
    imported_as: Mapped[Json | None]  # The row as read, to know it again after corrections.
    deleted: Mapped[bool] = mapped_column(default=False)
    started_at: Mapped[datetime] = mapped_column(default=now)
    updated_at: Mapped[datetime] = mapped_column(default=now)
    # New whenever the game changes. A counter would repeat after going back to a copy.
    stamp: Mapped[str] = mapped_column(default=new_id)
    # The summary.
    finished: Mapped[bool] = mapped_column(default=False)
    ending: Mapped[str | None]  # The result's reason.
    hands: Mapped[int] = mapped_column(default=0)

    @property
    def followed_by(self) -> str | None:
        """The rematch, unless a correction has reopened this game."""
        return self.rematch_id if self.finished else None


class Seat(Base):
    __tablename__ = "seats"
    __table_args__ = (
        UniqueConstraint("player_id", "game_id"),
        # Holds all that the standings add up, already grouped by player.
        Index(
            "ix_seats_standings",
            *("player_id", "counts_in", "played_on"),
            *("total", "against", "won", "tied", "sides", "hands", "hand_points", "cents"),
        ),
        {"sqlite_with_rowid": False},
    )

    game_id: Mapped[int] = mapped_column(
        ForeignKey("games.id", ondelete="CASCADE"), primary_key=True
    )
    position: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"))
    # The summary.
    side: Mapped[int | None]  # Null for someone whose arrival was undone.
    counts_in: Mapped[str | None]  # The kind of game whose standings it counts in, if it does.
    played_on: Mapped[date | None]
    sides: Mapped[int] = mapped_column(default=0)  # How many the game had.
    place: Mapped[int | None]  # From 1; shared by partners, and by sides that are level.
    won: Mapped[bool] = mapped_column(default=False)
    tied: Mapped[bool] = mapped_column(default=False)  # Neither a win nor a loss.
    total: Mapped[int] = mapped_column(BigInteger, default=0)
    pending: Mapped[int] = mapped_column(default=0)  # The part of it that is still in a pot.
    against: Mapped[int] = mapped_column(BigInteger, default=0)  # The best other side's total.
    cents: Mapped[int | None] = mapped_column(BigInteger)
    hands: Mapped[int] = mapped_column(default=0)
    hand_points: Mapped[int] = mapped_column(BigInteger, default=0)
    tally: Mapped[Json | None]


class StoredEntry(Base):
    __tablename__ = "entries"
    __table_args__ = (UniqueConstraint("game_id", "position"), UniqueConstraint("game_id", "key"))

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"))
    key: Mapped[str]
    position: Mapped[int]  # A deleted entry keeps its place, to come back to it.
    data: Mapped[Json]
    revision: Mapped[int] = mapped_column(default=1)
    deleted: Mapped[bool] = mapped_column(default=False)
    at: Mapped[datetime] = mapped_column(default=now)
    device: Mapped[str | None]  # The phone that last wrote it.


class Delivered(Base):
    """An operation that a phone need not send again, or an entry of its that was not stored.

    A restored game has a new id, which no phone has operations for, so backups leave these out.
    """

    __tablename__ = "delivered"
    __table_args__ = ({"sqlite_with_rowid": False},)

    game_id: Mapped[int] = mapped_column(
        ForeignKey("games.id", ondelete="CASCADE"), primary_key=True
    )
    key: Mapped[str] = mapped_column(primary_key=True)
    same_as: Mapped[str | None]  # What another phone had stored first.
    follows: Mapped[str | None]  # Where it would have been: after this entry, or "" at the top.
    turn: Mapped[int] = mapped_column(default=0)  # Counts the game's deliveries.


class ErasedGame(Base):
    """The id of a game that was deleted for good, so that phones drop it and never send it back."""

    __tablename__ = "erased_games"

    public_id: Mapped[str] = mapped_column(primary_key=True)
    book_id: Mapped[int] = mapped_column(ForeignKey("books.id"), index=True)
    at: Mapped[datetime] = mapped_column(default=now)


class Change(Base):
    __tablename__ = "changes"

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"), index=True)
    at: Mapped[datetime] = mapped_column(default=now)
    subject: Mapped[str]  # "entry", "rules" or "game"
    title: Mapped[str]
    before: Mapped[Json | None]
    after: Mapped[Json | None]


class Receipt(Base):
    """A form that was carried out and how it was answered, kept briefly in case it comes again."""

    __tablename__ = "receipts"

    form: Mapped[str] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)  # Back can send one form many times.
    book_id: Mapped[int | None] = mapped_column(ForeignKey("books.id", ondelete="CASCADE"))
    content: Mapped[str]  # A digest of what was sent.
    answer: Mapped[Json]
    at: Mapped[datetime] = mapped_column(default=now, index=True)

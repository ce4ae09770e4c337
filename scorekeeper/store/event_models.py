"""The tables of club nights and tournaments: who entered, and who sat where.

Each table is an ordinary game. Leaderboards, brackets and prizes are derived, never stored.
"""

from datetime import date, datetime

from sqlalchemy import (
    JSON,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Select,
    SQLColumnExpression,
    false,
    select,
)
from sqlalchemy.orm import Mapped, mapped_column

from scorekeeper.store.models import Base, Json, new_id


class StoredEvent(Base):
    __tablename__ = "events"
    __table_args__ = (Index(None, "book_id", "played_on"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    public_id: Mapped[str] = mapped_column(unique=True)
    book_id: Mapped[int] = mapped_column(ForeignKey("books.id"))
    name: Mapped[str]
    kind: Mapped[str]
    played_on: Mapped[date]
    plan: Mapped[Json]
    guest_key: Mapped[str] = mapped_column(unique=True)  # Watches this event and nothing else.
    # New whenever the event or one of its games changes.
    stamp: Mapped[str] = mapped_column(default=new_id)
    # While it is, its tables' keys only watch.
    locked: Mapped[bool] = mapped_column(default=False, server_default=false())


class StoredEntrant(Base):
    __tablename__ = "entrants"

    event_id: Mapped[int] = mapped_column(
        ForeignKey("events.id", ondelete="CASCADE"), primary_key=True
    )
    position: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), index=True)
    partner_id: Mapped[int | None] = mapped_column(ForeignKey("players.id"), index=True)
    team_name: Mapped[str | None]
    active: Mapped[bool] = mapped_column(default=True)
    paid: Mapped[bool] = mapped_column(default=False)

    @property
    def player_ids(self) -> list[int]:
        return [self.player_id, *([self.partner_id] if self.partner_id else [])]

    @classmethod
    def events_of(cls, player_id: int | SQLColumnExpression[int]) -> Select[int]:
        entered = (cls.player_id == player_id) | (cls.partner_id == player_id)
        return select(cls.event_id).where(entered)


class StoredRound(Base):
    __tablename__ = "rounds"

    event_id: Mapped[int] = mapped_column(
        ForeignKey("events.id", ondelete="CASCADE"), primary_key=True
    )
    number: Mapped[int] = mapped_column(primary_key=True)
    byes: Mapped[list[int]] = mapped_column(JSON)
    bracket: Mapped[list[int | None]] = mapped_column(JSON)  # Empty outside a knockout.
    lower: Mapped[list[list[int | None]] | None] = mapped_column(JSON(none_as_null=True))
    played_on: Mapped[date | None]  # Null follows the event's date.
    clock_ends_at: Mapped[datetime | None]


class StoredTable(Base):
    __tablename__ = "event_tables"
    __table_args__ = (
        ForeignKeyConstraint(
            ["event_id", "round"], ["rounds.event_id", "rounds.number"], ondelete="CASCADE"
        ),
    )

    event_id: Mapped[int] = mapped_column(primary_key=True)
    round: Mapped[int] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), unique=True)
    key: Mapped[str] = mapped_column(unique=True)  # Scores this game, and watches the event.
    entrants: Mapped[list[int]] = mapped_column(JSON)
    picked: Mapped[int | None]  # The entrant who goes through after a no contest.


class FormerTable(Base):
    """A table as it was before its draw was changed. See `scorebook/events/former.py`."""

    __tablename__ = "former_tables"

    id: Mapped[int] = mapped_column(primary_key=True)
    event_id: Mapped[int] = mapped_column(ForeignKey("events.id", ondelete="CASCADE"), index=True)
    round: Mapped[int]
    number: Mapped[int]
    key: Mapped[str]
    game_id: Mapped[str] = mapped_column(index=True)  # Public, as phones know it.
    stamp: Mapped[str]  # That game's, at the time.
    setup: Mapped[Json]
    kept_as: Mapped[str] = mapped_column(index=True)  # The game for its hands, if any come.

"""Where a game stands in its event."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select

from scorekeeper.errors import Conflict
from scorekeeper.store.database import db
from scorekeeper.store.event_models import StoredEvent, StoredRound, StoredTable
from scorekeeper.store.models import Game

_PLACES = (
    select(
        StoredEvent.public_id,
        StoredEvent.name,
        StoredTable.round,
        StoredTable.number,
        StoredRound.clock_ends_at,
    )
    .join_from(StoredTable, StoredRound)
    .join(StoredEvent)
)


class Place(NamedTuple):
    event_id: str
    name: str
    round: int
    table: int
    clock_ends_at: datetime | None

    @property
    def title(self) -> str:
        return f"{self.name} · Round {self.round}, table {self.table}"


def place_of(game: Game) -> Place | None:
    """Find a game's event, round and table. An ordinary game costs no query."""
    if game.event_id is None:
        return None
    return Place(*db.session.execute(_PLACES.where(StoredTable.game_id == game.id)).one())


def check_not_needed(game: Game) -> None:
    """Refuse to delete a game that is one of an event's tables."""
    if place := place_of(game):
        raise Conflict(
            f"“{place.name}” needs this game as round {place.round}, table {place.table}; "
            "correct its entries, take the round back, or delete the event first."
        )

"""The keys that open one event, and no more of its scorebook."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, null, select, union_all

from scorekeeper.scorebook.books import Keys
from scorekeeper.store.database import db
from scorekeeper.store.event_models import StoredEvent, StoredTable
from scorekeeper.store.models import Book, Game


class Pass(NamedTuple):
    """A key that watches an event. A table's key also scores that table's game."""

    key: str
    book_id: int
    book_name: str
    time_zone: str | None
    event_id: str
    game_id: str | None
    event_stamp: str
    game_stamp: str | None


_ABOUT = (Book.id, Book.name, Book.time_zone, StoredEvent.public_id)
_PASSES = union_all(
    select(StoredTable.key, *_ABOUT, Game.public_id, StoredEvent.stamp, Game.stamp)
    .join_from(StoredTable, StoredEvent, StoredEvent.id == StoredTable.event_id)
    .join(Book, Book.id == StoredEvent.book_id)
    .join(Game, Game.id == StoredTable.game_id)
    .where(StoredTable.key.in_(bindparam("keys"))),
    select(StoredEvent.guest_key, *_ABOUT, null(), StoredEvent.stamp, null())
    .join_from(StoredEvent, Book)
    .where(StoredEvent.guest_key.in_(bindparam("keys"))),
)
_BY_EVENT = (
    select(Book.id, Book.name, Book.score_key, Book.watch_key, Book.time_zone, StoredEvent.stamp)
    .join_from(Book, StoredEvent)
    .where(StoredEvent.public_id == bindparam("event"))
)


def passes(keys: Sequence[str]) -> list[Pass]:
    """Look up those of these keys that are a table's or a guest's, in the order given."""
    with db.engine.connect() as connection:
        found = [Pass(*row) for row in connection.execute(_PASSES, {"keys": keys})]
    return sorted(found, key=lambda each: keys.index(each.key))


def book_for_event(event_id: str) -> Keys | None:
    """Find an event's scorebook, with the event's stamp. This one lookup answers a poll."""
    with db.engine.connect() as connection:
        row = connection.execute(_BY_EVENT, {"event": event_id}).first()
    return Keys(*row) if row else None

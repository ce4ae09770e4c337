"""The keys that open one event, and no more of its scorebook."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from sqlalchemy import (
    BindParameter,
    Executable,
    Select,
    bindparam,
    func,
    null,
    select,
    union_all,
    update,
)

from scorekeeper.scorebook.books import NOT_DELETED, Keys, new_key, select_keys
from scorekeeper.scorebook.pauses import pause_if_due
from scorekeeper.store.database import db
from scorekeeper.store.event_models import FormerTable, StoredEvent, StoredTable
from scorekeeper.store.models import Book, Game, new_id

FEW_EVENTS, FEW_TABLES = 50, 2_000  # Whose keys one short transaction can replace.


class Pass(NamedTuple):
    """A key that watches an event. A table's key also scores that table's game."""

    key: str
    book_id: int
    event_id: str
    game_id: str | None


class Lock(NamedTuple):
    """Who may open one game or event: the scorebook's keys, and perhaps a pass."""

    book: Keys  # With the stamp of the game or the event.
    event_id: str | None
    pass_key: str | None
    is_locked: bool | None = False  # The event's results are, so a table's key only watches.


_KEYS: BindParameter[str] = bindparam("keys", expanding=True)
_PASSES: Executable = union_all(
    select(StoredTable.key, Game.book_id, Game.event_id, Game.public_id)
    .join_from(StoredTable, Game)
    .join_from(Game, Book)
    .where(StoredTable.key.in_(_KEYS), NOT_DELETED),
    select(StoredEvent.guest_key, StoredEvent.book_id, StoredEvent.public_id, null())
    .join_from(StoredEvent, Book)
    .where(StoredEvent.guest_key.in_(_KEYS), NOT_DELETED),
)
_FORMER_KEY = (
    select(FormerTable.key)
    .where(FormerTable.kept_as == Game.public_id, FormerTable.event_id == StoredEvent.id)
    .order_by(FormerTable.id.desc())
    .limit(1)
    .scalar_subquery()
)
_OF_GAME = (
    select_keys(Game.stamp)
    .add_columns(Game.event_id, func.coalesce(StoredTable.key, _FORMER_KEY), StoredEvent.locked)
    .join_from(Book, Game)
    .outerjoin(StoredEvent, StoredEvent.public_id == Game.event_id)
    .outerjoin(StoredTable, StoredTable.game_id == Game.id)
    .where(Game.public_id == bindparam("id"))
)
_OF_FORMER_TABLE = (
    select_keys(FormerTable.stamp)
    .add_columns(StoredEvent.public_id, FormerTable.key, StoredEvent.locked)
    .join_from(Book, StoredEvent)
    .join(FormerTable)
    .where((FormerTable.game_id == bindparam("id")) | (FormerTable.kept_as == bindparam("id")))
    .order_by(FormerTable.id.desc())
)
_TABLE_KEY_HELD = (
    select(StoredTable.key)
    .where(StoredTable.event_id == StoredEvent.id, StoredTable.key.in_(_KEYS))
    .order_by(StoredTable.round.desc())
    .limit(1)
    .scalar_subquery()
)
_KEPT_KEY_HELD = (
    select(FormerTable.key)
    .join(Game, Game.public_id == FormerTable.kept_as)
    .where(FormerTable.event_id == StoredEvent.id, FormerTable.key.in_(_KEYS))
    .limit(1)
    .scalar_subquery()
)
_PASS_HELD = func.coalesce(_TABLE_KEY_HELD, _KEPT_KEY_HELD, StoredEvent.guest_key)
_OF_EVENT = (
    select_keys(StoredEvent.stamp)
    .add_columns(StoredEvent.public_id, _PASS_HELD, StoredEvent.locked)
    .join_from(Book, StoredEvent)
    .where(StoredEvent.public_id == bindparam("id"))
)


def passes(keys: Sequence[str]) -> list[Pass]:
    """Look up those of these keys that are a table's or a guest's, in the order given."""
    rows = db.session.connection().execute(_PASSES, {"keys": keys}) if keys else ()
    return sorted((Pass(*row) for row in rows), key=lambda each: keys.index(each.key))


def lock_of_game(game_id: str) -> Lock | None:
    """Find what opens a game. This one lookup answers a poll."""
    return _lock(_OF_GAME, id=game_id)


def lock_of_former_table(game_id: str) -> Lock | None:
    """Find what opened a game that has since been taken out of its event."""
    return _lock(_OF_FORMER_TABLE, id=game_id)


def lock_of_event(event_id: str, keys: Sequence[str]) -> Lock | None:
    """Find what opens an event. Its pass is the latest table's key of these, or the guest's."""
    return _lock(_OF_EVENT, id=event_id, keys=keys)


def _lock(query: Select[*tuple[Any, ...]], **values: object) -> Lock | None:
    with db.engine.connect() as connection:  # A session would cost as much as the lookup.
        row = connection.execute(query, values).first()
    return Lock(Keys(*row[:-3]), *row[-3:]) if row else None


def has_many_passes(book_id: int) -> bool:
    events = select(func.count()).where(StoredEvent.book_id == book_id)
    tables = events.join_from(StoredEvent, StoredTable, StoredTable.event_id == StoredEvent.id)
    limits = ((events, FEW_EVENTS), (tables, FEW_TABLES))
    return any(db.session.scalars(query).one() > few for query, few in limits)


def replace_passes(book_id: int, which: Literal["score", "watch"]) -> None:
    """Replace the keys that the holder of a scorebook's old key could read off an event's page."""
    events = select(StoredEvent.id).filter_by(book_id=book_id).order_by(StoredEvent.id.desc())
    for event_id in db.session.scalars(events).all():
        pause_if_due()
        event = db.session.get_one(StoredEvent, event_id)
        event.stamp = new_id()
        if which == "watch":
            event.guest_key = new_key()
        else:
            replace_table_keys(event)


def replace_table_keys(event: StoredEvent) -> None:
    for model in (StoredTable, FormerTable):
        here = model.event_id == event.id
        old = db.session.scalars(select(model.key).where(here).distinct())
        if pairs := [{"old": key, "key": new_key()} for key in old]:
            each = update(model).where(here, model.key == bindparam("old"))
            db.session.connection().execute(each, pairs)

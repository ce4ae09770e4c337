"""Commit a long write in batches, and clean up if it fails.

SQLite has one writer for every scorebook, so an import commits short batches and lets others in
between. Until the last, its scorebook's `leftovers` name what it has added. While they are set,
only the scorebook's games can be opened, so nobody sees half an import; and if the write fails or
its process dies, they are removed. A file lock, which dies with its process, tells a write that
is under way from one that was cut short.

PostgreSQL locks one scorebook at a time, so there a long write is one transaction.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import Any

from filelock import FileLock, Timeout
from flask import current_app
from sqlalchemy import ColumnElement, bindparam, func, select

from scorekeeper.errors import Refused, Unavailable
from scorekeeper.scorebook import players
from scorekeeper.scorebook.events import keys
from scorekeeper.scorebook.imports import merging, steps, updating
from scorekeeper.scorebook.pauses import Leftovers as Leftovers
from scorekeeper.scorebook.pauses import in_batches, mark_as_partial, pause_if_due, store_leftovers
from scorekeeper.scorebook.pauses import is_partial as is_partial
from scorekeeper.scorebook.pauses import paused as paused
from scorekeeper.store.database import (
    PATIENCE,
    db,
    open_transaction,
    sqlite_file,
    writing,
)
from scorekeeper.store.deleting import delete_rows
from scorekeeper.store.event_models import StoredEvent
from scorekeeper.store.faults import DATABASE_FAULTS, own_words
from scorekeeper.store.models import Book, Game, Import, ImportStep, Player, Seat

DELETED_AT_ONCE = 20

_LEFTOVERS = select(Book.leftovers).where(Book.id == bindparam("book"))


@contextmanager
def all_or_nothing(book_id: int | None) -> Iterator[Leftovers]:
    """Work like `writing`, but let `paused`, `pause_if_due` and `bulk` commit along the way.

    Note each import and player in the `Leftovers`; for a new scorebook, set its `book_id`.
    Make any change but an import's steps after the last pause, since it cannot be taken back.
    """
    leftovers = Leftovers(book_id, whole_book=book_id is None)
    if _is_one_transaction():
        with writing(book_id):
            yield leftovers
        return
    with _only_long_write(), in_batches(leftovers, needs_room=True):
        yield leftovers
        store_leftovers(leftovers.book_id, None)


@contextmanager
def removing(book_id: int, is_long: bool = True) -> Iterator[Leftovers]:
    """Work like `writing`, and then remove in batches what the block put in the `Leftovers`.

    The block may pause until it puts anything there. Unless it `is_long`, all is one transaction,
    which waits for no other long write.
    """
    leftovers = Leftovers(book_id)
    if _is_one_transaction() or not is_long:
        with writing(book_id):
            yield leftovers
            _remove(leftovers)
        return
    with _only_long_write(), in_batches(leftovers):
        yield leftovers
        store_leftovers(book_id, leftovers)  # This commit settles it.


def _is_one_transaction() -> bool:
    return bool(open_transaction()) or not sqlite_file(db.engine)


def merge_players(book_id: int, player_id: int, into_id: int) -> None:
    """Work like `players.merge`, but in batches if there are many games."""
    seats = db.session.scalars(select(func.count()).where(Seat.player_id == player_id)).one()
    with removing(book_id, is_long=seats > players.SEATS_AT_ONCE) as leftovers:
        players.begin_merge(book_id, player_id, into_id)
        leftovers.merge = player_id, into_id


def is_whole(book_id: int) -> bool:
    """Tell whether the scorebook is free of any half-done long write."""
    return db.session.connection().scalar(_LEFTOVERS, {"book": book_id}) is None


def is_under_way(book_id: int) -> bool:
    """Tell whether a long write is going on. Tidy up one that died, or raise what prevents that."""
    if is_whole(book_id):
        return False
    _tidy_up()
    return not is_whole(book_id)


def tidy_up() -> None:
    """Remove what was left by long writes that were cut short, if that can be done now."""
    with _or_later():
        _tidy_up()


def _tidy_up() -> None:
    if _stored_leftovers():
        with suppress(Timeout), _file_lock(timeout=0):
            _remove_all_leftovers()


@contextmanager
def _or_later() -> Iterator[None]:
    """Let a removal fail, as on a full disk. The stored `leftovers` stay hidden until the next."""
    try:
        yield
    except (Refused, OSError, *DATABASE_FAULTS) as fault:
        current_app.logger.warning("Some games are still to be erased (%s).", own_words(fault))


def _file_lock(timeout: float) -> AbstractContextManager[object]:
    path = sqlite_file(db.engine)
    return FileLock(f"{path}-lock", timeout, mode=0o600) if path else nullcontext()


@contextmanager
def _only_long_write() -> Iterator[None]:
    try:
        with _file_lock(PATIENCE):
            _remove_all_leftovers()
            try:
                yield
            finally:
                with _or_later():
                    _remove_all_leftovers()
    except Timeout:
        raise Unavailable("Not saved: another import is being stored; try again shortly.") from None


def _stored_leftovers() -> list[Leftovers]:
    rows = db.session.scalars(select(Book.leftovers).where(Book.leftovers.is_not(None)))
    return [Leftovers(**row) for row in rows if row]


def _remove_all_leftovers() -> None:
    db.session.close()  # An earlier snapshot may show a write that has since ended well.
    for leftovers in _stored_leftovers():
        with in_batches(leftovers):
            _remove(leftovers)
            store_leftovers(leftovers.book_id, None)
            mark_as_partial()


def _remove(leftovers: Leftovers) -> None:
    if (book_id := leftovers.book_id) is None:
        return
    if leftovers.whole_book:
        # An event goes before its games, since its pages cannot be drawn with tables missing.
        for model in (StoredEvent, Game, ImportStep, Player):
            _delete_in_batches(model, model.book_id == book_id)
        delete_rows(Book, Book.id == book_id)
        return
    while leftovers.merge and players.go_on_merging(book_id, *leftovers.merge):
        pause_if_due()
    if leftovers.passes:
        keys.replace_passes(book_id, leftovers.passes)
    if leftovers.imports:
        _take_back_steps(book_id, leftovers.imports)
        _delete_in_batches(Game, Game.import_id.in_(leftovers.imports))
        delete_rows(Import, Import.id.in_(leftovers.imports))
    players.forget_unseated(book_id, leftovers.players)


def _take_back_steps(book_id: int, import_ids: list[int]) -> None:
    with paused():
        made = steps.of_imports(import_ids)
    for step_id, step in reversed(made.items()):
        if step.update:
            updating.take_back(book_id, step.update)
        if step.merge:
            merging.take_back(book_id, step.merge)
        steps.remove([step_id])
        pause_if_due()


def _delete_in_batches(model: Any, doomed: ColumnElement[bool]) -> None:
    while ids := db.session.scalars(select(model.id).where(doomed).limit(DELETED_AT_ONCE)).all():
        delete_rows(model, model.id.in_(ids))
        pause_if_due()

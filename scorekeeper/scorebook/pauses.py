"""Let a long write commit what it has done so far, so that other scorebooks can write.

`long_writes` opens such a write. Outside one, a pause does nothing.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from time import monotonic, sleep
from typing import Literal

from sqlalchemy import update

from scorekeeper.errors import Unavailable
from scorekeeper.store.database import db, give_way, is_nearly_full, open_transaction, writing
from scorekeeper.store.models import Book

TURN_SECONDS = 0.1  # How long to keep other writers waiting.


@dataclass
class Leftovers:
    """What to remove from a scorebook. An import goes with its games; a player, if unseated."""

    book_id: int | None
    whole_book: bool = False
    imports: list[int] = field(default_factory=list)
    players: list[int] = field(default_factory=list)
    merge: tuple[int, int] | None = None  # A player who goes once another has been given the seats.
    passes: Literal["score", "watch"] | None = None  # Events' keys that an old key could read.


def store_leftovers(book_id: int | None, leftovers: Leftovers | None) -> None:
    values = {"leftovers": leftovers and vars(leftovers)}
    db.session.connection().execute(update(Book).where(Book.id == book_id), values)


@dataclass
class _LongWrite:
    leftovers: Leftovers
    needs_room: bool
    transaction: ExitStack = field(default_factory=ExitStack)
    turn_ends: float = 0

    def begin(self) -> None:
        self.transaction.enter_context(writing(self.leftovers.book_id))
        self.turn_ends = monotonic() + TURN_SECONDS


_under_way: ContextVar[_LongWrite | None] = ContextVar("long_write", default=None)


@contextmanager
def in_batches(leftovers: Leftovers, needs_room: bool = False) -> Iterator[None]:
    """Work like `writing`, but commit at each pause, with the leftovers as they then are."""
    write = _LongWrite(leftovers, needs_room)
    token = _under_way.set(write)
    try:
        with write.transaction:
            write.begin()
            yield
    finally:
        _under_way.reset(token)


@contextmanager
def paused() -> Iterator[None]:
    """Commit, and let other scorebooks write while the block reads or computes.

    Rows that were loaded before can still be read, but must be loaded again to be changed.
    """
    write = _under_way.get()
    if write is None:
        yield
        return
    store_leftovers(write.leftovers.book_id, write.leftovers)
    mark_as_partial()
    write.transaction.close()
    # Stop while there is room to take it back, and for tonight's hands.
    if write.needs_room and is_nearly_full():
        raise Unavailable("Not saved: the disk is too full for this. Make room, and try again.")
    give_way()
    yield
    give_way()
    write.begin()


def pause_if_due() -> None:
    """Commit and go on, if other writers have waited long enough."""
    if (write := _under_way.get()) and monotonic() > write.turn_ends:
        with paused():
            sleep(TURN_SECONDS / 2)  # Another process only tries the lock now and then.


def mark_as_partial() -> None:
    if transaction := open_transaction():
        transaction.is_partial = True


def is_partial() -> bool:
    """Tell whether the open transaction is a mere batch, whose commit settles nothing."""
    transaction = open_transaction()
    return transaction is not None and transaction.is_partial

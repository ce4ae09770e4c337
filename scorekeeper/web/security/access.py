"""What a request may do, and the decorators by which a view asks for more or less.

Unmarked, reading takes either key of a scorebook, and anything else takes its score key.
"""

from collections.abc import Callable, Sequence
from datetime import date, tzinfo
from typing import Any, NamedTuple, TypeVar
from zoneinfo import ZoneInfo

from flask import g, request

from scorekeeper import currencies
from scorekeeper.scorebook import books, days
from scorekeeper.scorebook.events.keys import Lock

View = TypeVar("View", bound=Callable[..., Any])


class Access(NamedTuple):
    """One scorebook, as this device may use it. A watcher's holds no score key."""

    book_id: int
    name: str
    key: str
    can_score: bool
    time_zone: str | None
    currency: str
    stamp: str  # Of the game or the event in the address.
    book_stamp: str
    watch_key: str = ""
    on_one_device: bool = False
    event_id: str | None = None  # Only for a visitor who came in with one event's key.


def _marked(**marks: Any) -> Callable[[View], View]:
    def mark(view: View) -> View:
        vars(view).update(marks)
        return view

    return mark


open_to_all = _marked(needs="nothing")
for_watchers = _marked(needs="watch")
for_scorers = _marked(needs="score")
for_tables = _marked(for_tables=True)  # A table's key may do this to its own game.
for_former_tables = _marked(for_former_tables=True)  # Even if its round was taken back.
# Takes JSON with the cookie, and no token: another site cannot send JSON without our consent.
for_scripts = _marked(for_scripts=True)


def takes_up_to(size: int) -> Callable[[View], View]:
    """Raise the limit on the request's body, for a scorer's upload."""
    return _marked(max_body=size)


def to_book(book: books.Keys, keys: Sequence[str]) -> Access | None:
    """Give the most that these keys allow in one scorebook."""
    can_score = book.score_key in keys
    if not can_score and book.watch_key not in keys:
        return None
    key = book.score_key if can_score else book.watch_key
    is_alone = can_score and book.on_one_device
    return _access(book, key, can_score, watch_key=book.watch_key, on_one_device=is_alone)


def by_pass(lock: Lock, keys: Sequence[str], can_score: bool) -> Access | None:
    """Give what a table's or a guest's key allows. It holds neither key of the scorebook."""
    if not lock.pass_key or lock.pass_key not in keys:
        return None
    return _access(lock.book, lock.pass_key, can_score, event_id=lock.event_id)


def _access(book: books.Keys, key: str, can_score: bool, **more: Any) -> Access:
    shown = (book.time_zone, book.currency, book.stamp, book.book_stamp)
    return Access(book.book_id, book.name, key, can_score, *shown, **more)


def opened_by(keys: Sequence[str]) -> list[Access]:
    """List the scorebooks that these keys open, in the order of the keys."""
    opened = books.opened_by(keys) if keys else []
    found = [access for book in opened if (access := to_book(book, keys))]
    return sorted(found, key=lambda access: keys.index(access.key))


def grant(mine: Access) -> None:
    """Make this the request's scorebook."""
    g.access = mine
    currencies.in_use.set(mine.currency)


def current() -> Access:
    access: Access = g.access
    return access


def book_id() -> int:
    return current().book_id


def tag_of(stamp: str) -> str:
    """Name one state of a game or an event as this visitor sees it, scoring or watching."""
    mine = current()
    return f"{stamp}{mine.book_stamp}-{'score' if mine.can_score else 'watch'}"


def device_zone() -> ZoneInfo | None:
    return days.zone_named(request.cookies.get("zone"))


def zone() -> tzinfo | None:
    """Give the table's time zone: the device's own, or else the scorebook's."""
    return device_zone() or days.zone_named(current().time_zone)


def today() -> date:
    return days.today(zone())

"""The gate that every request passes. A route is closed unless it says otherwise.

By default reading takes either key of a scorebook, and anything else takes its score key.
"""

from collections.abc import Callable, Sequence
from datetime import date, tzinfo
from typing import Any, NamedTuple, TypeVar
from zoneinfo import ZoneInfo

from flask import Flask, current_app, g, request, session
from flask_wtf.csrf import CSRFProtect
from werkzeug.exceptions import Forbidden, Unauthorized

from scorekeeper.errors import NotFound
from scorekeeper.scorebook import books, days
from scorekeeper.scorebook.scored import NO_SUCH_GAME

MOST_KEYS = 50  # A cookie holds 4 KB.
UNKNOWN_KEY = "That key opens no scorebook here; check it, or ask a scorer for the new one."

View = TypeVar("View", bound=Callable[..., Any])
csrf = CSRFProtect()


class Access(NamedTuple):
    """One scorebook, as this device may use it. A watcher's holds no score key."""

    book_id: int
    name: str
    key: str
    watch_key: str
    can_score: bool
    time_zone: str | None
    stamp: str


def _marked(**marks: Any) -> Callable[[View], View]:
    def mark(view: View) -> View:
        vars(view).update(marks)
        return view

    return mark


open_to_all = _marked(needs="nothing")
for_watchers = _marked(needs="watch")
for_scorers = _marked(needs="score")


def takes_up_to(size: int) -> Callable[[View], View]:
    """Raise the limit on the request's body, for a scorer's upload."""
    return _marked(max_body=size)


def install(app: Flask) -> None:
    # The gate checks the token itself, after the key; a token must outlast a card night.
    app.config.update(WTF_CSRF_CHECK_DEFAULT=False, WTF_CSRF_TIME_LIMIT=None)
    app.config.update(WTF_CSRF_SSL_STRICT=False)
    csrf.init_app(app)
    app.before_request(_gate)


def _gate() -> None:
    if request.endpoint in (None, "static"):
        return
    marks = vars(current_app.view_functions[request.endpoint or ""])
    reading, is_api = request.method in ("GET", "HEAD"), request.blueprint == "api"
    needs = marks.get("needs", "watch" if reading else "score")
    if needs != "nothing":
        keys = [_bearer_key()] if is_api else session.get("keys", [])
        g.access = access = _find(keys, (request.view_args or {}).get("game_id"))
        if needs == "score" and not access.can_score:
            raise Forbidden("This key can only watch; ask a scorer for the score key.")
    if "max_body" in marks:
        request.max_content_length = request.max_form_memory_size = marks["max_body"]
    if not reading and not is_api:
        csrf.protect()


def _bearer_key() -> str:
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    return books.tidy_key(key) if scheme.lower() == "bearer" else ""


def _find(keys: Sequence[str], game_id: str | None) -> Access:
    """A game opens with any key that the device holds, so switching books strands no hand."""
    book = books.keeping(game_id) if game_id else None
    if book and (access := _access(book, keys)):
        return access
    held = _opened_by(keys)
    if not held:
        raise Unauthorized("This needs a scorebook’s key; the one given may have been replaced.")
    if game_id:
        raise NotFound(NO_SUCH_GAME)
    return held[0]


def _access(book: books.Keys, keys: Sequence[str]) -> Access | None:
    can_score = book.score_key in keys
    if not can_score and book.watch_key not in keys:
        return None
    key = book.score_key if can_score else book.watch_key
    return Access(
        book.book_id, book.name, key, book.watch_key, can_score, book.time_zone, book.stamp
    )


def _opened_by(keys: Sequence[str]) -> list[Access]:
    found = [access for book in books.opened_by(keys) if (access := _access(book, keys))]
    return sorted(found, key=lambda access: keys.index(access.key))


def current() -> Access:
    access: Access = g.access
    return access


def book_id() -> int:
    return current().book_id


def held() -> list[Access]:
    """The scorebooks that this device holds, the one in use first."""
    keys = session.get("keys")
    return _opened_by(keys) if keys else []


def hold(typed_key: str) -> None:
    """Remember a key and put its scorebook in use. A scorer stays one on scanning a watch code."""
    found = _opened_by([books.tidy_key(typed_key)])
    if not found:
        raise Unauthorized(UNKNOWN_KEY)
    mine = held()
    same = [access for access in mine if access.book_id == found[0].book_id]
    best = max([*found, *same], key=lambda access: access.can_score)
    _remember([best, *(access for access in mine if access not in same)])


def let_go(book_id: int) -> None:
    _remember([access for access in held() if access.book_id != book_id])


def _remember(accesses: Sequence[Access]) -> None:
    session.permanent = True
    session["keys"] = [access.key for access in accesses[:MOST_KEYS]]


def device_zone() -> ZoneInfo | None:
    return days.zone_named(request.cookies.get("zone"))


def zone() -> tzinfo | None:
    """The table's time zone: the device's own, or else the scorebook's."""
    return device_zone() or days.zone_named(current().time_zone)


def today() -> date:
    return days.today(zone())

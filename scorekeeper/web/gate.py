"""The gate that every request passes. A route is closed unless its view is marked otherwise."""

from collections.abc import Mapping, Sequence
from typing import Any

from flask import Flask, Response, current_app, g, request
from flask_wtf.csrf import CSRFProtect
from werkzeug.exceptions import BadRequest, Forbidden, Unauthorized

from scorekeeper.errors import NotFound
from scorekeeper.scorebook import books
from scorekeeper.scorebook.scored import NO_SUCH_GAME
from scorekeeper.web import access, keyring, rate_limits, submissions
from scorekeeper.web.access import Access

NO_KEY = "This needs a scorebook’s key; the one given may have been replaced."
NOT_HELD = "This device does not hold that scorebook; join it with its key."
PAGE_NOT_HELD = "This page is for a scorebook that this device no longer holds; type its key."
WATCHING = "This key can only watch; ask a scorer for the score key."

csrf = CSRFProtect()


def install(app: Flask) -> None:
    # The gate checks the token itself, after the key; a token must outlast a card night.
    app.config.update(WTF_CSRF_CHECK_DEFAULT=False, WTF_CSRF_TIME_LIMIT=None)
    app.config.update(WTF_CSRF_SSL_STRICT=False)
    app.session_interface = keyring.Cookie()
    csrf.init_app(app)
    app.before_request(_gate)
    submissions.install(app)


def _gate() -> Response | None:
    if request.endpoint in (None, "static"):
        return None
    marks = vars(current_app.view_functions[request.endpoint or ""])
    is_form = not _is_reading() and not _is_api() and "for_scripts" not in marks
    if "max_body" in marks:
        _allow_upload(marks["max_body"])
    # Before the key is checked, because the first submission may have replaced it.
    if is_form and (first_answer := submissions.begin()):
        return first_answer
    if marks.get("needs") != "nothing":
        _admit(marks, submissions.drawn_for() if is_form else None)
    if is_form:
        csrf.protect()
    elif "for_scripts" in marks and not _is_reading() and not request.is_json:
        raise BadRequest("Send this as application/json.")
    return None


def _is_reading() -> bool:
    return request.method in ("GET", "HEAD")


def _is_api() -> bool:
    return request.path.startswith("/api/")


def _bearer_keys() -> list[str] | None:
    """Give the key in the header, for the API and downloads. None means "use the cookie"."""
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    is_download = _is_reading() and "." in request.path.rpartition("/")[2]
    if scheme.lower() == "bearer" and (_is_api() or is_download):
        return [books.tidy_key(key)]
    return [] if _is_api() else None


def _allow_upload(size: int) -> None:
    """Read a large body only from a device that can score somewhere."""
    held = access.opened_by(_bearer_keys() or keyring.all_keys())
    if not any(book.can_score for book in held):
        raise Forbidden(WATCHING) if held else Unauthorized(NO_KEY)
    request.max_content_length = request.max_form_memory_size = size


def _admit(marks: Mapping[str, Any], drawn_for: int | None) -> None:
    bearer = _bearer_keys()
    keys = keyring.all_keys() if bearer is None else bearer
    named = request.view_args or {}
    try:
        g.access = mine = _find(keys, named, drawn_for)
    except Unauthorized:
        if bearer:
            rate_limits.count_wrong_key()
        raise
    if marks.get("needs", "watch" if _is_reading() else "score") == "score" and not mine.can_score:
        raise Forbidden(WATCHING)
    # So that the page after a form shows the scorebook that the form changed.
    if drawn_for == mine.book_id and keys[0] != mine.key and "book_id" not in named:
        keyring.store([mine.key, *keys])


def _find(keys: Sequence[str], named: Mapping[str, Any], drawn_for: int | None) -> Access:
    """Choose the scorebook: the one in the address, else the form's, else the one in use.

    So a game opens with any key that the device holds, and switching books strands no hand.
    """
    keeper = books.book_for_game(named["game_id"]) if "game_id" in named else None
    if keeper and (found := access.to_book(keeper, keys)):
        return found
    held = access.opened_by(keys)
    if not held:
        raise Unauthorized(NO_KEY)
    if "game_id" in named:
        if keeper and not _is_api() and keyring.dead_keys(held):
            raise Unauthorized(keyring.LOCKED_OUT)
        raise NotFound(NO_SUCH_GAME)
    wanted = named.get("book_id") or drawn_for or request.args.get("book", type=int)
    for book in held:
        if wanted in (None, book.book_id):
            return book
    raise NotFound(NOT_HELD) if "book_id" in named else Unauthorized(PAGE_NOT_HELD)

"""Scorebooks, and the keys that open them."""

import secrets
from collections.abc import Sequence
from typing import Literal, NamedTuple

from sqlalchemy import bindparam, select

from scorekeeper.errors import Illegal, NotFound
from scorekeeper.scorebook import days
from scorekeeper.store.database import db, writing
from scorekeeper.store.models import Book, Game
from scorekeeper.text import MAX_NAME, clean_name, listed, name_key

FIRST_NAME = "Our scorebook"
# Twelve of these 32 make 60 bits. There is no I, L, O or U to misread.
KEY_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
KEY_LENGTH = 12
_MISREAD = str.maketrans("ILO", "110")


def new_key() -> str:
    return tidy_key("".join(secrets.choice(KEY_ALPHABET) for _ in range(KEY_LENGTH)))


def tidy_key(typed: str) -> str:
    """A key as it is stored, whatever its case and dashes."""
    letters = "".join(c for c in typed.upper().translate(_MISREAD) if c.isascii() and c.isalnum())
    return "-".join(letters[start : start + 4] for start in range(0, len(letters), 4))


class Keys(NamedTuple):
    """What the gate needs to know of a scorebook. `stamp` is that of the game asked for."""

    book_id: int
    name: str
    score_key: str
    watch_key: str
    time_zone: str | None
    stamp: str = ""


_KEYS = select(Book.id, Book.name, Book.score_key, Book.watch_key, Book.time_zone)
_BY_KEY = _KEYS.where(Book.score_key.in_(bindparam("keys")) | Book.watch_key.in_(bindparam("keys")))
_BY_GAME = _KEYS.add_columns(Game.stamp).join(Game).where(Game.public_id == bindparam("game"))


def opened_by(keys: Sequence[str]) -> list[Keys]:
    return [Keys(*row) for row in db.session.connection().execute(_BY_KEY, {"keys": keys})]


def keeping(game_id: str) -> Keys | None:
    """The scorebook that a game is in. This one lookup answers a poll."""
    with db.engine.connect() as connection:  # A session would cost as much as the lookup.
        row = connection.execute(_BY_GAME, {"game": game_id}).first()
    return Keys(*row) if row else None


def get(book_id: int) -> Book:
    return db.session.get_one(Book, book_id)


def every_book() -> Sequence[Book]:
    """Oldest first. Only the command line may ask: it has the database anyway."""
    return db.session.scalars(select(Book).order_by(Book.id)).all()


def at_least_one() -> Sequence[Book]:
    if books := every_book():
        return books
    with writing():
        return every_book() or [add(FIRST_NAME)]


def named(name: str | None) -> Book:
    books = at_least_one()
    matches = [book for book in books if name is None or book.name_key == name_key(name)]
    if len(matches) != 1:
        choices = listed((f"“{book.name}”" for book in books), "or")
        raise NotFound(f"Choose a scorebook with --book: {choices}.")
    return matches[0]


def add(name: str, time_zone: str | None = None) -> Book:
    with writing():
        book = Book(score_key=new_key(), watch_key=new_key(), time_zone=time_zone)
        _name(book, name)
        db.session.add(book)
        db.session.flush()
        return book


def free_name(name: str) -> str:
    """The name itself, or the first of "name (2)", "name (3)" that is not taken."""
    candidate, copy = name, 1
    while _owner(candidate) is not None:
        copy += 1
        candidate = f"{name[: MAX_NAME - len(f' ({copy})')]} ({copy})"
    return candidate


def describe(book_id: int, name: str, time_zone: str | None) -> None:
    if time_zone and not days.zone_named(time_zone):
        raise Illegal("Choose a time zone from the list, such as America/Chicago.")
    with writing(book_id):
        book = get(book_id)
        _name(book, name)
        book.time_zone = time_zone or None


def set_time_zone(book_id: int, time_zone: str) -> None:
    with writing(book_id):
        get(book_id).time_zone = time_zone


def replace_key(book_id: int, which: Literal["score", "watch"]) -> str:
    key = new_key()
    with writing(book_id):
        setattr(get(book_id), f"{which}_key", key)
    return key


def _owner(name: str) -> int | None:
    return db.session.scalar(select(Book.id).where(Book.name_key == name_key(name)))


def _name(book: Book, name: str) -> None:
    name = clean_name(name)
    if _owner(name) not in (None, book.id):
        raise Illegal(f"There is already a scorebook called “{name}”; choose another name.")
    book.name, book.name_key = name, name_key(name)

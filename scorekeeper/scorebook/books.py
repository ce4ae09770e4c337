"""Scorebooks, and the keys that open them."""

import re
import secrets
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from sqlalchemy import Select, SQLColumnExpression, bindparam, false, func, literal, select

from scorekeeper import currencies
from scorekeeper.deprecation import old_name_for
from scorekeeper.errors import Illegal, NotFound, Unavailable
from scorekeeper.scorebook import days
from scorekeeper.scorebook.history import ON_HOME
from scorekeeper.store.database import db, lock_name, writing
from scorekeeper.store.models import Book, Game, Player, id_from, new_id
from scorekeeper.text import MAX_NAME, clean_name, listed, name_key

FIRST_NAME = "Our scorebook"
# Twelve of these 32 make 60 bits. There is no I, L, O or U to misread.
KEY_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
KEY_LENGTH = 12
_MISREAD = str.maketrans("ILO", "110")


def new_key() -> str:
    return tidy_key("".join(secrets.choice(KEY_ALPHABET) for _ in range(KEY_LENGTH)))


def tidy_key(typed: str) -> str:
    """Write a key as it is stored, whatever its case and dashes."""
    letters = "".join(c for c in typed.upper().translate(_MISREAD) if c.isascii() and c.isalnum())
    return "-".join(letters[start : start + 4] for start in range(0, len(letters), 4))


def key_in(text: str) -> str:
    """Find the key in what was typed or pasted: a key, an invitation link, or a whole message."""
    found = re.search(r"/join/([\w-]+)", text) or re.search(r"\b(\w{4}-\w{4}-\w{4})\b", text)
    return tidy_key(found[1] if found else text)


class Keys(NamedTuple):
    """What the gate needs to know of a scorebook. `stamp` is that of the game asked for."""

    book_id: int
    name: str
    score_key: str
    watch_key: str
    time_zone: str | None
    stamp: str = ""
    on_one_device: bool = False
    currency: str = currencies.USUAL
    book_stamp: str = ""


# A deleted scorebook gives up its name at once, though a full disk may put off erasing it.
NOT_DELETED = Book.leftovers.is_(None) | (Book.name_key != "")


def select_keys(stamp: SQLColumnExpression[str]) -> Select[*tuple[Any, ...]]:
    """Select the columns of `Keys`."""
    keys, rest = (Book.score_key, Book.watch_key), (Book.on_one_device, Book.currency, Book.stamp)
    return select(Book.id, Book.name, *keys, Book.time_zone, stamp, *rest).where(NOT_DELETED)


_BY_KEY = select_keys(literal("")).where(
    Book.score_key.in_(bindparam("keys")) | Book.watch_key.in_(bindparam("keys"))
)
_BY_GAME = select_keys(Game.stamp).join_from(Book, Game).where(Game.public_id == bindparam("game"))
_PLAYING = (
    select(Game.stamp + Book.stamp)
    .join_from(Game, Book)
    .where(Game.book_id == bindparam("book"), Game.finished == false(), Game.deleted == false())
    .order_by(Game.updated_at.desc())
    .limit(ON_HOME)
)


def opened_by(keys: Sequence[str]) -> list[Keys]:
    return [Keys(*row) for row in db.session.connection().execute(_BY_KEY, {"keys": keys})]


def book_for_game(game_id: str) -> Keys | None:
    """Find the scorebook that a game is in. This one lookup answers a poll."""
    with db.engine.connect() as connection:  # A session would cost as much as the lookup.
        row = connection.execute(_BY_GAME, {"game": game_id}).first()
    return Keys(*row) if row else None


def playing_stamp(book_id: int) -> str:
    """Give a stamp that changes whenever the list of games in progress would."""
    return id_from(db.session.connection().scalars(_PLAYING, {"book": book_id}).all())


class Size(NamedTuple):
    games: int
    players: int


def size(book_id: int) -> Size:
    counts = (select(func.count()).where(table.book_id == book_id) for table in (Game, Player))
    return Size(*(db.session.execute(query).scalar_one() for query in counts))


def get(book_id: int) -> Book:
    if book := db.session.get(Book, book_id):
        return book
    raise NotFound("This scorebook has been deleted.")


def every_book() -> Sequence[Book]:
    """List them, oldest first. Only the command line may ask: it has the database anyway."""
    books = db.session.scalars(select(Book).order_by(Book.id))
    return [book for book in books if not (book.leftovers and book.leftovers["whole_book"])]


def at_least_one() -> Sequence[Book]:
    """List every scorebook, after making the first one if there is none."""
    if books := every_book():
        return books
    with writing():
        lock_name(name_key(FIRST_NAME))
        return every_book() or [add(FIRST_NAME)]


def named(name: str | None) -> Book:
    """Find a scorebook by its name or either of its keys; with neither, the only one."""
    books = at_least_one()
    by_key = [book for book in books if tidy_key(name or "") in (book.score_key, book.watch_key)]
    matches = by_key or [b for b in books if name is None or b.name_key == name_key(name)]
    if len(matches) == 1 and matches[0].leftovers:
        raise Unavailable("This scorebook is storing or removing many games; try again shortly.")
    if len(matches) == 1:
        return matches[0]
    if name and matches:
        raise NotFound(
            f"{len(matches)} scorebooks are called “{name}”; give --book the key of one, "
            "from “scorekeeper links”."
        )
    choices = listed(dict.fromkeys(f"“{book.name}”" for book in books), "or")
    raise NotFound(f"Choose a scorebook with --book: {choices}.")


def add(name: str, time_zone: str | None = None, *, unique: bool = True) -> Book:
    """Make a scorebook. Among strangers a name is not `unique`: a refusal would tell of theirs."""
    with writing():
        book = Book(score_key=new_key(), watch_key=new_key(), time_zone=time_zone)
        _set_name(book, name, unique)
        db.session.add(book)
        db.session.flush()
        return book


def free_name(name: str, among: Iterable[str] | None = None) -> str:
    """Give the name, or the first of "name (2)", "name (3)" that is free, by default anywhere."""
    if among is None:
        lock_name(name_key(name))
        among = db.session.scalars(select(Book.name))
    taken, candidate, copy = set(map(name_key, among)), name, 1
    while name_key(candidate) in taken:
        copy += 1
        candidate = f"{name[: MAX_NAME - len(f' ({copy})')]} ({copy})"
    return candidate


def update_details(book_id: int, name: str, time_zone: str | None, *, unique: bool = True) -> None:
    if time_zone and not days.zone_named(time_zone):
        raise Illegal("Choose a time zone from the list, such as America/Chicago.")
    with writing(book_id):
        book = get(book_id)
        _set_name(book, name, unique)
        book.time_zone = time_zone or None


def set_time_zone(book_id: int, time_zone: str) -> None:
    with writing(book_id):
        get(book_id).time_zone = time_zone


def set_currency(book_id: int, code: str) -> None:
    """Change the sign, and no amount. A new stamp tells cached pages and open phones of it."""
    if (code := code.strip().upper()) not in currencies.CODES:
        raise Illegal("Give the code of a currency that has hundredths, such as USD, EUR or GBP.")
    with writing(book_id):
        if (book := get(book_id)).currency != code:
            book.currency, book.stamp = code, new_id()


def publish(book_id: int) -> str:
    """Give the key of the public standings, after making one if there is none."""
    with writing(book_id):
        book = get(book_id)
        book.published_key = book.published_key or new_id()
        return book.published_key


def withdraw(book_id: int) -> None:
    with writing(book_id):
        get(book_id).published_key = None


def published_as(key: str) -> Book:
    if book := db.session.scalar(select(Book).filter_by(published_key=key)):
        return book
    raise NotFound("These standings are not published, or have been withdrawn.")


def set_on_one_device(book_id: int, on_one_device: bool) -> None:
    with writing(book_id):
        get(book_id).on_one_device = on_one_device


def replace_key(book_id: int, which: Literal["score", "watch"], key: str | None = None) -> str:
    key = key or new_key()
    with writing(book_id):
        setattr(get(book_id), f"{which}_key", key)
    return key


def _set_name(book: Book, name: str, unique: bool) -> None:
    name = clean_name(name)
    if unique and name_key(name) != book.name_key:
        lock_name(name_key(name))
        if db.session.scalar(select(Book.id).where(Book.name_key == name_key(name))):
            raise Illegal(f"There is already a scorebook called “{name}”; choose another name.")
    book.name, book.name_key = name, name_key(name)


keeping = old_name_for(book_for_game)
describe = old_name_for(update_details)

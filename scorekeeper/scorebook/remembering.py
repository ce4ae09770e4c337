"""Reuse what was worked out from a scorebook's games, until one of its period changes."""

from collections.abc import Callable, Hashable
from datetime import date
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from sqlalchemy import bindparam, func, select

from scorekeeper.store.database import db
from scorekeeper.store.models import Book, Game

ANSWERS_KEPT = 12  # Of each function.


class Dates(Hashable, Protocol):
    @property
    def since(self) -> date | None: ...
    @property
    def until(self) -> date | None: ...


Arguments = ParamSpec("Arguments")
Period = TypeVar("Period", bound=Dates)
Answer = TypeVar("Answer")

_OF_BOOK = select(Book.stamp).where(Book.id == bindparam("book")).scalar_subquery()
_STAMPS = select(_OF_BOOK + func.aggregate_strings(Game.stamp, "")).where(
    Game.book_id == bindparam("book"),
    Game.played_on.between(bindparam("since"), bindparam("until")),
)


def until_a_game_changes(
    work: Callable[Concatenate[int, Period, Arguments], Answer],
) -> Callable[Concatenate[int, Period, Arguments], Answer]:
    """Decorate a function of a scorebook's id, a period and any more. Never change its answer."""

    @lru_cache(ANSWERS_KEPT)
    def under(_stamps: int, *args: Any, **named: Any) -> Answer:
        return work(*args, **named)

    @wraps(work)
    def remembered(book_id: int, period: Period, /, *args: Any, **named: Any) -> Answer:
        dates = {"since": period.since or date.min, "until": period.until or date.max}
        stamps = db.session.connection().scalar(_STAMPS, {"book": book_id, **dates})
        return under(hash(stamps), book_id, period, *args, **named)

    return remembered

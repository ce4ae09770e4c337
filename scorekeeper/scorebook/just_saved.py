"""Keep the games saved last in memory, for the phones that fetch them and for the next hand.

One is used only while its stamp is the stored game's, so another server's change or a save that
was rolled back can never show through.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Lock
from types import MappingProxyType
from typing import Any, NamedTuple

from cachetools import LRUCache

from scorekeeper.games.sheet import Sheet
from scorekeeper.scorebook.summary import Sums
from scorekeeper.store.models import Game

MOST_ENTRIES = 2_500  # Of all the games together.


class Saved(NamedTuple):
    stamp: str
    written: Sequence[Any]  # Of `scored.EntryRecord`.
    sheet: Sheet
    sums: Sums | None

    def rows_kept_in(self, written: list[Any], sheet: Sheet) -> int:
        """Count its entries if a later state of the game has only added to them, or else give 0."""
        rows, lines = len(self.written), len(self.sheet.lines)
        is_same = written[:rows] == [*self.written] and sheet.lines[:lines] == self.sheet.lines
        return rows if is_same else 0


_games: LRUCache[str, Saved] = LRUCache(MOST_ENTRIES, lambda saved: len(saved.written) + 5)
_lock = Lock()
_read_ahead: ContextVar[Mapping[str, Saved]] = ContextVar(
    "read_ahead", default=MappingProxyType({})
)


def keep(game: Game, written: Sequence[Any], sheet: Sheet, sums: Sums | None) -> None:
    saved = Saved(game.stamp, tuple(written), sheet, sums)
    if _games.getsizeof(saved) <= MOST_ENTRIES:
        with _lock:
            _games[game.public_id] = saved


@contextmanager
def also(games: Mapping[str, Saved]) -> Iterator[None]:
    """Keep these games too, however large, until the block ends."""
    token = _read_ahead.set({**_read_ahead.get(), **games})
    try:
        yield
    finally:
        _read_ahead.reset(token)


def find(game_id: str, stamp: str) -> Saved | None:
    with _lock:
        kept = _games.get(game_id), _read_ahead.get().get(game_id)
    return next((saved for saved in kept if saved and saved.stamp == stamp), None)

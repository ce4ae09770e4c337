"""Keep the games saved last in memory, for the phones that fetch them and for the next hand.

One is used only while its stamp is the stored game's, so another server's change or a save that
was rolled back can never show through.
"""

from collections.abc import Sequence
from threading import Lock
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


def keep(game: Game, written: Sequence[Any], sheet: Sheet, sums: Sums | None) -> None:
    saved = Saved(game.stamp, tuple(written), sheet, sums)
    if _games.getsizeof(saved) <= MOST_ENTRIES:
        with _lock:
            _games[game.public_id] = saved


def find(game_id: str, stamp: str) -> Saved | None:
    with _lock:
        saved = _games.get(game_id)
    return saved if saved and saved.stamp == stamp else None

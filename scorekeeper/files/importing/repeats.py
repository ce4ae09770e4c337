"""Which rows of a spreadsheet a scorebook already has."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from sqlalchemy import select

from scorekeeper.store.database import db
from scorekeeper.store.models import Game, Json, Player, Seat

Mark = tuple[str, frozenset[tuple[str, int]]]


class Totals(NamedTuple):
    """An ISO date, and scores by name key. It holds no database id, so it survives a restore."""

    date: str
    scores: Mapping[str, int]

    def mark(self, who: Callable[[str], str]) -> Mark:
        """Zeros are left out, so that either reading of them gives the same game."""
        return self.date, frozenset([(who(key), n) for key, n in self.scores.items() if n])


class Known(NamedTuple):
    """A game in the scorebook. The club's file has it one way, and a history export the other."""

    as_read: Totals | None
    as_it_stands: Totals | None


def known_games(book_id: int, kind: str, first: date, last: date) -> list[Known]:
    """The games that a row from these days could be."""
    connection, ours = db.session.connection(), (Game.book_id == book_id, Game.kind == kind)
    seats = select(Seat.game_id, Player.name_key, Seat.total).join(Game).join(Player)
    scores: dict[int, dict[str, int]] = defaultdict(dict)
    for game_id, key, total in connection.execute(
        seats.where(*ours, Game.played_on.between(first, last))
    ):
        scores[game_id][key] = total
    games = select(Game.id, Game.played_on, Game.imported_as).where(
        *ours, Game.import_id.is_not(None) | ~Game.deleted
    )
    return [
        Known(
            _as_read(imported_as),
            Totals(played_on.isoformat(), scores[game_id]) if game_id in scores else None,
        )
        for game_id, played_on, imported_as in connection.execute(games)
    ]


def _as_read(imported_as: Json | None) -> Totals | None:
    return Totals(imported_as["date"], imported_as["scores"]) if imported_as else None


def are_new(
    rows: Sequence[Totals], known: Sequence[Known], who: Callable[[str], str]
) -> list[bool]:
    """A game stands for one row only, so a second row just like it is new."""
    if not known:
        return [True] * len(rows)
    marks = [row.mark(who) for row in rows]
    games = [[totals and totals.mark(who) for totals in game] for game in known]
    tries = (_unmatched(marks, games, order) for order in ((0, 1), (1, 0)))
    left = min(tries, key=Counter.total)
    new = []
    for mark in reversed(marks):
        new.append(left[mark] > 0)
        left[mark] -= 1
    return new[::-1]


def _unmatched(
    marks: Sequence[Mark], games: Sequence[Sequence[Mark | None]], order: Sequence[int]
) -> Counter[Mark]:
    left = Counter(marks)
    # A corrected game can stand for either of two rows, so it chooses last.
    waiting = sorted(games, key=lambda game: None not in game and game[0] != game[1])
    for way in order:
        games, waiting = waiting, []
        for game in games:
            if (mark := game[way]) and left.get(mark):
                left[mark] -= 1
            else:
                waiting.append(game)
    return left

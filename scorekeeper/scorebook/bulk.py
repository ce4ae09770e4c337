"""Storing many whole games at once, for imports, restores and the demo."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime
from itertools import islice
from typing import NamedTuple

from sqlalchemy import insert

from scorekeeper.games.card_game import CardGame
from scorekeeper.games.sheet import Sheet
from scorekeeper.scorebook import summary
from scorekeeper.store.database import db
from scorekeeper.store.models import Base, Change, Game, Json, Seat, StoredEntry, new_id, now

BATCH = 500


class WholeGame(NamedTuple):
    """A scored game. The dicts hold columns of `Game`, `StoredEntry` and `Change`."""

    card_game: CardGame
    sheet: Sheet
    player_ids: Sequence[int]
    played_on: date
    columns: Json | None = None
    entries: Sequence[Json] | None = None  # By default, those on the sheet.
    changes: Sequence[Json] = ()


class _Rows(NamedTuple):
    game: Json
    children: dict[type[Base], list[Json]]  # Each still lacks its game's id.


def add_games(
    book_id: int, whole_games: Iterable[WholeGame], progress: Callable[[int], None] | None = None
) -> None:
    """Call inside `writing`. Games of one day keep the order in which they come."""
    at = now()
    # A batch holds rows, not sheets: the garbage collector would walk those again and again.
    stream = (_rows(book_id, whole, at) for whole in whole_games)
    while batch := list(islice(stream, BATCH)):
        _insert(batch)
        if progress:
            progress(len(batch))


def _rows(book_id: int, whole: WholeGame, at: datetime) -> _Rows:
    sheet = whole.sheet
    game = {
        "public_id": new_id(),
        "book_id": book_id,
        "kind": whole.card_game.key,
        "rules": sheet.setup.rules.model_dump(),
        "starters": sheet.setup.starters,
        "first_dealer": sheet.setup.first_dealer,
        "played_on": whole.played_on,
        "started_at": at,
        "updated_at": at,
        **summary.of_game(sheet),
        **(whole.columns or {}),
    }
    seats = summary.of_seats(whole.card_game, sheet, whole.played_on, bool(game.get("deleted")))
    for position, seat in enumerate(seats):
        seat.update(position=position, player_id=whole.player_ids[position])
    stored = whole.entries or [
        {"key": new_id(), "data": line.entry.as_json(), "at": at} for line in sheet.lines
    ]
    entries = [{**entry, "position": n} for n, entry in enumerate(stored, 1)]
    return _Rows(game, {Seat: seats, StoredEntry: entries, Change: list(whole.changes)})


def _insert(batch: Sequence[_Rows]) -> None:
    connection, games = db.session.connection(), [rows.game for rows in batch]
    ids = dict(connection.execute(insert(Game).returning(Game.public_id, Game.id), games).all())
    for model in batch[0].children:
        children = [
            {**child, "game_id": ids[rows.game["public_id"]]}
            for rows in batch
            for child in rows.children[model]
        ]
        if children:
            connection.execute(insert(model), children)

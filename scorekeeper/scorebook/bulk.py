"""Storing many whole games at once, for imports, restores and the demo."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from itertools import islice
from typing import NamedTuple

from sqlalchemy import insert

from scorekeeper.games.card_game import CardGame
from scorekeeper.games.sheet import Sheet
from scorekeeper.scorebook import summary
from scorekeeper.store.database import db
from scorekeeper.store.models import Change, Game, Json, Seat, StoredEntry, new_id, now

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


def add_games(
    book_id: int, whole_games: Iterable[WholeGame], progress: Callable[[int], None] | None = None
) -> None:
    """Call inside `writing`. Games of one day keep the order in which they come."""
    stream = iter(whole_games)
    while batch := list(islice(stream, BATCH)):
        _add_batch(book_id, batch)
        if progress:
            progress(len(batch))


def _add_batch(book_id: int, batch: Sequence[WholeGame]) -> None:
    connection, at = db.session.connection(), now()
    rows = [
        {
            "public_id": new_id(),
            "book_id": book_id,
            "kind": whole.card_game.key,
            "rules": whole.sheet.setup.rules.model_dump(),
            "starters": whole.sheet.setup.starters,
            "first_dealer": whole.sheet.setup.first_dealer,
            "played_on": whole.played_on,
            "started_at": at,
            "updated_at": at,
            **summary.of_game(whole.sheet),
            **(whole.columns or {}),
        }
        for whole in batch
    ]
    added = connection.execute(insert(Game).returning(Game.public_id, Game.id), rows)
    ids = dict(added.all())
    seats: list[Json] = []
    written: list[Json] = []
    changes: list[Json] = []
    for row, whole in zip(rows, batch, strict=True):
        game_id = ids[row["public_id"]]
        deleted = bool(row.get("deleted"))
        summaries = summary.of_seats(whole.card_game, whole.sheet, whole.played_on, deleted)
        for position, seat in enumerate(summaries):
            seat.update(game_id=game_id, position=position, player_id=whole.player_ids[position])
            seats.append(seat)
        stored = whole.entries or [
            {"key": new_id(), "data": line.entry.as_json(), "at": at} for line in whole.sheet.lines
        ]
        written += [{**e, "game_id": game_id, "position": n} for n, e in enumerate(stored, 1)]
        changes += [{**change, "game_id": game_id} for change in whole.changes]
    for model, children in ((Seat, seats), (StoredEntry, written), (Change, changes)):
        if children:
            connection.execute(insert(model), children)

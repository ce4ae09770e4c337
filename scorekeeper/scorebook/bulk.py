"""Store new games: one that is starting, or the many of an import or a restore."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, datetime
from itertools import islice
from typing import NamedTuple

from sqlalchemy import insert

from scorekeeper.games.card_game import CardGame
from scorekeeper.games.sheet import Sheet
from scorekeeper.scorebook import bounds, summary
from scorekeeper.scorebook.pauses import pause_if_due, paused
from scorekeeper.store.database import db
from scorekeeper.store.models import Base, Change, Game, Json, Seat, StoredEntry, new_id, now

ROWS_A_PIECE = 800  # Written without a look at the clock.
PIECES_A_BATCH = 10
ROWS_A_STATEMENT = 4000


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
    """Store the games, keeping the order of those of one day. Call inside `writing`.

    Inside `long_writes.all_or_nothing`, other scorebooks get to write between batches.
    """
    at = now()
    # A batch holds rows, not sheets: the garbage collector would walk those again and again.
    pieces = _in_pieces(_rows(book_id, whole, at) for whole in whole_games)
    while True:
        with paused():
            batch = list(islice(pieces, PIECES_A_BATCH))
        if not batch:
            return
        bounds.check_room(book_id, Game, sum(map(len, batch)))
        for piece in batch:
            pause_if_due()
            _insert(piece)
            if progress:
                progress(len(piece))


def add_rows(model: type[Base], rows: Iterable[Json]) -> None:
    """Store rows in their order. A long write may pause among very many."""
    rest = iter(rows)
    while some := list(islice(rest, ROWS_A_STATEMENT)):
        db.session.connection().execute(insert(model), some)
        if len(some) == ROWS_A_STATEMENT:
            pause_if_due()


def _in_pieces(games: Iterable[_Rows]) -> Iterator[list[_Rows]]:
    piece, size = [], 0
    for game in games:
        piece.append(game)
        size += 1 + sum(map(len, game.children.values()))
        if size >= ROWS_A_PIECE:
            yield piece
            piece, size = [], 0
    if piece:
        yield piece


def _rows(book_id: int, whole: WholeGame, at: datetime) -> _Rows:
    sheet = whole.sheet
    game = {
        "public_id": new_id(),
        "book_id": book_id,
        "kind": whole.card_game.key,
        "rules": sheet.setup.rules.model_dump(),
        "side_names": list(sheet.setup.side_names) or None,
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
        children = (
            {**child, "game_id": ids[rows.game["public_id"]]}
            for rows in batch
            for child in rows.children[model]
        )
        add_rows(model, children)

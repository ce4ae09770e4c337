"""Writing a backup, in the same few queries however many games there are."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import select

from scorekeeper.files.backup import shapes
from scorekeeper.files.backup.events import dump_events
from scorekeeper.games.shapes import Shape
from scorekeeper.scorebook import books, players, presets, seasons
from scorekeeper.scorebook.imports.records import Step
from scorekeeper.store.database import db
from scorekeeper.store.models import Change, Game, Import, ImportStep, Json, Seat, StoredEntry


def dump(book_id: int) -> bytes:
    everyone = players.everyone(book_id, placeholders=True)
    former, merged = _spellings(book_id, merged_only=False), _spellings(book_id, merged_only=True)
    imports = db.session.scalars(select(Import).filter_by(book_id=book_id).order_by("id")).all()
    player_at = _positions(p.id for p in everyone)
    game_ids = select(Game.public_id).filter_by(book_id=book_id).order_by(Game.id)
    game_at = _positions(db.session.scalars(game_ids))
    rule_sets, games = _games(book_id, player_at, game_at, _positions(i.id for i in imports))
    made = defaultdict(list)
    for row in db.session.scalars(select(ImportStep).filter_by(book_id=book_id).order_by("id")):
        made[row.import_id].append(Step.parse(row.data).moved(game_at))
    backup = _saved(
        shapes.Backup,
        books.get(book_id),
        format=shapes.FORMAT,
        version=shapes.VERSION,
        players=[
            _saved(shapes.SavedPlayer, p, spellings=former[p.id], merged=merged[p.id])
            for p in everyone
        ],
        seasons=[seasons.details(season) for season in seasons.of_book(book_id)[::-1]],
        presets=[_saved(shapes.SavedPreset, p, game=p.kind) for p in presets.saved(book_id)],
        imports=[_saved(shapes.SavedImport, i, steps=made[i.id]) for i in imports],
        rule_sets=rule_sets,
        games=games,
        events=dump_events(book_id, player_at),
    )
    return to_json(backup)


def _saved(shape: type[Shape], row: object, /, **others: Any) -> Json:
    """Write a shape's fields from a row's columns and the `others`, leaving out defaults."""
    return {
        name: value
        for name, default in _defaults(shape).items()
        if (value := others[name] if name in others else getattr(row, name)) != default
    }


@cache
def _defaults(shape: type[Shape]) -> Json:
    return {n: f.get_default(call_default_factory=True) for n, f in shape.model_fields.items()}


def _positions(ids: Iterable[Any]) -> dict[Any, int]:
    return {each: position for position, each in enumerate(ids)}


def _spellings(book_id: int, merged_only: bool) -> dict[int, list[str]]:
    by_player = defaultdict(list)
    for key, player_id in sorted(players.former_spellings(book_id, merged_only).items()):
        by_player[player_id].append(key)
    return by_player


def _games(
    book_id: int,
    player_at: dict[int, int],
    game_at: dict[str | None, int],
    import_at: dict[int | None, int],
) -> tuple[list[Json], list[Json]]:
    """List the sets of rules in use, each once, and the games in the order they were made."""
    connection, ours = db.session.connection(), Game.book_id == book_id

    def by_game(table: Any, write: Callable[[Any], object]) -> dict[int, list[object]]:
        written, order = defaultdict(list), Change.id if table is Change else table.position
        for row in connection.execute(select(table).join(Game).where(ours).order_by(order)):
            written[row.game_id].append(write(row))
        return written

    seats = by_game(Seat, lambda seat: player_at[seat.player_id])
    changes = by_game(Change, lambda change: _saved(shapes.SavedChange, change))
    entries = by_game(StoredEntry, lambda e: _saved(shapes.SavedEntry, e, id=e.key, entry=e.data))
    rows = connection.execute(select(Game).where(ours).order_by(Game.id)).all()
    rule_set_at: dict[bytes, int] = {}
    games = [
        _saved(
            shapes.SavedGame,
            game,
            rule_set=rule_set_at.setdefault(
                to_json({"game": game.kind, "rules": game.rules}), len(rule_set_at)
            ),
            players=seats[game.id],
            entries=entries[game.id],
            changes=changes[game.id],
            side_names=game.side_names or [],
            rematch=game_at.get(game.rematch_id),
            from_import=import_at.get(game.import_id),
        )
        for game in rows
    ]
    return [*map(from_json, rule_set_at)], games

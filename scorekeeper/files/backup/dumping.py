"""Writing a backup, in the same few queries however many games there are."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from pydantic_core import to_json
from sqlalchemy import select

from scorekeeper.files.backup.events import dump_events
from scorekeeper.files.backup.shapes import FORMAT, VERSION
from scorekeeper.scorebook import books, players, presets
from scorekeeper.store.database import db
from scorekeeper.store.models import Change, Game, Import, Json, Seat, StoredEntry


def dump(book_id: int) -> bytes:
    book, everyone = books.get(book_id), players.everyone(book_id, placeholders=True)
    spellings = defaultdict(list)
    for key, player_id in sorted(players.former_spellings(book_id).items()):
        spellings[player_id].append(key)
    merged = players.former_spellings(book_id, merged_only=True)
    query = select(Import).where(Import.book_id == book_id).order_by(Import.id)
    imports = db.session.scalars(query).all()
    player_at = _positions(p.id for p in everyone)
    rule_sets, games = _games(book_id, player_at, _positions(i.id for i in imports))
    return to_json(
        {
            "format": FORMAT,
            "version": VERSION,
            "name": book.name,
            "time_zone": book.time_zone,
            "players": [
                {"name": p.name}
                | _if_any(archived=p.archived, placeholder=p.placeholder, spellings=spellings[p.id])
                | _if_any(nickname=p.nickname)
                | _if_any(merged=[key for key in spellings[p.id] if key in merged])
                for p in everyone
            ],
            "presets": [
                {"game": p.kind, "name": p.name, "rules": p.rules} for p in presets.saved(book_id)
            ],
            "imports": [
                {"file_name": i.file_name, "at": i.at, **_if_any(choices=i.choices)}
                for i in imports
            ],
            "rule_sets": rule_sets,
            "games": games,
            **_if_any(events=dump_events(book_id, player_at)),
        }
    )


def _positions(ids: Iterable[Any]) -> dict[Any, int]:
    return {each: position for position, each in enumerate(ids)}


def _if_any(**fields: Any) -> Json:
    return {name: value for name, value in fields.items() if value}


def _unless_null(**fields: Any) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


def _games(
    book_id: int, player_at: dict[int, int], import_at: dict[int | None, int]
) -> tuple[list[Json], list[Json]]:
    """List the sets of rules in use, each once, and the games in the order they were made."""
    seats, entries, changes = _seats(book_id, player_at), _entries(book_id), _changes(book_id)
    query = select(Game).where(Game.book_id == book_id).order_by(Game.id)
    rows = db.session.connection().execute(query).all()
    game_at = _positions(game.public_id for game in rows)
    rule_sets: list[Json] = []
    rule_set_at: dict[bytes, int] = {}
    games = []
    for game in rows:
        rule_set = {"game": game.kind, "rules": game.rules}
        position = rule_set_at.setdefault(to_json(rule_set), len(rule_sets))
        if position == len(rule_sets):
            rule_sets.append(rule_set)
        games.append(
            {
                "rule_set": position,
                "players": seats[game.id],
                "starters": game.starters,
                "first_dealer": game.first_dealer,
                "played_on": game.played_on,
                "started_at": game.started_at,
                "updated_at": game.updated_at,
                "entries": entries[game.id],
                **_if_any(changes=changes[game.id], note=game.note, deleted=game.deleted),
                **_unless_null(
                    bids=game.bids,
                    side_names=game.side_names,
                    before_play_on=game.before_play_on,
                    rematch=game_at.get(game.rematch_id),
                    from_import=import_at.get(game.import_id),
                    imported_as=game.imported_as,
                ),
            }
        )
    return rule_sets, games


def _seats(book_id: int, player_at: dict[int, int]) -> dict[int, list[int]]:
    query = select(Seat.game_id, Seat.player_id).join(Game).where(Game.book_id == book_id)
    seats = defaultdict(list)
    for game_id, player_id in db.session.connection().execute(query.order_by(Seat.position)):
        seats[game_id].append(player_at[player_id])
    return seats


def _entries(book_id: int) -> dict[int, list[Json]]:
    query = select(StoredEntry).join(Game).where(Game.book_id == book_id)
    entries = defaultdict(list)
    for row in db.session.connection().execute(query.order_by(StoredEntry.position)):
        revised = _if_any(revision=row.revision > 1 and row.revision, deleted=row.deleted)
        entries[row.game_id].append({"id": row.key, "entry": row.data, "at": row.at, **revised})
    return entries


def _changes(book_id: int) -> dict[int, list[Json]]:
    query = select(Change).join(Game).where(Game.book_id == book_id)
    changes = defaultdict(list)
    for row in db.session.connection().execute(query.order_by(Change.id)):
        values = _unless_null(before=row.before, after=row.after)
        changes[row.game_id].append(
            {"at": row.at, "subject": row.subject, "title": row.title, **values}
        )
    return changes

"""Reading a backup into a new scorebook: all of it, or none."""

import codecs
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from pydantic_core import from_json
from sqlalchemy import select

from scorekeeper.errors import Illegal, Malformed
from scorekeeper.files.backup import shapes
from scorekeeper.files.backup.events import SavedEvent, restore_event, try_out
from scorekeeper.files.backup.games import Parts, whole_game
from scorekeeper.files.backup.shapes import FORMAT, VERSION, Backup, RuleSet, SavedGame
from scorekeeper.games import card_game
from scorekeeper.games.card_game import CardGame
from scorekeeper.games.options import Rules
from scorekeeper.games.shapes import printable
from scorekeeper.scorebook import books, bounds, bulk, long_writes, seasons
from scorekeeper.scorebook.imports import steps
from scorekeeper.scorebook.pauses import pause_if_due, paused
from scorekeeper.store.database import db
from scorekeeper.store.models import Book, Game, Import, Json, Player, SavedPreset, Spelling, new_id
from scorekeeper.text import name_key

_SPELLINGS = {"spellings", "merged"}  # Those fields of a player that are rows of their own.


def restore(data: bytes, beside: list[str] | None = None) -> Book:
    raw = _of_this_version(data)
    with _reading("This backup"):
        backup = Backup.parse(raw)
        _check_names(backup)
        rule_sets = [_rules(rule_set) for rule_set in backup.rule_sets]
        presets = [_preset(preset) for preset in backup.presets]
    game_ids = [new_id() for _ in backup.games]
    with long_writes.all_or_nothing(None) as leftovers:
        book = books.add(books.free_name(backup.name, beside), backup.time_zone, unique=False)
        leftovers.book_id, book.house_rules = book.id, backup.house_rules
        bounds.check_room(book.id, Player, len(backup.players))
        bounds.check_room(book.id, Game, len(backup.games))
        with _reading("This backup"):
            books.set_currency(book.id, backup.currency)
            for season in backup.seasons:
                pause_if_due()
                seasons.save(book.id, season)
        bulk.add_rows(SavedPreset, ({"book_id": book.id, **preset} for preset in presets))
        players = _add_players(book.id, backup)
        parts = Parts(players, rule_sets, _add_imports(book.id, backup, game_ids), game_ids)
        bulk.add_games(book.id, _games(backup, parts))
        _add_events(book.id, backup, parts)
    return book


def _of_this_version(data: bytes) -> Any:
    try:
        # This parser also refuses deep nesting and halves of surrogate pairs.
        raw = from_json(data.removeprefix(codecs.BOM_UTF8), allow_inf_nan=False)
    except ValueError:
        raise Malformed(
            "This file is not a backup, or is damaged; choose a file from “Download a backup”."
        ) from None
    if not isinstance(raw, dict) or raw.get("format") != FORMAT:
        raise Malformed("This file is not a Scorekeeper backup; choose one that Scorekeeper made.")
    version = raw.get("version")
    if type(version) is not int or version < 1:
        raise Malformed("This backup is damaged: it has no version; choose another copy.")
    if version > VERSION:
        raise Malformed(
            "This backup is from a newer version of Scorekeeper; upgrade to restore it."
        )
    return raw


@contextmanager
def _reading(place: str) -> Iterator[None]:
    try:
        yield
    except (Malformed, Illegal) as refusal:
        raise Malformed(f"{place} is damaged, so nothing was restored: {refusal}") from None
    # Stored entries are trusted by the code that words them, and these are not yet.
    except (LookupError, TypeError, ValueError):
        raise Malformed(
            f"{place} is damaged, so nothing was restored: "
            "an entry or a change names a player or an option that the game does not have."
        ) from None


def _check_names(backup: Backup) -> None:
    _each_once("player", (name_key(player.name) for player in backup.players))
    _each_once("former name", (key for player in backup.players for key in player.spellings))
    _each_once("preset", (f"{preset.game} {name_key(preset.name)}" for preset in backup.presets))


def _each_once(what: str, keys: Iterable[str]) -> None:
    for key, times in Counter(keys).items():
        if times > 1:
            raise Malformed(f"The {what} “{printable(key)}” is listed twice.")


def _rules(rule_set: RuleSet) -> tuple[CardGame, Rules]:
    game = card_game(rule_set.game)
    return game, game.rules.parse(rule_set.rules)


def _preset(saved: shapes.SavedPreset) -> Json:
    name, rules = saved.name, _rules(saved)[1].model_dump()
    return {"kind": saved.game, "name": name, "name_key": name_key(name), "rules": rules}


def _add_players(book_id: int, backup: Backup) -> Sequence[Player]:
    rows = (
        {"book_id": book_id, "name_key": name_key(p.name), **p.model_dump(exclude=_SPELLINGS)}
        for p in backup.players
    )
    bulk.add_rows(Player, rows)
    players = db.session.scalars(select(Player).filter_by(book_id=book_id).order_by("id")).all()
    spellings = (
        {"book_id": book_id, "name_key": key, "player_id": player.id, "merged": key in saved.merged}
        for player, saved in zip(players, backup.players, strict=True)
        for key in saved.spellings
    )
    bulk.add_rows(Spelling, spellings)
    return players


def _add_imports(book_id: int, backup: Backup, game_ids: Sequence[str]) -> Sequence[int]:
    rows = (
        each.model_dump(exclude={"steps"}) | {"changes": each.changes and each.changes.as_json()}
        for each in backup.imports
    )
    bulk.add_rows(Import, ({"book_id": book_id, **row} for row in rows))
    ids = db.session.scalars(select(Import.id).filter_by(book_id=book_id).order_by("id")).all()
    new_ids = dict(enumerate(game_ids))
    for import_id, saved in zip(ids, backup.imports, strict=True):
        for step in saved.steps:
            pause_if_due()
            steps.add(book_id, import_id, step.moved(new_ids))
    return ids


def _games(backup: Backup, parts: Parts) -> Iterator[bulk.WholeGame]:
    for position, raw in enumerate(backup.games):
        with _reading(f"Game {position + 1:,} of this backup"):
            whole = whole_game(SavedGame.parse(raw), position, parts)
        yield whole


def _add_events(book_id: int, backup: Backup, parts: Parts) -> None:
    added = {}
    for number, raw in enumerate(backup.events, 1):
        pause_if_due()
        with _reading(place := f"Event {number:,} of this backup"):
            added[place] = restore_event(book_id, SavedEvent.parse(raw), parts)
    with paused():
        for place, event_id in added.items():
            with _reading(place):
                try_out(book_id, event_id)

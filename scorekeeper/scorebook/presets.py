"""The sets of rules that a scorebook can start a game from."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, func, select

from scorekeeper.errors import Illegal, NotFound
from scorekeeper.games.card_game import CardGame
from scorekeeper.games.options import Preset, Rules
from scorekeeper.store.database import db, writing
from scorekeeper.store.models import Game, Json, SavedPreset
from scorekeeper.text import clean_name, listed, name_key


def saved(book_id: int) -> Sequence[SavedPreset]:
    query = select(SavedPreset).where(SavedPreset.book_id == book_id)
    return db.session.scalars(query.order_by(SavedPreset.kind, SavedPreset.name_key)).all()


def available(book_id: int, game: CardGame) -> dict[str, Preset]:
    """List the game's own presets, then the scorebook's, by the key of their name."""
    presets = dict(game.presets)
    for row in saved(book_id):
        if row.kind == game.key:
            rules = game.rules.parse(row.rules)
            presets[row.name_key] = Preset(row.name, " · ".join(rules.summary()), rules)
    return presets


def rules_named(book_id: int, game: CardGame, name: str) -> Rules:
    presets = game.presets if name in game.presets else available(book_id, game)
    if name_key(name) not in presets:
        raise Illegal(f"Choose a {game.title} preset that exists: {listed(presets, 'or')}.")
    return presets[name_key(name)].rules


def last_used(book_id: int, game: CardGame) -> Rules:
    """Find the rules of the latest game, less any playing on and whatever suited only its size."""
    query = select(Game.rules, Game.before_play_on).where(*_chosen_here(book_id, game))
    latest = db.session.execute(query.order_by(Game.id.desc()).limit(1)).first()
    rules = latest.rules | (latest.before_play_on or {}) if latest else {}
    return game.rules.parse({n: v for n, v in rules.items() if n not in game.rules.by_size()})


def last_used_by_size(book_id: int, game: CardGame) -> dict[int, Json]:
    """Find the options that the latest table of each size changed to suit that size."""
    latest = select(func.max(Game.id)).where(*_chosen_here(book_id, game)).group_by(Game.starters)
    tables = db.session.execute(select(Game.starters, Game.rules).where(Game.id.in_(latest)))
    by_size = {
        size: game.rules.parse(rules).model_dump(
            include=game.rules.by_size(), exclude_defaults=True
        )
        for size, rules in tables
    }
    return {size: options for size, options in by_size.items() if options}


def _chosen_here(book_id: int, game: CardGame) -> list[ColumnElement[bool]]:
    """Match the games whose rules a table chose: not an import's, and not an event's."""
    ordinary = [Game.import_id.is_(None), Game.event_id.is_(None)]
    return [Game.book_id == book_id, Game.kind == game.key, *ordinary]


def save(book_id: int, game: CardGame, name: str, rules: Rules) -> None:
    """Save a preset, replacing any of the scorebook's own that has this name."""
    name = clean_name(name)
    key = name_key(name)
    if key in game.presets:
        raise Illegal(f"“{name}” is a built-in preset; choose another name for yours.")
    with writing(book_id):
        row = next((p for p in saved(book_id) if (p.kind, p.name_key) == (game.key, key)), None)
        row = row or SavedPreset(book_id=book_id, kind=game.key, name_key=key)
        row.name, row.rules = name, rules.model_dump()
        db.session.add(row)


def remove(book_id: int, preset_id: int) -> None:
    with writing(book_id):
        preset = db.session.get(SavedPreset, preset_id)
        if preset is None or preset.book_id != book_id:
            raise NotFound("There is no such preset in this scorebook.")
        db.session.delete(preset)

"""A game's change log: what it was, what it became, and when."""

from datetime import date, datetime
from typing import NamedTuple

from sqlalchemy import select

from scorekeeper.games.card_game import CardGame
from scorekeeper.games.entries import Names
from scorekeeper.scorebook.scored import ScoredGame
from scorekeeper.store.database import db
from scorekeeper.store.models import Change, Json
from scorekeeper.text import day


class Logged(NamedTuple):
    at: datetime
    title: str
    was: str
    became: str


def log_of(scored: ScoredGame) -> list[Logged]:
    """Newest first. It is put into words now, so that it follows a renamed player."""
    query = select(Change).where(Change.game_id == scored.game.id).order_by(Change.id.desc())
    game, names = scored.card_game, scored.sheet.names
    return [
        Logged(c.at, c.title, *(in_words(game, names, c.subject, v) for v in (c.before, c.after)))
        for c in db.session.scalars(query)
    ]


def in_words(game: CardGame, names: Names, subject: str, value: Json | None) -> str:
    if value is None:
        return ""
    if subject == "entry":
        return game.parse_entry(value).describe(names)
    if subject == "rules":
        options = game.rules.options()
        return ", ".join(options[name].phrase(choice) for name, choice in value.items())
    if "played_on" in value:
        return day(date.fromisoformat(value["played_on"]))
    return str(value["note"]) or "No note"

"""A game's change log: what it was, what it became, and when."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple

from sqlalchemy import select

from scorekeeper.games.card_game import CardGame
from scorekeeper.games.entries import Names
from scorekeeper.scorebook.scored import EntryRecord, ScoredGame
from scorekeeper.store.database import db
from scorekeeper.store.models import Change, Json
from scorekeeper.text import day


class Logged(NamedTuple):
    at: datetime
    title: str
    was: str
    became: str


class Deleted(NamedTuple):
    record: EntryRecord
    title: str  # As it was when it was deleted: "Hand 3".
    description: str
    deleted_at: datetime | None


def log_of(scored: ScoredGame) -> list[Logged]:
    """List the changes, newest first. Entries are put into words now, to follow a rename."""
    game, sheet = scored.card_game, scored.sheet
    index_of = {line.title: index for index, line in enumerate(sheet.lines) if line.hand}

    def words(change: Change, value: Json | None) -> str:
        if value is None or change.subject != "entry":
            return in_words(game, sheet.names, change.subject, value)
        hand = " ".join(change.title.split()[:2])
        return sheet.describe(game.parse_entry(value), index_of.get(hand, len(sheet.lines)))

    return [Logged(c.at, c.title, words(c, c.before), words(c, c.after)) for c in _changes(scored)]


def deleted_entries(scored: ScoredGame) -> list[Deleted]:
    """List the entries that can be brought back, in the order of the sheet."""
    deletions = [c for c in _changes(scored) if c.subject == "entry" and c.after is None]
    deleted, index, hands = [], 0, 0
    for record in scored.written:
        entry = record.entry
        if record.deleted:
            data = entry.as_json()
            change = next((change for change in deletions if change.before == data), None)
            title = f"Hand {hands + 1}" if entry.is_hand else entry.title
            if change:
                deletions.remove(change)
                title = change.title.removesuffix(" deleted")
            words = scored.sheet.describe(entry, index)
            deleted.append(Deleted(record, title, words, change.at if change else None))
        else:
            index, hands = index + 1, hands + entry.is_hand
    return deleted


def _changes(scored: ScoredGame) -> Sequence[Change]:
    query = select(Change).where(Change.game_id == scored.game.id).order_by(Change.id.desc())
    return db.session.scalars(query).all()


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
    if "players" in value:
        return ", ".join(value["players"])
    if "side_names" in value:
        return ", ".join(name or "no name" for name in value["side_names"])
    return str(value["note"]) or "No note"

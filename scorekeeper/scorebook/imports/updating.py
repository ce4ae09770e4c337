"""Read the parts of a game that an edited row corrects, and put them back."""

from contextlib import suppress
from datetime import date

from sqlalchemy import select

from scorekeeper.errors import Refused
from scorekeeper.scorebook import entries, games
from scorekeeper.scorebook.imports.records import GameId, Update, Version
from scorekeeper.scorebook.imports.steps import among
from scorekeeper.scorebook.scored import changing
from scorekeeper.store.database import db
from scorekeeper.store.models import Game, StoredEntry


def versions(book_id: int, ids: list[GameId]) -> dict[GameId, Version]:
    is_totals = (StoredEntry.data["kind"].as_string() == "totals") & ~StoredEntry.deleted
    query = select(Game.public_id, Game.played_on, Game.note, StoredEntry.data)
    query = query.outerjoin(StoredEntry, (StoredEntry.game_id == Game.id) & is_totals)
    return {
        game: Version.parse({"date": day.isoformat(), "note": note, "totals": totals})
        for game, day, note, totals in db.session.execute(query.where(among(book_id, ids)))
    }


def take_back(book_id: int, update: Update) -> None:
    before, after = update.before, update.after
    now = versions(book_id, [update.game]).get(update.game)
    if now is None or after not in (None, now):
        return  # It was changed between two batches.
    # The undoing is settled by now. A refusal would keep it, and every long write, from ending.
    with suppress(Refused), changing(book_id, str(update.game), deleted_too=True) as scored:
        if before and after:
            if before.totals and after.totals and before.totals != after.totals:
                entries.correct(scored, scored.entries[0].id, before.totals.as_json())
            games.amend(scored, played_on=date.fromisoformat(before.date), note=before.note)
        else:
            games.set_deleted(book_id, scored.game.public_id, False)
        if update.imported_as:
            scored.game.imported_as = update.imported_as.model_dump(exclude_defaults=True)

"""Take an import back: remove its games, and put back what it changed."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, func, select

from scorekeeper.errors import Conflict, NotFound
from scorekeeper.scorebook import long_writes
from scorekeeper.scorebook.imports import merging, steps
from scorekeeper.scorebook.imports.records import Changes, GameId, Merged, Step, Update
from scorekeeper.scorebook.imports.steps import among
from scorekeeper.scorebook.imports.updating import versions
from scorekeeper.scorebook.pauses import paused
from scorekeeper.scorebook.scored import update_games
from scorekeeper.store.database import db
from scorekeeper.store.models import Change, Game, Import, Player, Seat, Spelling
from scorekeeper.text import count

_SAME_WRITE = timedelta(seconds=5)


class Undoing(NamedTuple):
    """What an Undo would do now, besides removing the import's games."""

    updated: int  # By the import itself, as are the `merged`.
    merged: Sequence[Merged]
    updates: Sequence[Update]
    merges: Sequence[Merged]
    skipped: list[int]  # The ids of its other steps.
    stays: Sequence[str]
    refusal: str | None


class Listed(NamedTuple):
    id: int
    file_name: str
    at: datetime
    games: int
    first: date | None
    last: date | None
    undoing: Undoing


def listed(book_id: int) -> list[Listed]:
    """List a scorebook's imports, newest first."""
    figures = (func.count(Game.id), func.min(Game.played_on), func.max(Game.played_on))
    query = select(Import, *figures).outerjoin(Game).where(Import.book_id == book_id)
    return [
        Listed(record.id, record.file_name, record.at, added, first, last, _undoing(record))
        for record, added, first, last in db.session.execute(
            query.group_by(Import.id).order_by(Import.id.desc())
        ).all()
        if added or record.changes or steps.exist(record.id)
    ]


def undo(book_id: int, import_id: int) -> Undoing:
    """Put back what an import changed, but for what has been changed again since."""
    ours, its = Game.book_id == book_id, Game.import_id == import_id
    with long_writes.removing(book_id) as leftovers:
        with paused():
            record = _record(book_id, import_id)
            undoing = _undoing(record)
            if undoing.refusal:
                raise Conflict(undoing.refusal)
            changes = Changes.parse(record.changes or {})
            unused = _unused_spellings(record, changes)
            seated = select(Player.id).join(Seat).join(Game).where(its).distinct()
            newcomers = db.session.scalars(seated.where(Player.name_key.not_in(changes.idle))).all()
        if record.changes is None:
            for update in undoing.updates:
                steps.add(book_id, import_id, Step(update=update).as_json())
        steps.remove(undoing.skipped)
        leftovers.imports.append(import_id)
        leftovers.players += newcomers
        update_games(ours, Game.rematch_id.in_(select(Game.public_id).where(its)), rematch_id=None)
        # Or a merge ticked by mistake would be made again, unasked, by the next import.
        db.session.execute(
            delete(Spelling).where(Spelling.book_id == book_id, Spelling.name_key.in_(unused))
        )
    return undoing


def _record(book_id: int, import_id: int) -> Import:
    record = db.session.get(Import, import_id)
    if record is None or record.book_id != book_id:
        raise NotFound("There is no such import in this scorebook; it may have been undone.")
    return record


def _undoing(record: Import) -> Undoing:
    made = steps.of_imports([record.id])
    all_merges = [step.merge for step in made.values() if step.merge]
    all_updates = [step.update for step in made.values() if step.update]
    if record.changes is None:
        all_updates = _guess_updates(record)
    ids = [update.game for update in all_updates]
    now = versions(record.book_id, ids) if ids else {}
    there = [update for update in all_updates if update.game in now]
    updates = [update for update in there if update.after in (None, now[update.game])]
    updates = _with_room_for_old_totals(record.book_id, updates)
    obstacles = [(merged, merging.obstacle(record, merged)) for merged in all_merges]
    stays = [obstacle for _, obstacle in obstacles if obstacle]
    if corrected := len(there) - len(updates):
        stays.append(f"{count(corrected, 'game')} that it updated will stay as corrected since.")
    if gone := len(ids) - len(there):
        stays.append(f"{count(gone, 'game')} that it updated cannot come back: gone for good.")
    if record.changes is None:
        stays.append("An earlier version made this import, so any correction or merge stays.")
    merges = [merged for merged, obstacle in obstacles if not obstacle]
    games = {update.game for update in updates}
    skipped = [n for n, step in made.items() if step.update and step.update.game not in games]
    skipped += [n for n, step in made.items() if step.merge and step.merge not in merges]
    refusal = _refusal(record, ids) if ids else None
    return Undoing(len(all_updates), all_merges, updates, merges, skipped, stays, refusal)


def _with_room_for_old_totals(book_id: int, updates: list[Update]) -> list[Update]:
    """Leave out any game that someone has joined since, as its old totals give them no points."""
    rescored = [
        u.game for u in updates if u.before and u.after and u.before.totals != u.after.totals
    ]
    joined = select(Game.public_id).join(Seat).where(Seat.position >= Game.starters)
    grown = set(db.session.scalars(joined.where(among(book_id, rescored)))) if rescored else ()
    return [update for update in updates if update.game not in grown]


def _refusal(record: Import, updated: list[GameId]) -> str | None:
    """Keep to the order of a game's updates, or two of its versions would count, or none."""
    ours = {*updated, *db.session.scalars(select(Game.public_id).filter_by(import_id=record.id))}
    later = select(Import).where(Import.book_id == record.book_id, Import.id > record.id)
    for other in db.session.scalars(later.order_by(Import.id.desc())):
        made = steps.of_imports([other.id]).values()
        if ours & {step.update.game for step in made if step.update} - {None}:
            return f"A later import of {other.file_name} updated the same games; undo that first."
    return None


def _guess_updates(record: Import) -> list[Update]:
    """Find the games that release 1.1 replaced: it kept no record, but deleted them at once."""
    query = select(Game.public_id).join(Change).where(Game.book_id == record.book_id, Game.deleted)
    at_once = Change.at.between(record.at, record.at + _SAME_WRITE)
    query = query.where(Game.import_id < record.id, Change.title == "Game deleted", at_once)
    replaced = db.session.scalars(query.distinct())
    return [Update(game=game, imported_as=None) for game in replaced]


def _unused_spellings(record: Import, changes: Changes) -> set[str]:
    """Find the look-alikes that were ticked for this import, and that no other game has."""
    ours, others = Game.book_id == record.book_id, Game.import_id.is_distinct_from(record.id)
    ticked = {*changes.spellings} | _keys("merged", ours & ~others)
    return ticked and ticked - _keys("scores", ours & others)


def _keys(part: str, which: ColumnElement[bool]) -> set[str]:
    rows = db.session.scalars(select(Game.imported_as).where(which))
    return {key for row in rows if row for key in row.get(part, ())}

"""Score and store any number of changes to a game's entries at once.

Inside `together`, the functions of `entries` change only `scored.written`. When it ends the game
is scored once, and whatever differs from before is stored and logged.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sqlalchemy import bindparam, insert, update

from scorekeeper.errors import Illegal
from scorekeeper.games.entries import End, Entry
from scorekeeper.games.scorer import ByHand, Impossible
from scorekeeper.games.shapes import MAX_ENTRIES
from scorekeeper.scorebook.events import at_table
from scorekeeper.scorebook.scored import Batch, EntryRecord, ScoredGame
from scorekeeper.store.database import db
from scorekeeper.store.models import Json, StoredEntry

NOT_STORED = 0  # The id, position and revision of a new entry, until its batch ends.
MOST_WRITTEN = 2 * MAX_ENTRIES  # With the deleted ones, which every save reads too.
MOST_ENDINGS = 100  # Even a game that has so many may be ended, but not without limit.

_INSERT = insert(StoredEntry).returning(StoredEntry.key, StoredEntry.id)
_UPDATE = update(StoredEntry).where(StoredEntry.id == bindparam("row"))


@contextmanager
def together(scored: ScoredGame) -> Iterator[Batch]:
    """Make all of the block's changes, or none. Until it ends, the sheet is the old one."""
    if scored.batch:
        yield scored.batch
        return
    scored.check_changeable()
    batch = scored.batch = Batch(scored.written)
    scored.written = [*batch.before]
    try:
        yield batch
        if batch.fresh or scored.written != batch.before:
            _score(scored, batch)
            if scored.game.event_id:
                at_table.entries_changed(scored)
            _store(scored, batch)
    except BaseException:
        scored.go_back_to(batch.before)
        raise
    finally:
        scored.batch = None


def check_size(entries: Sequence[Entry]) -> None:
    """Refuse too long a game. Its ending is not counted, so that a full game can be ended."""
    over = len(entries) - MAX_ENTRIES
    if over > 0 and over > any(isinstance(entry, End) for entry in entries):
        raise Illegal(f"A game holds {MAX_ENTRIES:,} entries; end it and start another game.")


def titles(records: Sequence[EntryRecord]) -> dict[str, str]:
    """Give each standing entry's title by its key: "Hand 3", or "Doubler"."""
    hands, found = 0, {}
    for record in records:
        if not record.deleted:
            hands += record.entry.is_hand
            found[record.key] = f"Hand {hands}" if record.entry.is_hand else record.entry.title
    return found


def _score(scored: ScoredGame, batch: Batch) -> None:
    """Score the game, and take each entry as the scorer has filled it in."""
    records = scored.entries
    entries = [record.entry for record in records]
    check_size(entries)
    _check_written(scored.written)
    fresh = {n for n, record in enumerate(records) if record.key in batch.fresh}
    redeal_from = next((n for n, each in enumerate(records) if each.key in batch.reseated), None)
    by_hand = None if redeal_from is None else _set_by_hand(scored, batch)
    try:
        lines = iter(scored.rescore(entries, fresh, redeal_from, by_hand).lines)
    except Impossible as refusal:
        batch.impossible = records[refusal.index].key
        raise
    for index, record in enumerate(scored.written):
        if not record.deleted and (entry := next(lines).entry) is not record.entry:
            scored.written[index] = record._replace(entry=entry)


def _check_written(written: Sequence[EntryRecord]) -> None:
    added = [each.entry for each in written if each.id == NOT_STORED]
    if not added or len(written) <= MOST_WRITTEN:
        return
    if not all(isinstance(each, End) for each in added):
        raise Illegal("Too many of this game’s entries were deleted; end it and start another.")
    if sum(isinstance(each.entry, End) for each in written) > MOST_ENDINGS:
        raise Illegal("This game was ended too often; bring an ending back from its change log.")


def _set_by_hand(scored: ScoredGame, batch: Batch) -> ByHand:
    """Find what people chose of each deal, which shows only under the seats as they were."""
    before = [record for record in batch.before if not record.deleted]
    lines = scored.score([record.entry for record in before]).lines
    chosen = {record.key: line.set_by_hand for record, line in zip(before, lines, strict=True)}
    return {n: chosen.get(record.key, ()) for n, record in enumerate(scored.entries)}


def _store(scored: ScoredGame, batch: Batch) -> None:
    before, device = {each.key: each for each in batch.before}, db.session.info.get("device")
    new: list[int] = []
    revised: list[int] = []
    moved, position = [], 0
    for index, record in enumerate(scored.written):
        position, old = max(position + 1, record.position), before.get(record.key)
        if record is old and position == old.position:
            continue
        record = record._replace(position=position)
        if old is None or _content(old) != _content(record):
            record = record._replace(revision=record.revision + 1, device=device)
            (revised if old else new).append(index)
        else:
            record = record._replace(entry=old.entry)
        if old and position != old.position:
            moved.append(record)
        scored.written[index] = record
    connection, written = db.session.connection(), scored.written
    if moved:  # By way of negative positions, since uniqueness is checked row by row.
        connection.execute(_UPDATE, [{"row": r.id, "position": -r.position} for r in moved])
        aside = (StoredEntry.game_id == scored.game.id) & (StoredEntry.position < 0)
        connection.execute(update(StoredEntry).where(aside).values(position=-StoredEntry.position))
    if revised:
        connection.execute(
            _UPDATE, [{"row": written[n].id} | _columns(written[n]) for n in revised]
        )
    if new:
        rows = [{"game_id": scored.game.id} | _columns(written[n]) for n in new]
        ids = dict(connection.execute(_INSERT, rows).all())
        for n in new:
            written[n] = written[n]._replace(id=ids[written[n].key])
    _note_changes(scored, batch, sorted([*new, *revised]), before)


def _content(record: EntryRecord) -> tuple[bool, Json]:
    return record.deleted, record.entry.model_dump()


def _columns(record: EntryRecord) -> Json:
    columns = record._asdict() | {"data": record.entry.as_json()}
    del columns["id"], columns["entry"]
    return columns


def _note_changes(
    scored: ScoredGame, batch: Batch, changed: Sequence[int], before: dict[str, EntryRecord]
) -> None:
    """Log all but entries added at the end, and drop the bids of a hand that is now written."""
    game, written = scored.game, scored.written
    upwards = reversed(range(len(written)))
    end = next((n for n in upwards if written[n].key in before and not written[n].deleted), -1)
    title_of: dict[str, str] = {}
    for index in changed:
        record, old = written[index], before.get(written[index].key)
        was, now = (r.entry.as_json() if r and not r.deleted else None for r in (old, record))
        if old is None and index > end:
            if game.bids is not None and now and record.entry.is_hand:
                game.bids = None
        elif was or now:
            if old and old.deleted and game.bids == record.entry.bids_made():
                game.bids = None
            title_of = title_of or titles(batch.before) | titles(written)
            scored.log("entry", f"{title_of[record.key]} {_verb(batch, old, record)}", was, now)


def _verb(batch: Batch, old: EntryRecord | None, new: EntryRecord) -> str:
    if old is None:
        return "inserted"
    if old.deleted or new.deleted:
        return "deleted" if new.deleted else "brought back"
    return "changed" if new.key in batch.fresh else "fitted to the new seats"

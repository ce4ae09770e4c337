"""Merge a player whom a file has respelled, in a way that can be taken back."""

from contextlib import suppress

from sqlalchemy import ColumnElement, delete, select

from scorekeeper.errors import Refused
from scorekeeper.scorebook import lineup, players
from scorekeeper.scorebook.imports import steps
from scorekeeper.scorebook.imports.records import Entered, Merged, Person, Sat, Step
from scorekeeper.scorebook.imports.steps import among
from scorekeeper.scorebook.pauses import pause_if_due, paused
from scorekeeper.scorebook.scored import changing
from scorekeeper.store.database import db
from scorekeeper.store.event_models import StoredEntrant, StoredEvent
from scorekeeper.store.models import Game, Import, Player, Seat, Spelling
from scorekeeper.text import name_key


def merge(book_id: int, import_id: int, player_id: int, into_id: int, new_name: str) -> None:
    """Merge two players, or rename one if they are the same, after noting how things were."""
    with paused():
        step = Step(merge=_as_they_are(book_id, player_id, into_id, new_name)).as_json()
    step_id, player = steps.add(book_id, import_id, step), players.get(book_id, player_id)
    if player_id == into_id:
        old_key = player.name_key
        players.rename(book_id, player_id, new_name)
        players.remember_spelling(player, old_key, merged=True)
        return
    players.merge(book_id, player_id, into_id)
    if left := db.session.get(Player, player_id):
        step["merge"]["placeholder"] = left.name_key
        steps.rewrite(step_id, step)


def _as_they_are(book_id: int, player_id: int, into_id: int, new_name: str) -> Merged:
    spellings = select(Spelling.name_key, Spelling.merged).filter_by(player_id=player_id)
    return Merged(
        id=player_id,
        player=_person(players.get(book_id, player_id)),
        spellings=dict(db.session.execute(spellings).all()),
        seats=[Sat(game=game, position=n) for game, n in _seats(player_id).items()],
        entries=[place for place, _ in _entries(player_id)],
        new_name=new_name,
        into=None if player_id == into_id else _person(players.get(book_id, into_id)),
    )


def obstacle(source: Import, merged: Merged) -> str | None:
    """Say what has happened since that keeps a merge from being taken back."""
    old, holder = merged.player.name, _holder(source.book_id, merged)
    if holder is None:
        return f"{merged.new_name} is no longer in the scorebook."
    if _named(source.book_id, name_key(old)):
        return f"{old}’s games stay with {holder.name}, since another player is now called {old}."
    if merged.into is None:
        if holder.name != merged.new_name:
            return f"{old} stays {holder.name}, having been renamed or merged since."
        others = _seats(holder.id, Game.import_id.is_distinct_from(source.id))
        if others.keys() - {seat.game for seat in merged.seats}:
            return f"{old} stays {holder.name}, who has played under that name since."
    return None


def take_back(book_id: int, merged: Merged) -> None:
    """Part the two again. It can be begun anew after any pause, of the merge's or of its own."""
    holder, was, key = _holder(book_id, merged), merged.player, name_key(merged.player.name)
    if holder is None or (merged.into is None and _named(book_id, key)):
        return
    player = holder
    if merged.into:
        left = _named(book_id, key) or _named(book_id, merged.placeholder)
        is_free = merged.id and not db.session.get(Player, merged.id)
        player = left or Player(id=merged.id if is_free else None, book_id=book_id)
        player.nickname, player.archived, player.placeholder = was.nickname, was.archived, False
        if holder.nickname == was.nickname and not merged.into.nickname:
            holder.nickname = None
        holder.archived |= merged.into.archived and not was.archived
    player.name, player.name_key = was.name, key
    db.session.add(player)
    db.session.flush()
    if merged.into:
        _give_back(merged, holder, player)
    db.session.execute(delete(Spelling).filter_by(book_id=book_id, name_key=key))
    for former, by_merge in merged.spellings.items():
        players.remember_spelling(player, former, by_merge)
    for each in (player, holder):
        players.renew_pages_of(each)


def _give_back(merged: Merged, holder: Player, player: Player) -> None:
    """Return the seats and the places in events that the holder still has."""
    with paused():
        held, kept = _seats(holder.id), _seats(player.id)
        taken = [seat.game for seat in merged.seats if held.get(str(seat.game)) == seat.position]
    for start in range(0, len(taken), players.SEATS_AT_ONCE):
        some = taken[start : start + players.SEATS_AT_ONCE]
        players.move_seats(holder.id, player.id, select(Game.id).where(among(player.book_id, some)))
        pause_if_due()
    swapped = {holder.name: player.name, player.name: holder.name}
    for game_id in kept.keys() & taken:  # The merge had them change places.
        with suppress(Refused), changing(player.book_id, game_id, deleted_too=True) as scored:
            lineup.replace_players(scored, [swapped.get(n, n) for n in scored.setup.players])
    for place, entrant in _entries(holder.id):
        if place in merged.entries:
            column = "player_id" if entrant.player_id == holder.id else "partner_id"
            setattr(entrant, column, player.id)


def _holder(book_id: int, merged: Merged) -> Player | None:
    """Find who has the games now, through any later rename or merge."""
    spelling = db.session.get(Spelling, (book_id, name_key(merged.player.name)))
    return players.get(book_id, spelling.player_id) if spelling else None


def _named(book_id: int, key: str | None) -> Player | None:
    return db.session.scalar(select(Player).filter_by(book_id=book_id, name_key=key))


def _person(player: Player) -> Person:
    return Person(name=player.name, nickname=player.nickname, archived=player.archived)


def _seats(player_id: int, *which: ColumnElement[bool]) -> dict[str, int]:
    query = select(Game.public_id, Seat.position).join(Seat)
    return dict(db.session.execute(query.where(Seat.player_id == player_id, *which)).all())


def _entries(player_id: int) -> list[tuple[Entered, StoredEntrant]]:
    entered = StoredEntrant.events_of(player_id)
    query = entered.with_only_columns(StoredEvent.plan, StoredEntrant).join(StoredEntrant)
    rows = db.session.execute(query)
    return [(Entered(event=plan["seed"], position=row.position), row) for plan, row in rows]

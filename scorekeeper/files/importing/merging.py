"""Merge a player whom a file has respelled, in a way that can be taken back."""

from sqlalchemy import ColumnElement, Text, bindparam, delete, select, update

from scorekeeper.files.importing.records import Entered, GameId, Merged, Person, Sat
from scorekeeper.scorebook import lineup, players
from scorekeeper.scorebook.scored import changing, update_games
from scorekeeper.store.database import db
from scorekeeper.store.event_models import StoredEntrant, StoredEvent
from scorekeeper.store.models import Game, Import, Player, Seat, Spelling
from scorekeeper.text import name_key


def among(book_id: int, ids: list[GameId]) -> ColumnElement[bool]:
    """Choose games by id. There can be more of them than a query takes parameters."""
    known = bindparam(None, [*filter(None, ids)], Text(), expanding=True, literal_execute=True)
    return (Game.book_id == book_id) & Game.public_id.in_(known)


def merge(book_id: int, player_id: int, into_id: int, new_name: str) -> Merged:
    """Merge two players, or rename one if they are the same, and tell how things were."""
    player, into = players.get(book_id, player_id), players.get(book_id, into_id)
    spellings = select(Spelling.name_key, Spelling.merged).filter_by(player_id=player_id)
    record = Merged(
        id=player_id,
        player=_person(player),
        spellings=dict(db.session.execute(spellings).all()),
        seats=[Sat(game=game, position=n) for game, n in _seats(player_id).items()],
        entries=[Entered(event=e.name, position=at.position) for e, at in _entries(player_id)],
        new_name=new_name,
        into=None if player is into else _person(into),
    )
    if player is into:
        players.rename(book_id, player_id, new_name)
        players.remember_spelling(player, name_key(record.player.name), merged=True)
    else:
        players.merge(book_id, player_id, into_id)
    placeholder = player.name_key if player.placeholder else None
    return record.model_copy(update={"placeholder": placeholder})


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
    holder, was = _holder(book_id, merged), merged.player
    if holder is None:
        return
    key = name_key(was.name)
    if merged.into is None:
        player = holder
        player.name, player.name_key = was.name, key
    else:
        player = _named(book_id, merged.placeholder) or Player(id=merged.id, book_id=book_id)
        player.name, player.name_key, player.nickname = was.name, key, was.nickname
        db.session.add(player)
        db.session.flush()
        _give_back(merged, holder, player)
        player.archived, player.placeholder = was.archived, False
        if holder.nickname == was.nickname and not merged.into.nickname:
            holder.nickname = None
        holder.archived |= merged.into.archived and not was.archived
    db.session.execute(delete(Spelling).filter_by(book_id=book_id, name_key=key))
    for former, by_merge in merged.spellings.items():
        players.remember_spelling(player, former, by_merge)
    for each in (player, holder):
        players.renew_pages_of(each)


def _give_back(merged: Merged, holder: Player, player: Player) -> None:
    """Return the seats and the places in events that the holder still has."""
    held, kept = _seats(holder.id), _seats(player.id)
    taken = [seat.game for seat in merged.seats if held.get(str(seat.game)) == seat.position]
    games = select(Game.id).where(among(player.book_id, [g for g in taken if g not in kept]))
    seats = update(Seat).where(Seat.player_id == holder.id, Seat.game_id.in_(games))
    db.session.execute(seats.values(player_id=player.id))
    update_games(Game.id.in_(games))
    swapped = {holder.name: player.name, player.name: holder.name}
    for game_id in kept.keys() & taken:  # The merge had them change places.
        with changing(player.book_id, game_id, deleted_too=True) as scored:
            lineup.replace_players(scored, [swapped.get(n, n) for n in scored.setup.players])
    for event, entrant in _entries(holder.id):
        if Entered(event=event.name, position=entrant.position) in merged.entries:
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


def _entries(player_id: int) -> list[tuple[StoredEvent, StoredEntrant]]:
    entered = StoredEntrant.events_of(player_id)
    query = entered.with_only_columns(StoredEvent, StoredEntrant).join(StoredEntrant)
    return [(event, entrant) for event, entrant in db.session.execute(query)]

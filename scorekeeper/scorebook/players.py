"""The people in a scorebook."""

from collections.abc import Iterable, Sequence
from datetime import date
from itertools import count

from sqlalchemy import Select, bindparam, delete, func, intersect, select, update
from sqlalchemy.orm import aliased, make_transient

from scorekeeper.errors import Illegal, NotFound
from scorekeeper.scorebook.pauses import pause_if_due
from scorekeeper.scorebook.scored import update_games
from scorekeeper.store.database import db, writing
from scorekeeper.store.event_models import StoredEntrant, StoredEvent
from scorekeeper.store.models import Book, Game, Player, Seat, Spelling, new_id
from scorekeeper.text import MAX_NAME, clean_name, day, name_key

RECENT_GAMES = 50
SEATS_AT_ONCE = 2000
_OTHER = aliased(Seat)
_SEATS = select(Seat.game_id).where(Seat.player_id == Player.id)
_ENTERED = StoredEntrant.events_of(Player.id)
# Entries name players by position, so a seat outlasts an arrival that was undone. It is no game.
_ARRIVED = _SEATS.where(Seat.side.is_not(None)).exists() | ~_SEATS.exists() | _ENTERED.exists()
_LISTED = _ARRIVED & (~Player.placeholder | _SEATS.where(Seat.counts_in.is_not(None)).exists())
_NAMES = (
    select(Player.id, Player.name)
    .where(Player.book_id == bindparam("book"))
    .order_by(Player.name_key)
)
_LISTED_NAMES = _NAMES.where(_LISTED)


def everyone(book_id: int, placeholders: bool = False) -> Sequence[Player]:
    """List the players by name.

    Without `placeholders`, that leaves out what a merge left with no result, and anyone whose only
    arrival was undone.
    """
    query = select(Player).where(Player.book_id == book_id).order_by(Player.name_key)
    return db.session.scalars(query if placeholders else query.where(_LISTED)).all()


def names(book_id: int) -> dict[int, str]:
    return dict(db.session.connection().execute(_NAMES, {"book": book_id}).all())


def listed_names(book_id: int) -> dict[int, str]:
    """Give the names of those whom `everyone` lists."""
    return dict(db.session.connection().execute(_LISTED_NAMES, {"book": book_id}).all())


def regulars(book_id: int) -> list[Player]:
    """List those who have not left: by the day they last played, and then by name."""
    recent = select(Game.id).where(Game.book_id == book_id, ~Game.deleted)
    recent = recent.order_by(Game.played_on.desc(), Game.id.desc()).limit(RECENT_GAMES)
    days = select(Seat.player_id, func.max(Seat.played_on)).where(Seat.game_id.in_(recent))
    last_played = dict(db.session.execute(days.group_by(Seat.player_id)).all())
    active = [player for player in everyone(book_id) if not player.archived]
    return sorted(active, key=lambda player: last_played.get(player.id) or date.min, reverse=True)


def get(book_id: int, player_id: int) -> Player:
    player = db.session.get(Player, player_id)
    if player is None or player.book_id != book_id:
        raise NotFound("There is no such player in this scorebook.")
    return player


def find_or_add(book_id: int, wanted: Iterable[str]) -> list[Player]:
    """Find or add the players of one table. Call inside `writing`.

    A spelling that was merged away means the player who took it, unless that one is wanted too.
    """
    spelled = [clean_name(name) for name in wanted]
    keys = [name_key(name) for name in spelled]
    query = select(Player).where(Player.book_id == book_id, Player.name_key.in_(set(keys)))
    known = {player.name_key: player for player in db.session.scalars(query)}
    merged = former_spellings(book_id, merged_only=True) if len(known) < len(keys) else {}
    for name, key in zip(spelled, keys, strict=True):
        if key in known:
            continue
        if key in merged and merged[key] not in {player.id for player in known.values()}:
            known[key] = get(book_id, merged[key])
        else:
            known[key] = Player(book_id=book_id, name=name, name_key=key)
            db.session.add(known[key])
    db.session.flush()
    return [known[key] for key in keys]


def former_spellings(book_id: int, merged_only: bool = False) -> dict[str, int]:
    """Map the key of each name that a rename or a merge replaced to its player's id."""
    query = select(Spelling.name_key, Spelling.player_id).where(Spelling.book_id == book_id)
    return dict(db.session.execute(query.where(Spelling.merged) if merged_only else query).all())


def remember_spelling(player: Player, key: str, merged: bool = False) -> None:
    spelling = Spelling(book_id=player.book_id, name_key=key, player_id=player.id, merged=merged)
    db.session.merge(spelling)


def rename(book_id: int, player_id: int, name: str) -> None:
    name = clean_name(name)
    with writing(book_id):
        player = get(book_id, player_id)
        for other in everyone(book_id, placeholders=True):
            if other is player or other.name_key != name_key(name):
                continue
            if other.id in listed_names(book_id):
                raise Illegal(f"{other.name} is already here; if they are one person, merge them.")
            _set_aside(other)
        if player.name_key != name_key(name):
            remember_spelling(player, player.name_key)
        player.name, player.name_key, player.placeholder = name, name_key(name), False
        renew_pages_of(player)


def set_nickname(book_id: int, player_id: int, nickname: str) -> None:
    """Set what the table screen calls a player. A blank nickname takes it away."""
    with writing(book_id):
        player = get(book_id, player_id)
        player.nickname = clean_name(nickname) if nickname.strip() else None
        renew_pages_of(player)


def archive(book_id: int, player_id: int, archived: bool) -> None:
    with writing(book_id):
        get(book_id, player_id).archived = archived


def merge(book_id: int, player_id: int, into_id: int) -> None:
    """Give one player's games and spellings to another, who is active if either was."""
    with writing(book_id):
        begin_merge(book_id, player_id, into_id)
        while go_on_merging(book_id, player_id, into_id):
            pause_if_due()


def begin_merge(book_id: int, player_id: int, into_id: int) -> None:
    """Do all of a merge that can be refused. `go_on_merging` then moves the seats."""
    player, into = get(book_id, player_id), get(book_id, into_id)
    if player is into:
        raise Illegal("Choose another player to merge with.")
    theirs = (select(Seat.game_id).filter_by(player_id=each.id) for each in (player, into))
    shared = select(Game).join(Seat).where(Seat.player_id == player.id, Seat.side.is_not(None))
    shared = shared.join(_OTHER, (_OTHER.game_id == Game.id) & (_OTHER.player_id == into.id))
    shared = shared.where(Game.id.in_(intersect(*theirs)))  # Which reads only an index.
    if met := db.session.scalar(shared.where(~Game.deleted, _OTHER.side.is_not(None)).limit(1)):
        raise Illegal(
            f"{player.name} and {into.name} both sat in a game on {day(met.played_on)}, "
            "so they cannot be one person."
        )
    _move_entries_in_events(player, into)
    for game in db.session.scalars(shared.where(_OTHER.side.is_(None))).all():
        _change_places(game, player, into)
    db.session.execute(update(Spelling).filter_by(player_id=player.id).values(player_id=into.id))
    remember_spelling(into, player.name_key, merged=True)
    into.archived &= player.archived
    if player.nickname and not into.nickname:
        into.nickname = player.nickname
        renew_pages_of(into)


def go_on_merging(book_id: int, player_id: int, into_id: int) -> bool:
    """Move some of the seats, or end the merge. Tell whether there is more to do."""
    if move_seats(player_id, into_id):
        return True
    renew_pages_of(get(book_id, into_id))
    forget_unseated(book_id, [player_id])
    if still_seated := db.session.get(Player, player_id):
        _set_aside(still_seated)
    return False


def move_seats(player_id: int, into_id: int, games: Select[int] | None = None) -> bool:
    """Give a batch of one player's seats to another, and tell whether there were any.

    Nobody can sit twice, so a game that seats both is left as it is.
    """
    both = select(_OTHER).where(_OTHER.game_id == Seat.game_id, _OTHER.player_id == into_id)
    seats = select(Seat.game_id).where(Seat.player_id == player_id, ~both.exists())
    seats = seats if games is None else seats.where(Seat.game_id.in_(games))
    if game_ids := db.session.scalars(seats.limit(SEATS_AT_ONCE)).all():
        moving = update(Seat).where(Seat.player_id == player_id, Seat.game_id.in_(game_ids))
        db.session.execute(moving.values(player_id=into_id))
        update_games(Game.id.in_(game_ids))
    return bool(game_ids)


def _move_entries_in_events(player: Player, into: Player) -> None:
    both = [StoredEvent.id.in_(StoredEntrant.events_of(each.id)) for each in (player, into)]
    if event := db.session.scalar(select(StoredEvent.name).where(*both).limit(1)):
        raise Illegal(
            f"{player.name} and {into.name} are both entered in {event}, "
            "so they cannot be one person."
        )
    for column in (StoredEntrant.player_id, StoredEntrant.partner_id):
        db.session.execute(
            update(StoredEntrant).where(column == player.id).values({column: into.id})
        )


def _change_places(game: Game, player: Player, into: Player) -> None:
    """Give `into` the seat that was played, and `player` the one whose arrival was undone."""
    played, undone = (
        db.session.scalars(select(Seat).filter_by(game_id=game.id, player_id=each.id)).one()
        for each in (player, into)
    )
    # By way of a deletion, as the database checks each row in turn.
    db.session.delete(undone)
    db.session.flush()
    played.player_id = into.id
    db.session.flush()
    make_transient(undone)
    undone.player_id = player.id
    db.session.add(undone)
    update_games(Game.id == game.id)


def _set_aside(player: Player) -> None:
    """Make a player a placeholder, under a name that nobody wants."""
    taken = {name_key(name) for name in names(player.book_id).values()}
    spelled = (f"{player.name[: MAX_NAME - 6]} ({number})" for number in count(2))
    name = next(name for name in spelled if name_key(name) not in taken)
    player.name, player.name_key = name, name_key(name)
    player.archived = player.placeholder = True
    db.session.flush()


def forget_unseated(book_id: int, player_ids: Iterable[int]) -> None:
    """Remove those of these players who are in no game or event. Call inside `writing`."""
    unused = Player.id.in_(set(player_ids)), ~_SEATS.exists(), ~_ENTERED.exists()
    db.session.execute(delete(Player).where(Player.book_id == book_id, *unused))


def renew_pages_of(player: Player) -> None:
    """Tell caches and open pages that a player is to be shown in another way."""
    db.session.execute(update(Book).filter_by(id=player.book_id).values(stamp=new_id()))
    entered = StoredEvent.id.in_(StoredEntrant.events_of(player.id))
    db.session.execute(update(StoredEvent).where(entered).values(stamp=new_id()))

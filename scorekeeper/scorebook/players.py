"""The people in a scorebook."""

from collections.abc import Iterable, Sequence

from sqlalchemy import bindparam, delete, select, update
from sqlalchemy.orm import aliased

from scorekeeper.errors import Illegal, NotFound
from scorekeeper.scorebook.scored import update_games
from scorekeeper.store.database import db, writing
from scorekeeper.store.models import Game, Player, Seat, Spelling
from scorekeeper.text import clean_name, day, name_key

RECENT_GAMES = 50
_NAMES = (
    select(Player.id, Player.name)
    .where(Player.book_id == bindparam("book"))
    .order_by(Player.name_key)
)


def everyone(book_id: int) -> Sequence[Player]:
    query = select(Player).where(Player.book_id == book_id).order_by(Player.name_key)
    return db.session.scalars(query).all()


def names(book_id: int) -> dict[int, str]:
    return dict(db.session.connection().execute(_NAMES, {"book": book_id}).all())


def regulars(book_id: int) -> list[Player]:
    """Those who have not left: the ones who played lately first, each group by name."""
    recent = select(Game.id).where(Game.book_id == book_id)
    recent = recent.order_by(Game.played_on.desc(), Game.id.desc()).limit(RECENT_GAMES)
    lately = set(db.session.scalars(select(Seat.player_id).where(Seat.game_id.in_(recent))))
    active = [player for player in everyone(book_id) if not player.archived]
    return sorted(active, key=lambda player: player.id not in lately)


def get(book_id: int, player_id: int) -> Player:
    player = db.session.get(Player, player_id)
    if player is None or player.book_id != book_id:
        raise NotFound("There is no such player in this scorebook.")
    return player


def find_or_add(book_id: int, wanted: Iterable[str]) -> list[Player]:
    """Call inside `writing`."""
    spelled = [clean_name(name) for name in wanted]
    keys = [name_key(name) for name in spelled]
    query = select(Player).where(Player.book_id == book_id, Player.name_key.in_(set(keys)))
    known = {player.name_key: player for player in db.session.scalars(query)}
    for name, key in zip(spelled, keys, strict=True):
        if key not in known:
            known[key] = Player(book_id=book_id, name=name, name_key=key)
            db.session.add(known[key])
    db.session.flush()
    return [known[key] for key in keys]


def former_spellings(book_id: int) -> dict[str, int]:
    query = select(Spelling.name_key, Spelling.player_id).where(Spelling.book_id == book_id)
    return dict(db.session.execute(query).all())


def remember_spelling(player: Player, key: str) -> None:
    db.session.merge(Spelling(book_id=player.book_id, name_key=key, player_id=player.id))


def rename(book_id: int, player_id: int, name: str) -> None:
    name = clean_name(name)
    with writing(book_id):
        player = get(book_id, player_id)
        for other in everyone(book_id):
            if other is not player and other.name_key == name_key(name):
                raise Illegal(f"{other.name} is already here; if they are one person, merge them.")
        if player.name_key != name_key(name):
            remember_spelling(player, player.name_key)
        player.name, player.name_key = name, name_key(name)
        _renew_stamps(player)


def archive(book_id: int, player_id: int, archived: bool) -> None:
    with writing(book_id):
        get(book_id, player_id).archived = archived


def merge(book_id: int, player_id: int, into_id: int) -> None:
    with writing(book_id):
        player, into = get(book_id, player_id), get(book_id, into_id)
        if player is into:
            raise Illegal("Choose another player to merge with.")
        other = aliased(Seat)
        shared = db.session.scalar(
            select(Game.played_on)
            .join(Seat, (Seat.game_id == Game.id) & (Seat.player_id == player.id))
            .join(other, (other.game_id == Game.id) & (other.player_id == into.id))
            .limit(1)
        )
        if shared:
            raise Illegal(
                f"{player.name} and {into.name} both sat in a game on {day(shared)}, "
                "so they cannot be one person."
            )
        _renew_stamps(player)
        for table in (Seat, Spelling):
            db.session.execute(
                update(table).where(table.player_id == player.id).values(player_id=into.id)
            )
        remember_spelling(into, player.name_key)
        db.session.delete(player)


def forget_unseated(book_id: int, player_ids: Iterable[int]) -> None:
    """Remove those of these players who no longer sit in any game. Call inside `writing`."""
    seated = select(Seat.game_id).where(Seat.player_id == Player.id).exists()
    db.session.execute(
        delete(Player).where(Player.book_id == book_id, Player.id.in_(set(player_ids)), ~seated)
    )


def _renew_stamps(player: Player) -> None:
    sat_in = select(Seat.game_id).where(Seat.player_id == player.id)
    update_games(Game.id.in_(sat_in))

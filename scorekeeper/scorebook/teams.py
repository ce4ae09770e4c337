"""Team names. A game stores its own, and a pair is remembered by the last game that named it."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from sqlalchemy import select

from scorekeeper.errors import Illegal
from scorekeeper.scorebook import players
from scorekeeper.store.database import db
from scorekeeper.store.models import Game, Seat
from scorekeeper.text import clean_name, count, name_key, repeated_name

Pair = frozenset[int]  # Player ids.
# A game that is starting looks back over so many that have team names, since others wait for it.
LATEST_NAMED = 5_000


def remembered(
    book_id: int, among: Collection[int] | None = None, except_game: int | None = None
) -> dict[Pair, str]:
    """Find the team name of each pair that has one: every pair, or those `among` some players."""
    named = select(Game.id).where(
        Game.book_id == book_id, Game.side_names.is_not(None), ~Game.deleted
    )
    query = (
        select(Game.id, Game.side_names, Seat.side, Seat.player_id)
        .join(Seat)
        .where(Game.id != except_game, Seat.position < Game.starters, Seat.side.is_not(None))
        .order_by(Game.played_on, Game.id)
    )
    if among is not None:
        named = named.order_by(Game.played_on.desc(), Game.id.desc()).limit(LATEST_NAMED)
        query = query.where(Seat.player_id.in_(among))
    query = query.where(Game.id.in_(named.correlate(None)))
    sides: dict[tuple[int, int | None, str | None], set[int]] = defaultdict(set)
    for game_id, names, side, player in db.session.connection().execute(query):
        sides[game_id, side, dict(enumerate(names or ())).get(side or 0)].add(player)
    latest = {frozenset(pair): name for (_, _, name), pair in sides.items() if len(pair) > 1}
    return {pair: name for pair, name in latest.items() if name}


def by_players_names(book_id: int, except_game: int | None = None) -> list[tuple[list[str], str]]:
    """List each remembered team as its players' names and its own."""
    known, names = remembered(book_id, except_game=except_game), players.names(book_id)
    return [(sorted(names[player] for player in pair), team) for pair, team in known.items()]


def checked(names: Sequence[str | None], sides: int) -> list[str | None]:
    """Clean a name for each side. A blank one is None."""
    if len(names) != sides:
        raise Illegal(
            f"Give a team name, or none, for each of the {count(sides, 'side')}; "
            f"this has {len(names)}."
        )
    cleaned = [clean_name(name) if name and name.strip() else None for name in names]
    if twice := repeated_name(cleaned):
        raise Illegal(f"Two sides are called {twice}; give each its own name.")
    return cleaned


def names_of(pairs: Sequence[Pair], known: dict[Pair, str]) -> list[str | None]:
    """Look each pair up. Of two that have had the same name, only the first keeps it."""
    names = [known.get(pair) for pair in pairs]
    keys = [name and name_key(name) for name in names]
    return [name if keys.index(keys[side]) == side else None for side, name in enumerate(names)]

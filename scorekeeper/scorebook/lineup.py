"""Correct a game's players, seats and team names.

Each function takes a game opened with `changing`.
"""

from collections.abc import Sequence

from sqlalchemy import delete

from scorekeeper.errors import Illegal
from scorekeeper.games.options import Rules
from scorekeeper.scorebook import players, teams
from scorekeeper.scorebook.events import at_table
from scorekeeper.scorebook.scored import ScoredGame
from scorekeeper.store.database import db
from scorekeeper.store.models import Player, Seat
from scorekeeper.text import repeated_name


def seat(book_id: int, names: Sequence[str], already: Sequence[int] = ()) -> list[Player]:
    """Find or add the players of a table, and refuse anyone who is named twice.

    They come out of the archive, unless they are among those `already` in the game.
    """
    seated = players.find_or_add(book_id, names)
    check_different([player.name for player in seated])
    for player in seated:
        player.archived &= player.id in already
    return seated


def check_different(names: Sequence[str]) -> None:
    if name := repeated_name(names):
        raise Illegal(f"{name} has two seats; give each player their own name.")


def name_new_sides(scored: ScoredGame, names: Sequence[str | None]) -> None:
    """Give a game that has just started these team names, or with none, those remembered."""
    pairs = _pairs(scored)
    partners = [player for pair in pairs if len(pair) > 1 for player in pair]
    known = teams.remembered(scored.game.book_id, partners) if partners else {}
    usual = teams.names_of(pairs, known)
    chosen = teams.checked(names, len(pairs)) if names else usual
    # A blank in place of a remembered name is stored too, so that the name is forgotten.
    if any(chosen) or any(usual):
        _set_side_names(scored, chosen)


def rename_sides(scored: ScoredGame, names: Sequence[str | None]) -> None:
    old, new = scored.sheet.side_names, teams.checked(names, len(scored.sheet.sides))
    if new != old:
        scored.log("game", "Team names changed", {"side_names": old}, {"side_names": new})
        _set_side_names(scored, new)


def set_rules(scored: ScoredGame, rules: Rules) -> None:
    """Score the game under other rules. If those make other sides, name the sides anew."""
    at_table.check_may_change_rules()
    names, pairs = scored.setup.side_names, _pairs(scored)
    scored.set_up(scored.setup._replace(rules=rules, side_names=()))
    if _pairs(scored) != pairs:
        if scored.game.event_id:
            raise Illegal("An event’s table cannot change between partners and solo play.")
        scored.game.side_names = None
        name_new_sides(scored, ())
    elif names:
        scored.set_up(scored.setup._replace(side_names=names))


def replace_players(scored: ScoredGame, names: Sequence[str]) -> None:
    """Say who really sat in each seat, for the whole game. The hands stay with the seats."""
    game, old_ids, old_pairs = scored.game, scored.player_ids, _pairs(scored)
    if len(names) != len(old_ids):
        raise Illegal(f"Name each of this game’s {len(old_ids)} players; this has {len(names)}.")
    seated = seat(game.book_id, names, old_ids)
    new_ids, new_names = [player.id for player in seated], [player.name for player in seated]
    if new_ids == old_ids:
        return
    was = {"players": list(scored.setup.players)}
    scored.log("game", "Players changed", was, {"players": new_names})
    # All at once, since two who swap would each sit twice for a moment.
    db.session.execute(delete(Seat).where(Seat.game_id == game.id))
    db.session.add_all(
        Seat(game_id=game.id, position=n, player_id=p) for n, p in enumerate(new_ids)
    )
    db.session.flush()
    scored.player_ids = new_ids
    nicknames = [player.nickname for player in seated]
    scored.set_up(scored.setup._replace(players=new_names, nicknames=nicknames))
    _move_team_names(scored, old_pairs)
    players.forget_unseated(game.book_id, old_ids)


def reseat(scored: ScoredGame, names: Sequence[str]) -> None:
    """Work like `replace_players`, but give nobody another's first deal or bid.

    Before the first hand the deal goes with its dealer. Bids that are in are withdrawn.
    """
    old_ids, game = scored.player_ids, scored.game
    replace_players(scored, names)
    seat_of = {player: seat for seat, player in enumerate(scored.player_ids[: game.starters])}
    if any(seat_of.get(player, seat) != seat for seat, player in enumerate(old_ids)):
        game.bids = None
        if not scored.sheet.hands:
            game.first_dealer = seat_of.get(old_ids[game.first_dealer], game.first_dealer)
            scored.set_up(scored.setup._replace(first_dealer=game.first_dealer))


def _move_team_names(scored: ScoredGame, old_pairs: Sequence[teams.Pair]) -> None:
    """Let each name follow its pair. Failing that, one new in this game stays with its side."""
    old, pairs = scored.sheet.side_names, _pairs(scored)
    among = frozenset[int]().union(*old_pairs, *pairs)
    elsewhere = teams.remembered(scored.game.book_id, among, except_game=scored.game.id)
    known = elsewhere | {pair: name or "" for pair, name in zip(old_pairs, old, strict=True)}
    for was, pair, name in zip(old_pairs, pairs, old, strict=True):
        if name and was not in pairs and name != elsewhere.get(was):
            known.setdefault(pair, name)
    if (new := [name or None for name in teams.names_of(pairs, known)]) != old:
        _set_side_names(scored, new)


def _pairs(scored: ScoredGame) -> list[teams.Pair]:
    return [frozenset(scored.player_ids[p] for p in side.players) for side in scored.sheet.sides]


def _set_side_names(scored: ScoredGame, names: list[str | None]) -> None:
    scored.game.side_names = names
    scored.set_up(scored.setup._replace(side_names=names))

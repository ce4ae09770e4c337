"""Starting a game, and changing what belongs to the whole of it."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from scorekeeper.errors import Conflict
from scorekeeper.games.card_game import CardGame
from scorekeeper.games.options import Rules
from scorekeeper.games.sheet import Setup
from scorekeeper.scorebook import bulk, lineup, players
from scorekeeper.scorebook.events.tables import check_not_needed
from scorekeeper.scorebook.scored import ScoredGame, changing, find_game, load, update_games
from scorekeeper.store.database import db, writing
from scorekeeper.store.models import Game, Json, id_from, new_id
from scorekeeper.text import clean_note, name_key

GAME_OVER = "This game is over; start a rematch, or correct an entry to reopen it."


def start(
    book_id: int,
    card_game: CardGame,
    setup: Setup,
    played_on: date,
    public_id: str | None = None,
) -> ScoredGame:
    card_game.check_table(len(setup.players))
    with writing(book_id):
        seated = lineup.seat(book_id, setup.players)
        sheet = card_game.score(setup._replace(starters=len(seated), side_names=()), [])
        ids, columns = [player.id for player in seated], {"public_id": public_id or new_id()}
        bulk.add_games(book_id, [bulk.WholeGame(card_game, sheet, ids, played_on, columns)])
        scored = load(book_id, columns["public_id"])
        lineup.name_new_sides(scored, setup.side_names)
        return scored


def start_once(
    book_id: int, card_game: CardGame, setup: Setup, played_on: date, token: str
) -> ScoredGame:
    """Start one game for one form, however often it is sent.

    Going Back to mend one name, or the rules, replaces the game while nothing has been entered in
    it. Any other change starts another game, since the first may be in use at another table.
    """
    names = [name_key(name) for name in setup.players]
    with writing(book_id):
        public_id = id_from((book_id, token))
        while find_game(book_id, public_id):
            made = load(book_id, public_id, deleted_too=True)
            game, starters = made.game, made.setup.players[: made.setup.starters]
            seated = [name_key(name) for name in starters]
            if not made.written and game.bids is None and len({*seated} - {*names}) <= 1:
                db.session.delete(game)
                db.session.flush()
                again = start(book_id, card_game, setup, played_on, public_id)
                players.forget_unseated(book_id, made.player_ids)
                return again
            is_same = (seated, made.setup.rules, game.played_on) == (names, setup.rules, played_on)
            if is_same and not game.deleted and not game.finished:
                return made
            public_id = id_from((book_id, public_id))
        return start(book_id, card_game, setup, played_on, public_id)


def rematch(book_id: int, game_id: str, played_on: date, swap_partners: bool) -> str:
    """Start the next game, and give its id. Two phones that both ask get the same game."""
    with changing(book_id, game_id) as last:
        if last.game.rematch_id:
            return last.game.rematch_id
        sheet = last.sheet
        seats = _with_new_partners(sheet.seats) if swap_partners else list(sheet.seats)
        names = [sheet.names.players[player] for player in seats]
        dealer, teams = seats.index(sheet.deals[0].dealer), sheet.side_names
        # Without partners a side is a seat, so its name fits only if nobody has moved.
        has_partners = len(seats) > len(teams)
        same_sides = not swap_partners and (has_partners or seats == [*range(len(teams))])
        setup = Setup(names, last.rematch_rules, len(names), dealer, teams if same_sides else ())
        last.game.rematch_id = start(book_id, last.card_game, setup, played_on).game.public_id
        return last.game.rematch_id


def _with_new_partners(seats: Sequence[int]) -> list[int]:
    """Move some players up a seat. At a table of four, doing it again gives the third pairing."""
    staying = 1 if len(seats) <= 4 else len(seats) // 2
    return [*seats[:staying], *seats[staying + 1 :], seats[staying]]


def amend(
    scored: ScoredGame,
    *,
    options: Mapping[str, Any] | None = None,
    played_on: date | None = None,
    note: str | None = None,
    play_on: bool = False,
) -> None:
    """Change some of the rules, the date or the note of a game opened with `changing`.

    With `play_on`, the change of rules is for this game alone, and not for the next.
    """
    game = scored.game
    if options:
        _change_rules(scored, scored.setup.rules.changed(options), play_on)
    if played_on is not None and played_on != game.played_on:
        dates = [{"played_on": day.isoformat()} for day in (game.played_on, played_on)]
        scored.log("game", "Date changed", *dates)
        game.played_on = played_on
    if note is not None and (note := clean_note(note)) != game.note:
        scored.log("game", "Note changed", {"note": game.note}, {"note": note})
        game.note = note


def _change_rules(scored: ScoredGame, rules: Rules, play_on: bool) -> None:
    old, new = scored.setup.rules.model_dump(), rules.model_dump()
    if changed := [name for name in new if new[name] != old[name]]:
        usual = scored.rematch_rules.model_dump() | (
            {} if play_on else {n: new[n] for n in changed}
        )
        lineup.set_rules(scored, rules)
        scored.log("rules", "Rules changed", *({n: r[n] for n in changed} for r in (old, new)))
        scored.game.rules = new
        scored.game.before_play_on = {n: v for n, v in usual.items() if v != new[n]} or None


def share_bids(scored: ScoredGame, bids: Json | None) -> None:
    """Show the bids of the hand being played on every phone. None takes them back."""
    if scored.sheet.result:
        raise Conflict(GAME_OVER)
    if bids is not None:
        scored.card_game.bidding(bids, scored.sheet)
    scored.game.bids = bids


def set_deleted(book_id: int, game_id: str, deleted: bool) -> ScoredGame:
    with changing(book_id, game_id, deleted_too=True) as scored:
        if scored.game.deleted != deleted:
            check_not_needed(scored.game)
            scored.game.deleted = deleted
            scored.log("game", "Game deleted" if deleted else "Game brought back", None, None)
            # A board must not follow a rematch that is no longer there.
            update_games(Game.book_id == book_id, Game.rematch_id == game_id, rematch_id=None)
        return scored

"""A made-up event of each game, for the demo scorebook."""

from collections.abc import Sequence
from datetime import date
from random import Random

from scorekeeper.events.layout import Layout
from scorekeeper.games.card_game import CardGame
from scorekeeper.scorebook import entries
from scorekeeper.scorebook import scored as scored_games
from scorekeeper.scorebook.events import entrants, organising, rounds
from scorekeeper.scorebook.events.scored import load
from scorekeeper.scorebook.events.shapes import EntrantChange, NewEvent, NextRound
from scorekeeper.store.models import Json

GUESTS = ("Ida", "Jo", "Kit")
TEAMS = ("Owls", "Hawks", "Larks", "Wrens")
PRIZES = {"fee_cents": 1000, "prizes": [50, 30, 20]}


def add_event(book_id: int, game: CardGame, club: Sequence[str], day: date, random: Random) -> None:
    """Play a whole event: a cup for a game of teams, and otherwise a mixer. Call in `writing`."""
    has_teams = Layout(game, game.rules(), teams=False).team_size > 1
    wanted: Json = {"name": "Club night", "entrants": [*club, *GUESTS], "hands_per_player": 10}
    if has_teams:
        teams = [{"name": name, "players": [*club[2 * n :][:2]]} for n, name in enumerate(TEAMS)]
        wanted = {"name": "Club cup", "entrants": teams, "format": "round_robin"}
    new = NewEvent.parse({"game": game.key, **PRIZES, **wanted})
    event = organising.create(book_id, new, day, seed=random.getrandbits(31))
    event_id = event.row.public_id
    for entrant in event.entrants:
        entrants.change(book_id, event_id, entrant.position, EntrantChange(paid=True))
    for stage in [NextRound(), *[NextRound(format="knockout")] * has_teams]:
        _play_round(book_id, event_id, stage, random)
        while not load(book_id, event_id).finished:
            _play_round(book_id, event_id, NextRound(), random)


def _play_round(book_id: int, event_id: str, stage: NextRound, random: Random) -> None:
    number = rounds.draw(book_id, event_id, stage)
    for table in load(book_id, event_id).round(number).tables:
        with scored_games.changing(book_id, table.game_id) as scored:
            imagined = scored.card_game.imagine(random)
            while imagined.players != scored.setup.starters:
                imagined = scored.card_game.imagine(random)
            for entry in imagined.entries:
                if not scored.is_over:
                    entries.record(scored, entry)

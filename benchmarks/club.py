"""A club's history, and its spreadsheet."""

from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from random import Random
from typing import NamedTuple

from flask import Flask

from scorekeeper.games import GAMES
from scorekeeper.scorebook import books, bulk, demo, players
from scorekeeper.store.database import writing
from scorekeeper.web.app import create_app
from scorekeeper.web.settings import Settings

NAMES = [f"Player {n}" for n in range(1, 61)]
GAMES_A_NIGHT = 4
DIFFERENT_EVENINGS = 200
LAST_NIGHT = date(2025, 12, 31)


class Club(NamedTuple):
    app: Flask
    data: Path
    key: str


def night_of(game: int, games: int) -> date:
    return LAST_NIGHT - timedelta(days=(games - game) // GAMES_A_NIGHT)


def build(data: Path, games: int) -> Club:
    """Games of 30 hands of Sheepshead. The hands repeat; who sat down to them does not."""
    random, app = Random(1), create_app(Settings(data))
    with app.app_context(), writing():
        book = books.add("Club")
        club = players.find_or_add(book.id, NAMES)
        evenings = [
            demo.made_up(GAMES["sheepshead"], random, club, LAST_NIGHT)
            for _ in range(min(games, DIFFERENT_EVENINGS))
        ]

        def history() -> Iterator[bulk.WholeGame]:
            for n in range(games):
                evening = random.choice(evenings)
                seated = [player.id for player in random.sample(club, len(evening.player_ids))]
                yield evening._replace(player_ids=seated, played_on=night_of(n, games))

        bulk.add_games(book.id, history())
    return Club(app, data, book.score_key)


def spreadsheet_rows(rows: int) -> Iterator[tuple[date, dict[str, int]]]:
    random = Random(2)
    for n in range(rows):
        scores = [random.randint(-20, 20) for _ in range(5)]
        seated = random.sample(NAMES, 6)
        yield night_of(n, rows), dict(zip(seated, [*scores, -sum(scores)], strict=True))

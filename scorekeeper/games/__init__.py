"""The rules of each game: pure Python, with no web and no SQL."""

from scorekeeper.errors import Malformed
from scorekeeper.games.card_game import CardGame
from scorekeeper.games.sheepshead import SHEEPSHEAD
from scorekeeper.games.spades import SPADES
from scorekeeper.text import listed

GAMES = {game.key: game for game in (SPADES, SHEEPSHEAD)}


def card_game(key: str) -> CardGame:
    if key not in GAMES:
        raise Malformed(f"Choose a game that Scorekeeper knows: {listed(GAMES, 'or')}.")
    return GAMES[key]

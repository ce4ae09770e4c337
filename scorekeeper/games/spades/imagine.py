"""A randomly generated game of Spades, for the demo."""

from random import Random
from typing import Any

from scorekeeper.games.card_game import Imagined

ENOUGH_HANDS = 40


def imagine(random: Random) -> Imagined:
    return Imagined(4, {}, [*(_hand(random) for _ in range(ENOUGH_HANDS)), {"kind": "end"}])


def _hand(random: Random) -> dict[str, Any]:
    winners = random.choices(range(4), k=13)
    tricks = [winners.count(player) for player in range(4)]
    bids = [
        "nil" if random.random() < (0.8, 0.1, 0)[min(taken, 2)] else _guess(random, taken)
        for taken in tricks
    ]
    return {"kind": "hand", "bids": bids, "tricks": tricks}


def _guess(random: Random, taken: int) -> int:
    return max(taken + random.choice((-2, -1, -1, -1, 0, 0, 0, 0, 1)), 1)

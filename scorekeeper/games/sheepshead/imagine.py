"""A randomly generated evening of Sheepshead, for the demo."""

from random import Random
from typing import Any

from scorekeeper.games.card_game import Imagined

HANDS = 30  # Whole rounds, for five or for six.


def imagine(random: Random) -> Imagined:
    seated = random.choice((5, 6, 6))
    hands = [_hand(random, seated, dealer=n % seated) for n in range(HANDS)]
    rules = {"double_on_the_bump": True, "stake_cents": 10}
    return Imagined(seated, rules, [*hands, {"kind": "end"}])


def _hand(random: Random, seated: int, dealer: int) -> dict[str, Any]:
    out = [dealer] if seated == 6 else []
    one, other = random.sample([player for player in range(seated) if player not in out], 2)
    deal = {"dealer": dealer, "sitting_out": out}
    if random.random() < 0.08:
        return {"kind": "leaster", "winner": one, **deal}
    partner = None if random.random() < 0.1 else other
    points = min(max(round(random.gauss(72, 20)), 0), 120)
    return {"kind": "hand", "picker": one, "partner": partner, "card_points": points, **deal}

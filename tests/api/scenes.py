"""Real things for generated requests to act on, and one request of each kind that must work."""

import re

from scorekeeper.store.models import ID_PATTERN

FOUR = ["Ann", "Bo", "Cy", "Di"]
SPADES_HAND = {"kind": "hand", "bids": [4, 2, 4, 3], "tricks": [5, 1, 5, 2]}
SHEEPSHEAD_HAND = {"kind": "hand", "picker": 1, "partner": 2, "card_points": 70}
SHEEPSHEAD_ONLY = re.compile("picker|leaster|penalty|doubler|stake_cents")

GOOD_BODIES = {
    "POST /api/games": {"game": "spades", "players": FOUR},
    "PUT /api/games/{game_id}/bids": {"bids": [4, 2, 4, 3]},
    "POST /api/games/{game_id}/entries": SPADES_HAND,
    "PUT /api/games/{game_id}/entries/{key}": SPADES_HAND,
}


class Scenes:
    def __init__(self, server):
        self.server, self.made = server, {}

    def clear(self):
        """Start afresh after a success. A refusal changes nothing, so its scene serves again."""
        self.made.clear()

    def prepare(self, case, must_work):
        """Swap a request's made-up ids for real ones. An id that is malformed on purpose stays."""
        label, ids = case.operation.label, case.path_parameters or {}
        if must_work and label in GOOD_BODIES:
            case.body = GOOD_BODIES[label]
        if re.fullmatch(ID_PATTERN, str(ids.get("game_id"))):
            ids["game_id"] = self.game(case)
            if ids.get("key"):
                ids["key"] = "first"

    def game(self, case):
        """Start the kind of game that the body is about."""
        if SHEEPSHEAD_ONLY.search(ascii(case.body)):
            game, players, hand = "sheepshead", [*FOUR, "Ed"], SHEEPSHEAD_HAND
        else:
            game, players, hand = "spades", FOUR, SPADES_HAND
        if game not in self.made:
            self.made[game] = self.server.start_game(game, players, [{**hand, "id": "first"}])
        return self.made[game]

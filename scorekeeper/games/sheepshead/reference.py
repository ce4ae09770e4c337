"""The Sheepshead rules page. Its payouts are worked out by the rules in force."""

from math import prod
from typing import cast

from scorekeeper.games.card_game import Reference
from scorekeeper.games.sheepshead import hand
from scorekeeper.games.sheepshead.entries import Outcome
from scorekeeper.games.sheepshead.rules import SheepsheadRules
from scorekeeper.games.sheepshead.table import SMALLEST_HAND
from scorekeeper.games.sheet import Sheet
from scorekeeper.text import signed

CARDS = Reference(
    "Card points",
    ["Card", "Points"],
    [*([card, str(points)] for card, points in hand.CARD_POINTS.items()), ["9, 8, 7", "0"]],
    f"The deck holds {hand.DECK}. The picker’s side counts the bury and needs {hand.TO_WIN}. "
    "On the sheet, P is the picker, p the partner, L a leaster won and ✕ a penalty.",
)


def reference(sheet: Sheet) -> list[Reference]:
    rules = cast(SheepsheadRules, sheet.rules)
    playing = range(rules.players_per_hand or SMALLEST_HAND)
    has_partner = len(playing) > SMALLEST_HAND
    labels: dict[Outcome, str] = {"all_tricks": "All tricks"}
    labels |= {name: f"{band[0]}–{band[-1]}" for name, band in reversed(hand.bands(rules).items())}
    labels["no_tricks"] = "No tricks"
    rows = []
    for outcome, label in labels.items():
        unit = prod(factor.times for factor in hand.outcome_factors(outcome, rules))
        alone = hand.picked_shares(0, None, playing, outcome, rules)
        paired = hand.picked_shares(0, 1, playing, outcome, rules)
        shares = (
            [paired[0], paired[1], paired[2], alone[0]] if has_partner else [alone[0], alone[2]]
        )
        rows.append([label, *(signed(share * unit) for share in shares)])
    head = ["Picker", "Partner", "Others", "Alone"] if has_partner else ["Picker", "Others"]
    note = (
        "Each crack, blitz and doubler doubles these. A leaster’s winner gets "
        f"{rules.leaster_points} from each player; the loser of a moster, schwanzer or misplay "
        "pays each 1."
    )
    return [Reference("What a hand pays", ["Picker has", *head], rows, note), CARDS]

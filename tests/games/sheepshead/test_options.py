"""Every house option makes a difference."""

import pytest

from scorekeeper.games import GAMES
from scorekeeper.games.sheepshead.pots import plays_pots
from tests.games.play import BO, sheepshead
from tests.games.sheepshead.hands import POT, alone, doubler, leaster, picked

SHEEPSHEAD = GAMES["sheepshead"]

# Option: its other value, the entries, and Bo's total without and with it.
SCORES = {
    "players_per_hand": (3, [alone(74)], 4, 2),
    "double_on_the_bump": (True, [picked(60)], -2, -4),
    "schneider_win_from": (90, [picked(90)], 2, 4),
    "schneider_loss_to": (29, [picked(30)], -4, -2),
    "no_trick_unit": (4, [picked("no_tricks")], -6, -8),
    "partner_pays_no_tricks": (False, [picked("no_tricks")], -6, -9),
    "max_doubles": (1, [picked(74, doubles=3)], 16, 4),
    "doublers": ("stack", [doubler(), doubler(), picked(74)], 4, 8),
    "leaster_points": (2, [leaster(BO)], 4, 8),
    "bump_doubles_no_tricks": (False, [picked("no_tricks")], -12, -6),
    "pot_win": ("all", [POT, POT, picked(74)], 3, 6),
    "pot_loss": ("all", [POT, POT, picked(60)], -7, -10),
    "pot_with_leaster": (True, [leaster(BO)], 4, 3),
}
DEPENDS_ON = {"bump_doubles_no_tricks": {"double_on_the_bump": True}}
# Option: its other value, the entries, and whether the table plays pots without and with it.
OFFERS = {"pots": (True, [], False, True)}
ENDINGS = {"max_hands": (1, [picked(74)], None, ([BO], "hands"))}
# Option: its other value, the entries, and the cents paid without and with it.
MONEY = {"stake_cents": (25, [leaster(BO)], [], [25, 25, 25, 25])}


@pytest.mark.parametrize(
    ("name", "case", "read"),
    [
        pytest.param(name, case, read, id=name)
        for cases, read in (
            (SCORES, lambda game: game.totals[BO]),
            (ENDINGS, lambda game: game.result),
            (MONEY, lambda game: [payment.cents for payment in game.sheet.payments]),
            (OFFERS, lambda game: plays_pots(game.sheet)),
        )
        for name, case in cases.items()
    ],
)
def test_an_option_changes_the_game(name, case, read):
    value, entries, before, after = case
    assert before != after
    others = DEPENDS_ON.get(name, {})
    assert read(sheepshead(*entries, **others)) == before
    assert read(sheepshead(*entries, **others, **{name: value})) == after


def test_every_option_has_a_case():
    assert {*SCORES, *ENDINGS, *MONEY, *OFFERS} == set(SHEEPSHEAD.rules.options())


def test_the_bump_preset_changes_only_the_bump():
    differences = {
        name: preset.rules.model_dump(exclude_defaults=True)
        for name, preset in SHEEPSHEAD.presets.items()
    }
    assert differences == {"standard": {}, "bump": {"double_on_the_bump": True}}


@pytest.mark.parametrize(
    ("options", "summary"),
    [
        ({}, ["No double on the bump"]),
        (
            {"double_on_the_bump": True, "stake_cents": 25, "players_per_hand": 4},
            ["Double on the bump", "25¢ a point", "Four-handed"],
        ),
        (
            {"partner_pays_no_tricks": False, "max_doubles": 1},
            ["No double on the bump", "The picker pays a no-trick loss alone", "At most 1 double"],
        ),
    ],
)
def test_the_summary_gives_the_bump_and_whatever_differs(options, summary):
    assert SHEEPSHEAD.rules.parse(options).summary() == summary

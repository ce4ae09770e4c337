"""Pots: starting, winning, matching and sharing them."""

import pytest

from scorekeeper.errors import Illegal
from scorekeeper.games import GAMES
from tests.games.play import ANN, BO, CY, DI, ED, END, FLO, adjust, sheepshead
from tests.games.sheepshead.hands import POT, alone, doubler, leaster, penalty, picked, seating

FOUR_HANDED = {"players_per_hand": 4}


def pot(game):
    return game.sheet.counts["pot"]


def from_the_pot(game):
    return [sum(p.points for p in parts if p.label == "pot") for parts in game.last.parts]


def test_everyone_seated_pays_and_the_deal_moves_but_no_doubler_is_used():
    game = sheepshead(doubler(), POT, players=6)
    assert (game.totals, pot(game), game.dealer) == ([-1] * 6, 6, BO)
    assert (game.last.hand, game.last.out) == (1, [])
    assert (game.sheet.notice, game.sheet.facts) == ("×2 · 1 doubled hand left", ["Pot: 6"])


@pytest.mark.parametrize(
    ("players", "options", "picker", "partner"),
    [
        (5, {}, 3, 2),
        (6, {}, 4, 2),
        (7, {}, 5, 2),
        (8, {}, 5, 3),
        (7, FOUR_HANDED, 4, 3),
    ],
)
def test_the_partners_part(players, options, picker, partner):
    for had, sign, left in ((74, 1, 0), (40, -1, 2 * players)):
        game = sheepshead(POT, picked(had, CY, DI), players=players, **options)
        assert (from_the_pot(game)[CY:ED], pot(game)) == ([sign * picker, sign * partner], left)


def test_nothing_doubles_a_pot_and_a_lone_picker_has_it_all():
    game = sheepshead(POT, doubler(), alone(10, doubles=2), double_on_the_bump=True)
    assert (from_the_pot(game), pot(game)) == ([0, -5, 0, 0, 0], 10)


def test_the_oldest_pot_goes_first_and_each_is_split_on_its_own():
    entries = [POT, seating(ANN, BO, CY, DI), POT, seating(*range(5))]
    assert from_the_pot(sheepshead(*entries, picked(74))) == [0, 4, 0, 2, 0]
    assert from_the_pot(sheepshead(POT, POT, picked(74), pot_win="all")) == [0, 6, 0, 4, 0]


def test_leasters_and_penalties_leave_the_pots_alone():
    assert pot(sheepshead(POT, leaster(BO), penalty(CY))) == 5


def test_a_newcomer_pays_into_each_pot_and_a_leavers_stake_stays():
    game = sheepshead(POT, POT, seating(ANN, BO, CY, DI, FLO), late=1)
    assert (game.totals, pot(game), game.sheet.facts) == ([-2] * 6, 12, ["2 pots: 12"])


def test_at_the_end_odd_points_go_to_the_lowest_totals_and_then_by_seat():
    game = sheepshead(POT, adjust(0, 0, 0, 1, -1), seating(ED, CY, BO), END)
    assert (game.last.points, pot(game)) == ([0, 1, 2, 0, 2], 0)
    assert game.result == ([CY], "called")


def test_the_last_hand_of_a_limited_game_carries_the_share():
    game = sheepshead(POT, picked(40), max_hands=2)
    assert (game.last.points, game.last.totals) == ([3, -3, 3, -1, 3], [2, -4, 2, -2, 2])
    assert game.last.explanation[1:] == [
        "The loss matches a pot, 5: Bo −3, Di −2.",
        "Those seated share the 10 left in the pot: Ann +2, Bo +2, Cy +2, Di +2, Ed +2.",
    ]


def test_until_the_end_payments_assume_the_share():
    game = sheepshead(POT, picked(40), stake_cents=10)
    assert [side.cents for side in game.sheet.sides] == [20, -40, 20, -20, 20]
    assert game.sheet.payments == game.play(END).sheet.payments


def test_pots_cannot_multiply_without_end():
    with pytest.raises(Illegal, match="1,000 pots"):
        sheepshead(POT, *[picked(40)] * 10, pot_loss="all")


def test_the_rules_page_explains_pots_only_to_a_table_that_plays_them():
    def titles(game):
        return [table.title for table in GAMES["sheepshead"].reference(game.sheet)]

    assert ("Pots" in titles(sheepshead()), "Pots" in titles(sheepshead(POT))) == (False, True)

"""Two to six players: the sides, the tricks in a hand and the deal."""

import pytest

from scorekeeper.errors import Illegal
from scorekeeper.games import GAMES
from tests.games.play import ANN, BO, CY, DI, adjust, spades
from tests.games.spades.hands import books, hand, ours


@pytest.mark.parametrize(
    ("players", "options", "sides", "tricks"),
    [
        (2, {}, [[0], [1]], 13),
        (3, {}, [[0], [1], [2]], 17),
        (3, {"tricks_per_hand": 18}, [[0], [1], [2]], 18),
        (4, {}, [[0, 2], [1, 3]], 13),
        (4, {"partners": False}, [[0], [1], [2], [3]], 13),
        (6, {}, [[0, 3], [1, 4], [2, 5]], 17),
    ],
)
def test_the_number_of_players_decides_sides_and_tricks(players, options, sides, tricks):
    sheet = spades(players=players, **options).sheet
    assert [side.players for side in sheet.sides] == sides
    assert (sheet.rules.tricks_per_hand, sheet.rules.partners) == (tricks, len(sides) < players)


@pytest.mark.parametrize(
    ("players", "options", "entry", "points"),
    [
        (2, {}, hand([6, 6], [8, 5]), [62, -60]),
        (3, {}, hand([5, "nil", 9], [9, 0, 8]), [54, 100, -90]),
        (3, {"tricks_per_hand": 18}, hand([6, 6, 5], [6, 6, 6]), [60, 60, 51]),
        (4, {"partners": False}, hand([3, 3, 3, 3], [5, 3, 1, 4]), [32, 30, -30, 31]),
        (6, {}, hand([3, 2, 4, 3, 2, 3], [1, 3, 3, 5, 2, 3]), [60, 41, -70]),
        (6, {"bidding": "side"}, books([6, 4, 7], [6, 5, 6]), [60, 41, -70]),
        (3, {"all_bid_made": 400}, hand([17, 1, 1], [17, 0, 0]), [400, -10, -10]),
        (3, {"all_bid_made": 400, "boston_bonus": 9}, hand([13, 2, 2], [13, 2, 2]), [130, 20, 20]),
    ],
)
def test_a_hand_is_scored_at_every_size_of_table(players, options, entry, points):
    assert spades(entry, players=players, **options).totals == points


@pytest.mark.parametrize("players", [0, 1, 5, 7])
def test_other_numbers_of_players_are_refused(players):
    with pytest.raises(Illegal, match=f"2, 3, 4 or 6 players; this game has {players}"):
        GAMES["spades"].check_table(players)


@pytest.mark.parametrize(
    ("players", "partners", "words"),
    [(2, True, "play solo"), (3, True, "play solo"), (6, False, "three pairs")],
)
def test_partners_must_suit_the_table(players, partners, words):
    with pytest.raises(Illegal, match=words):
        spades(players=players, partners=partners)


def test_the_deal_moves_clockwise_from_the_first_dealer():
    game = spades(first_dealer=CY)
    assert [deal.dealer for deal in game.sheet.deals] == [CY, DI, ANN, BO]
    assert [game.play(ours(6, 6)).dealer for _ in range(4)] == [DI, ANN, BO, CY]


def test_an_adjustment_leaves_the_deal_where_it_is():
    assert spades(ours(6, 6), adjust(-30, 0)).dealer == BO


def test_the_deal_goes_on_from_a_hand_that_names_its_dealer():
    assert spades(ours(6, 6, dealer=CY)).dealer == DI


def test_the_first_dealer_must_have_a_seat():
    with pytest.raises(Illegal, match="first dealer"):
        spades(first_dealer=4)

"""Bags from hand to hand, their penalty, and adjustments to them."""

import pytest

from scorekeeper.errors import Illegal
from tests.games.play import adjust, spades
from tests.games.spades.hands import NIL, hand, ours


@pytest.mark.parametrize(
    ("held", "more", "options", "points", "left"),
    [
        (7, 2, {}, 22, 9),
        (8, 2, {}, -78, 0),
        (9, 3, {}, -77, 2),
        (9, 11, {}, -169, 0),
        (9, 3, {"bags_carry_over": False}, -77, 0),
        (9, 11, {"bags_carry_over": False}, -69, 0),
        (9, 3, {"bag_limit": None}, 23, 12),
        (9, 3, {"bag_penalty": None}, 23, 2),
        (9, 3, {"bag_penalty": 110}, -87, 2),
        (9, 3, {"bag_value": 0}, -80, 2),
        (9, 3, {"bag_value": -1}, -83, 2),
        (4, 7, {"preset": "short"}, -73, 1),
    ],
)
def test_bags_over_a_bid_of_two_add_to_those_held(held, more, options, points, left):
    game = spades(adjust(0, 0, bags=[held, 0]), ours(2, 2 + more), **options)
    assert (game.last.points[0], game.bags[0]) == (points, left)


def test_bags_add_up_across_hands_and_outlast_a_set():
    game = spades(ours(4, 8), ours(7, 6), ours(4, 9), ours(5, 6))
    assert [line.points[0] for line in game.sheet.lines] == [44, -70, 45, -49]
    assert game.bags == [0, 0]


def test_bags_are_not_read_off_the_last_digit():
    game = spades(ours(9, 8), ours(4, 7))
    assert (game.totals[0], game.bags[0]) == (-47, 3)
    assert game.play(ours(4, 7)).totals[0] == -4


def test_a_failed_nil_can_bring_the_penalty_to_a_side_that_is_set():
    game = spades(adjust(0, 0, bags=[9, 0]), hand([NIL, 4, 4, 5], [1, 4, 3, 5]))
    assert (game.totals, game.bags) == ([-239, 90], [0, 0])


def test_a_game_on_paper_is_carried_over_with_its_bags():
    game = spades(adjust(243, -47, bags=[3, 3], note="from paper"))
    assert (game.totals, game.bags, game.sheet.hands) == ([243, -47], [3, 3], 0)


def test_an_adjustments_bags_can_bring_the_penalty():
    game = spades(ours(4, 9), adjust(0, 0, bags=[6, 0]))
    assert (game.last.points, game.bags) == ([-100, 0], [1, 0])
    assert game.last.explanation == ["Ann & Cy: Adjustment: 0. Tenth bag: −100. Total −100."]


def test_an_adjustment_takes_away_no_more_bags_than_are_held():
    game = spades(ours(4, 6))
    with pytest.raises(Illegal, match="at most 2 bags from Ann & Cy"):
        game.play(adjust(0, 0, bags=[-3, 0]))
    assert game.play(adjust(0, 0, bags=[-2, 0])).bags == [0, 0]


def test_a_correction_above_an_adjustment_never_leaves_negative_bags():
    game = spades(ours(4, 6), adjust(0, 0, bags=[-2, 0]))
    assert game.correct(0, ours(6, 6)).bags == [0, 0]


def test_a_correction_moves_the_penalty_to_a_later_hand():
    game = spades(ours(3, 9), ours(4, 8), ours(5, 7))
    assert [line.points[0] for line in game.sheet.lines] == [36, -56, 52]
    game.correct(0, ours(4, 9))
    assert [line.points[0] for line in game.sheet.lines] == [45, 44, -48]

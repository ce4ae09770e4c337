"""Nil, blind nil, and what becomes of a failed nil's tricks."""

import pytest

from tests.games.play import ANN, CY, spades
from tests.games.spades.hands import BLIND_NIL, NIL, hand


def scored(bids, tricks, **options):
    """The points and bags of Ann and Cy."""
    entry = hand([bids[0], 2, bids[1], 2], [tricks[0], 13 - sum(tricks), tricks[1], 0])
    game = spades(entry, **options)
    return game.totals[0], game.bags[0]


@pytest.mark.parametrize(
    ("bids", "tricks", "expected"),
    [
        ((NIL, 4), (0, 4), (140, 0)),
        ((0, 4), (0, 4), (140, 0)),
        ((4, NIL), (6, 0), (142, 2)),
        ((NIL, 4), (0, 3), (60, 0)),
        ((NIL, 4), (1, 4), (-59, 1)),
        ((BLIND_NIL, 4), (0, 4), (240, 0)),
        ((BLIND_NIL, 4), (1, 4), (-159, 1)),
    ],
)
def test_a_nil_scores_apart_from_the_partners_bid(bids, tricks, expected):
    assert scored(bids, tricks) == expected


@pytest.mark.parametrize(
    ("rule", "tricks", "expected"),
    [
        ("bags", (2, 3), (-138, 2)),
        ("help", (2, 3), (-59, 1)),
        ("ignored", (2, 3), (-140, 0)),
        ("bags", (2, 5), (-57, 3)),
        ("help", (2, 5), (-57, 3)),
        ("ignored", (2, 5), (-59, 1)),
        ("help", (1, 2), (-140, 0)),
    ],
)
def test_a_failed_nils_tricks_beside_a_bid_of_four(rule, tricks, expected):
    assert scored((NIL, 4), tricks, failed_nil_tricks=rule) == expected


@pytest.mark.parametrize(
    ("options", "tricks", "expected"),
    [
        ({}, (0, 0), (300, 0)),
        ({}, (0, 2), (-98, 2)),
        ({}, (1, 2), (-297, 3)),
        ({"failed_nil_tricks": "help"}, (2, 0), (102, 2)),
        ({"failed_nil_tricks": "ignored"}, (2, 0), (100, 0)),
        ({"double_nil": "together"}, (0, 0), (300, 0)),
        ({"double_nil": "together"}, (2, 0), (-300, 0)),
        ({"double_nil": "together", "failed_nil_tricks": "help"}, (1, 2), (-300, 0)),
    ],
)
def test_a_nil_beside_a_blind_nil(options, tricks, expected):
    assert scored((NIL, BLIND_NIL), tricks, **options) == expected


def test_together_leaves_a_single_nil_its_bags():
    assert scored((NIL, 4), (1, 5), double_nil="together") == (-58, 2)


def test_a_failed_nils_bags_are_worth_the_bag_value():
    assert scored((NIL, 4), (2, 4), bag_value=-1) == (-62, 2)


def test_a_failed_nil_is_not_a_set():
    assert spades(hand([NIL, 4, NIL, 4], [1, 6, 1, 5]), sets_to_lose=1).result is None


def test_a_side_with_a_nil_may_bid_under_the_board():
    assert scored((NIL, 1), (0, 1), min_side_bid=4) == (110, 0)


def test_only_the_nil_bidders_own_tricks_are_needed():
    game = spades(hand([3, NIL, 4, 5], [None, 0, None, None], side_tricks=[8, 5]))
    assert game.totals == [71, 150]


def test_a_solo_nils_tricks_are_those_of_its_side():
    game = spades({"kind": "hand", "bids": [NIL, 9], "side_tricks": [2, 11]}, players=2)
    assert (game.totals, game.bags) == ([-98, 92], [2, 2])


def test_a_nil_is_credited_to_its_bidder_alone():
    game = spades(hand([NIL, 4, NIL, 4], [0, 6, 1, 6]))
    assert (game.events("nils_made"), game.events("nils_failed")) == ([[ANN]], [[CY]])

"""What the table is told about the hand to come, and about playing on."""

import pytest

from scorekeeper.errors import Illegal, Malformed
from scorekeeper.games import GAMES
from scorekeeper.games.spades.outlook import may_bid_blind
from tests.games.play import END, adjust, spades, totals
from tests.games.spades.hands import BLIND_NIL, NIL, ours, unbid

SPADES = GAMES["spades"]


@pytest.mark.parametrize(
    ("bids", "sides", "remark"),
    [
        ([3, 2, 4, 2], ["Bid 7 (3 + 4)", "Bid 4 (2 + 2)"], "2 tricks unclaimed"),
        ([NIL, 4, 5, 4], ["Bid 5 + nil", "Bid 8 (4 + 4)"], "Every trick is claimed"),
        ([0, 7, BLIND_NIL, 7], ["Bid nil + blind nil", "Bid 14 (7 + 7)"], "Overbid by 1"),
    ],
)
def test_bids_are_summed_up_before_the_hand_is_played(bids, sides, remark):
    assert SPADES.bidding({"bids": bids}, spades().sheet) == (sides, remark)


def test_side_bids_are_summed_up_too():
    sheet = spades(unbid(7, 6), preset="books").sheet
    bidding = SPADES.bidding({"side_bids": [7, 5], "blind": [True, False]}, sheet)
    assert bidding == (["Bid 7 blind", "Bid 5"], "1 trick unclaimed")


@pytest.mark.parametrize(
    ("raw", "options", "kind", "words"),
    [
        ({"bids": [1, 4, 1, 4]}, {"min_side_bid": 4}, Illegal, "board is 4"),
        ({}, {"preset": "books"}, Illegal, "no bids to save"),
        ({"tricks": [4, 3, 3, 3]}, {}, Malformed, "“tricks” is not a field"),
    ],
)
def test_bids_are_checked_before_the_hand_is_played(raw, options, kind, words):
    with pytest.raises(kind, match=words):
        SPADES.bidding(raw, spades(**options).sheet)


@pytest.mark.parametrize(("lead", "offered"), [(99, [False, False]), (100, [False, True])])
def test_a_blind_bid_is_offered_to_a_side_far_enough_behind(lead, offered):
    assert may_bid_blind(spades(adjust(lead, 0), blind_behind=100).sheet) == offered


@pytest.mark.parametrize(
    ("points", "options", "needs"),
    [
        ((418, -50), {}, ["82 to win", "550 to win"]),
        ((500, 500), {}, ["Needs the lead", "Needs the lead"]),
        ((418, -50), {"target": None}, ["", ""]),
        ((500, -50), {}, ["", ""]),
    ],
)
def test_a_side_is_told_what_it_needs(points, options, needs):
    assert [side.needs for side in spades(adjust(*points), **options).sheet.sides] == needs


@pytest.mark.parametrize(
    ("entry", "options", "warning"),
    [
        (ours(2, 8), {}, ""),
        (ours(2, 9), {}, "3 bags from −100"),
        (ours(2, 6), {"preset": "short"}, "1 bag from −50"),
        (ours(2, 11), {"bag_penalty": None}, ""),
        (ours(2, 11), {"bag_limit": None}, ""),
        (ours(7, 6), {"sets_to_lose": 2}, "One more set loses"),
        (ours(7, 6), {"sets_to_lose": 3}, ""),
    ],
)
def test_a_side_is_warned_near_a_penalty(entry, options, warning):
    assert [side.warning for side in spades(entry, **options).sheet.sides] == [warning, ""]


@pytest.mark.parametrize(
    ("entries", "options", "words"),
    [
        ([adjust(500, 0)], {}, "Play on to 750"),
        ([adjust(0, 760)], {}, "Play on to 1000"),
        ([ours(8, 8)], {"max_hands": 1}, "Play 4 more hands"),
        ([ours(8, 8)], {"max_hands": 1, "target": 80}, "Play on to 250"),
    ],
)
def test_playing_on_reopens_a_won_game(entries, options, words):
    game = spades(*entries, **options)
    offer, change = SPADES.play_on(game.sheet)
    assert (offer, game.change_rules(**change).result) == (words, None)


@pytest.mark.parametrize(
    "entry", [ours(6, 6), END, totals(510, 0), adjust(-200, 0), adjust(100_000, 0)]
)
def test_playing_on_is_offered_only_where_a_higher_limit_would_work(entry):
    assert SPADES.play_on(spades(entry, floor=-200).sheet) is None

"""Hands that cannot have happened, and the sentence that each one gets."""

import pytest

from scorekeeper.errors import Illegal, Malformed
from scorekeeper.games.scorer import Impossible
from tests.games.play import adjust, spades, totals
from tests.games.spades.hands import BLIND_NIL, NIL, books, hand, ours, unbid

BIDS, TRICKS = [3, 3, 3, 3], [4, 3, 3, 3]
BY_SIDE = {"bidding": "side"}


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        (hand(BIDS, [4, 4, 3, 3]), "These tricks add up to 14; a hand has 13"),
        (hand(BIDS, None, side_tricks=[6, 6]), "add up to 12; a hand has 13"),
        (hand(BIDS, None), "tricks of every player, or of every side"),
        (hand(BIDS, [7, 3, 3, None]), "tricks of every player, or of every side"),
        (hand(BIDS, [7, 3, 3]), "tricks for each of the 4 players; this has 3"),
        (hand(BIDS, None, side_tricks=[13]), "tricks for each of the 2 sides; this has 1"),
        (hand([3, 3, 3], TRICKS), "a bid for each of the 4 players; this has 3"),
        (unbid(7, 6), "a bid for each of the 4 players; this has 0"),
        (hand([3, 14, 3, 3], TRICKS), "Bo bid 14; a bid is from 1 to 13"),
        (hand([3, NIL, 3, 3], None, side_tricks=[7, 6]), "say how many tricks Bo took"),
        (hand(BIDS, TRICKS, side_tricks=[6, 7]), "Ann & Cy took 6 tricks, but .* add up to 7"),
        (hand(BIDS, TRICKS, side_tricks=[8, 5]), "Ann & Cy took 8 tricks, but .* add up to 7"),
        (hand(BIDS, [None, 7, None, None], side_tricks=[7, 6]), "Bo & Di took 6 tricks, but"),
        (books([6, 6], [7, 6]), "a bid for each player"),
        (hand(BIDS, TRICKS, blind=[True, False]), "no blind side bids; .* Ann & Cy"),
        (hand(BIDS, TRICKS, blind=[False]), "“blind” for each of the 2 sides"),
        (hand(BIDS, TRICKS, dealer=4), "dealer must be one of the 4 players"),
        (adjust(10), "points for each of the 2 sides; this has 1"),
        (adjust(0, 0, bags=[1, 1, 1]), "bags for each of the 2 sides; this has 3"),
        (totals(1, 2, 3), "points for each of the 2 sides; this has 3"),
    ],
)
def test_an_impossible_entry_is_refused(entry, words):
    with pytest.raises(Illegal, match=words):
        spades(entry)


@pytest.mark.parametrize(
    ("options", "entry", "words"),
    [
        ({"nil": None}, hand([3, NIL, 3, 3], TRICKS), "no nil; change the bid of Bo"),
        ({"nil": None}, hand([3, 0, 3, 3], TRICKS), "no nil"),
        ({"blind_nil": None}, hand([3, 3, BLIND_NIL, 3], TRICKS), "no blind nil; .* Cy"),
        ({"min_side_bid": 4}, ours(3, 5), "Ann & Cy bid 3; board is 4"),
        ({"blind_side_bid_min": 6}, ours(5, 5, blind=[True, False]), "blind bid is 6 or more"),
        ({"first_hand_bids_itself": True}, hand(BIDS, TRICKS), "first hand bids itself"),
        ({"tricks_per_hand": 12}, hand(BIDS, TRICKS), "a hand has 12"),
        (BY_SIDE, hand(BIDS, TRICKS), "one bid for each side"),
        (BY_SIDE, books([0, 6], [7, 6]), "Ann & Cy bid 0; a bid is from 1 to 13"),
        (BY_SIDE, books([6, 14], [7, 6]), "Bo & Di bid 14"),
        (BY_SIDE, books([6], [7, 6]), "a bid for each of the 2 sides"),
    ],
)
def test_a_hand_against_the_house_rules_is_refused(options, entry, words):
    with pytest.raises(Illegal, match=words):
        spades(entry, **options)


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        (hand(BIDS, [-1, 8, 3, 3]), "“tricks” should be greater than or equal to 0"),
        (hand(BIDS, None, side_tricks=[14, -1]), "“side_tricks” should be greater"),
        (hand(BIDS, [4.0, 3, 3, 3]), "“tricks” should be a valid integer"),
        *(
            (hand([bid, 3, 3, 3], TRICKS), "A bid is a number of tricks")
            for bid in (-1, 100, True, None, "3", 3.0)
        ),
        (books([NIL, 6], [7, 6]), "“side_bids” should be a valid integer"),
        (hand(BIDS, TRICKS, picker=1), "“picker” is not a field"),
        ({"kind": "adjustment"}, "“points” is missing"),
        (adjust(0, 0, note="x" * 201), "A note can have 200 characters"),
        (adjust(10**9 + 1, 0), "“points” should be less than"),
        (
            {"kind": "leaster", "winner": 1},
            "“kind” is hand, adjustment, seating, time, tot",
        ),
    ],
)
def test_an_entry_of_the_wrong_shape_is_refused(entry, words):
    with pytest.raises(Malformed, match=words):
        spades(entry)


def test_a_bid_of_exactly_the_board_is_accepted():
    assert spades(ours(4, 4), min_side_bid=4).totals[0] == 40


def test_only_the_first_hand_bids_itself():
    game = spades(adjust(0, 0), unbid(7, 6), first_hand_bids_itself=True)
    with pytest.raises(Illegal, match="Give a bid"):
        game.play(unbid(7, 6))


def test_a_change_of_rules_names_the_hand_it_makes_impossible():
    game = spades(ours(6, 6), adjust(0, 0), ours(3, 3))
    with pytest.raises(Impossible, match="board is 4") as refusal:
        game.change_rules(min_side_bid=4)
    assert (refusal.value.index, refusal.value.title) == (2, "Hand 2")

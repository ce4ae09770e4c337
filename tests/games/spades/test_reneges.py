"""Reneges in their three forms, and hands thrown in."""

import pytest

from scorekeeper.errors import Illegal
from tests.games.play import ANN, CY, spades
from tests.games.spades.hands import NIL, books, hand, ours, unbid


def thrown_in(bids, renege=0):
    return {"kind": "hand", "bids": bids, "renege": renege}


@pytest.mark.parametrize(
    ("penalty", "bid", "took", "points", "bags"),
    [
        ("books_moved", 7, 9, [-70, 43], [0, 3]),
        ("books_moved", 5, 9, [51, 43], [1, 3]),
        ("books_moved", 2, 2, [-20, 112], [0, 2]),
        ("books_lost", 7, 9, [-70, 40], [0, 0]),
        ("set", 2, 9, [-20, 40], [0, 0]),
    ],
)
def test_the_penalty_changes_the_tricks_that_count(penalty, bid, took, points, bags):
    game = spades(ours(bid, took, renege=0), renege_penalty=penalty)
    assert (game.last.points, game.bags) == (points, bags)


def test_the_books_can_save_the_other_sides_contract():
    assert spades(books([4, 8], [8, 5], renege=0), bidding="side").last.points == [41, 80]


def test_with_three_sides_nobody_gains_the_books():
    game = spades(hand([5, 5, 5], [7, 5, 5], renege=0), players=3)
    assert game.last.points == [-50, 50, 50]


def test_a_nil_bidders_own_tricks_neither_go_nor_come():
    game = spades(hand([NIL, NIL, 3, 6], [2, 0, 4, 7], renege=0))
    assert (game.last.points, game.bags) == ([-128, 164], [2, 4])


def test_nobody_has_a_boston_in_a_hand_with_a_renege():
    for offender in (0, 1):
        game = spades(ours(6, 13, renege=offender), boston_wins=True, boston_bonus=100)
        assert (game.result, game.events("bostons")) == (None, [])


def test_a_renege_counts_in_a_hand_that_bids_itself():
    game = spades(unbid(8, 5) | {"renege": 0}, first_hand_bids_itself=True)
    assert game.last.points == [50, 80]


def test_in_a_hand_thrown_in_the_offender_loses_all_and_the_others_make_theirs():
    game = spades(thrown_in([NIL, NIL, 4, 5]), sets_to_lose=2)
    assert (game.last.points, game.bags) == ([-140, 150], [0, 0])
    assert game.last.marks == ["4+N/–R", "5+N/–"]
    assert game.sheet.sides[0].warning == "One more set loses"
    assert (game.events("reneges"), game.events("nils")) == ([[ANN, CY]], [])


def test_the_sheet_says_what_the_renege_did():
    line = spades(ours(7, 9, renege=0)).last
    assert line.marks == ["7/9R", "4/4"]
    assert line.explanation == [
        "Ann & Cy: Reneged: 3 books lost. Bid 7, counted 6: set, −70. Total −70.",
        "Bo & Di: 3 books from the renege. Bid 4, counted 7: 40 + 3 bags. Total 43.",
    ]
    assert line.description.endswith("Tricks: Ann & Cy 9, Bo & Di 4. Ann & Cy reneged")


def test_the_last_renege_allowed_is_warned_of_and_the_next_loses():
    game = spades(ours(4, 9, renege=0), reneges_to_lose=2)
    assert game.sheet.sides[0].warning == "One more renege loses"
    assert game.play(ours(6, 11, renege=0)).result == ([1], "reneges")
    assert game.sheet.ending == "A side reneged too often"


@pytest.mark.parametrize(
    ("entry", "options", "sentence"),
    [
        (ours(6, 6, renege=2), {}, "one of this game’s 2"),
        (hand([3, 3, 3, 3], [3, 3, 3, 3], renege=0), {}, "add up to 12"),
        (thrown_in(None), {"first_hand_bids_itself": True}, "cannot be thrown in"),
    ],
)
def test_a_renege_that_cannot_be_is_refused(entry, options, sentence):
    with pytest.raises(Illegal, match=sentence):
        spades(entry, **options)

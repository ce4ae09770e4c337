"""What a side's numeric bid scores."""

import pytest

from tests.games.play import ANN, BO, CY, DI, spades
from tests.games.spades.hands import books, hand, ours, unbid

BLIND = {"blind": [True, False]}


@pytest.mark.parametrize(
    ("bid", "took", "points", "bags"),
    [(7, 7, 70, 0), (8, 10, 82, 2), (7, 6, -70, 0), (2, 0, -20, 0), (13, 13, 130, 0)],
)
def test_a_contract_wins_or_loses_ten_a_trick(bid, took, points, bags):
    game = spades(ours(bid, took))
    assert (game.totals[0], game.bags[0]) == (points, bags)


def test_only_the_sides_total_has_to_be_made():
    assert spades(hand([6, 3, 1, 3], [0, 3, 7, 3])).totals == [70, 60]


def test_a_contract_above_the_tricks_in_a_hand_is_accepted_and_set():
    assert spades(ours(14, 13)).totals[0] == -140


def test_both_sides_can_be_set():
    assert spades(hand([4, 4, 4, 3], [4, 3, 3, 3])).totals == [-80, -70]


@pytest.mark.parametrize(
    "tricks",
    [
        {"tricks": [5, 1, 5, 2]},
        {"side_tricks": [10, 3]},
        {"side_tricks": [10, 3], "tricks": [5, 1, 5, 2]},
        {"side_tricks": [10, 3], "tricks": [None, 3, None, None]},
    ],
)
def test_tricks_are_given_by_player_or_by_side(tricks):
    assert spades({"kind": "hand", "bids": [4, 2, 4, 3], **tricks}).totals == [82, -50]


@pytest.mark.parametrize(("rule", "points"), [("bid", -70), ("short", -20), ("none", 0)])
def test_a_set_costs_what_the_table_agreed(rule, points):
    assert spades(ours(7, 5), set_penalty=rule).totals[0] == points


@pytest.mark.parametrize(
    ("bid", "took", "points"),
    [
        (9, 10, 91),
        (9, 8, -90),
        (10, 10, 200),
        (10, 12, 202),
        (12, 12, 200),
        (10, 9, -150),
        (12, 13, 201),
        (13, 13, 450),
        (13, 12, -300),
        (14, 13, -150),
    ],
)
def test_big_bids_score_flat_values(bid, took, points):
    flat = {"ten_bid_made": 200, "ten_bid_set": 150, "all_bid_made": 450, "all_bid_set": 300}
    assert spades(ours(bid, took), **flat).totals[0] == points


@pytest.mark.parametrize(
    ("options", "took", "points"),
    [
        ({"ten_bid_made": 200}, 13, 200),
        ({"ten_bid_made": 200}, 12, -130),
        ({"ten_bid_set": 200}, 13, 130),
        ({"ten_bid_set": 200, "set_penalty": "none"}, 12, -200),
        ({"ten_bid_set": 0}, 12, 0),
        ({"all_bid_made": 400, "ten_bid_set": 200}, 12, -200),
    ],
)
def test_each_flat_value_stands_alone(options, took, points):
    assert spades(ours(13, took), **options).totals[0] == points


@pytest.mark.parametrize(("bid", "took", "points"), [(6, 13, 167), (6, 12, 66), (14, 13, -40)])
def test_the_boston_bonus_needs_every_trick_whatever_the_bid(bid, took, points):
    assert spades(ours(bid, took), boston_bonus=100).totals[0] == points


@pytest.mark.parametrize(
    ("bid", "took", "options", "points"),
    [
        (6, 6, {}, 120),
        (6, 8, {}, 122),
        (6, 5, {}, -60),
        (6, 5, {"blind_set_doubled": True}, -120),
        (6, 4, {"blind_set_doubled": True, "set_penalty": "short"}, -40),
        (10, 10, {"ten_bid_made": 200}, 400),
    ],
)
def test_a_blind_side_bid_doubles_the_contract_but_not_the_bags(bid, took, options, points):
    assert spades(ours(bid, took, **BLIND), blind_side_bid_min=6, **options).totals[0] == points


def test_a_blind_bid_stands_even_if_the_side_was_not_behind():
    game = spades(ours(6, 6, **BLIND), blind_side_bid_min=6, blind_behind=100)
    assert game.totals == [120, 70]


def test_a_first_hand_that_bids_itself_scores_ten_a_trick_without_bags_or_sets():
    game = spades(unbid(13, 0), first_hand_bids_itself=True, sets_to_lose=1)
    assert (game.totals, game.bags, game.result) == ([130, 0], [0, 0], None)


def test_a_game_of_books_from_start_to_finish():
    game = spades(
        unbid(5, 8),
        books([4, 10], [3, 10]),
        books([6, 4], [8, 5], **BLIND),
        books([5, 4], [7, 6]),
        preset="books",
    )
    running = [list(line.totals) for line in game.sheet.lines]
    assert running == [[50, 80], [10, 280], [130, 320], [180, 360]]
    assert game.result == ([1], "target")


def test_a_hand_tells_the_statistics_who_made_and_who_was_set():
    game = spades(ours(8, 13))
    assert game.events("contracts_made") == game.events("bostons") == [[ANN, CY]]
    assert game.events("sets") == [[BO, DI]]
    assert [event.amount for event in game.last.events if event.name == "bags"] == [5, 0]

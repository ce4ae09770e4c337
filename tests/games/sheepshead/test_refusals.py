"""Entries that cannot have happened, and the sentence that each one gets."""

import pytest

from scorekeeper.errors import Illegal, Malformed
from scorekeeper.games import GAMES
from tests.games.play import ANN, BO, CY, DI, ED, FLO, adjust, sheepshead
from tests.games.sheepshead.hands import alone, doubler, leaster, penalty, picked, seating

SHEEPSHEAD = GAMES["sheepshead"]


@pytest.mark.parametrize(
    ("players", "outcome", "points", "band"),
    [
        (5, "win", 60, "61 to 90"),
        (5, "win", 91, "61 to 90"),
        (5, "loss", 61, "31 to 60"),
        (5, "loss", 30, "31 to 60"),
        (5, "schneider_win", 90, "91 to 120"),
        (5, "schneider_loss", 31, "0 to 30"),
        (5, "all_tricks", 119, "120"),
        (5, "no_tricks", 23, "0 to 22"),
        (3, "no_tricks", 23, "0 to 22"),
        (4, "no_tricks", 45, "0 to 44"),
    ],
)
def test_points_that_contradict_the_outcome_are_refused(players, outcome, points, band):
    with pytest.raises(Illegal, match=f"has {band} card points, not {points}"):
        sheepshead(alone(outcome, card_points=points), players=players)


@pytest.mark.parametrize(
    ("players", "entry", "words"),
    [
        (5, picked(None), "card points, or the outcome"),
        (5, picked(74, BO, BO), "picker cannot be the partner"),
        (3, picked(74, BO, CY), "Three-handed has no partner"),
        (6, picked(74, ANN, CY), "Ann is not in this hand, so cannot be the picker"),
        (6, picked(74, BO, ANN), "Ann is not in this hand, so cannot be the partner"),
        (6, leaster(ANN), "Ann is not in this hand, so cannot be the winner"),
        (6, penalty(ED, sitting_out=[ED]), "Ed is not in this hand, so cannot be the loser"),
        (5, picked(74, 5), "picker must be one of this game’s 5 players"),
        (5, picked(74, dealer=5), "dealer must be one of this game’s 5 players"),
        (5, picked(74, sitting_out=[ANN]), "exactly 0 must sit out; this hand names 1"),
        (6, picked(74, sitting_out=[]), "exactly 1 must sit out; this hand names 0"),
        (6, picked(74, sitting_out=[ANN, ED]), "exactly 1 must sit out; this hand names 2"),
        (6, picked(74, sitting_out=[ANN, ANN]), "Ann is named twice"),
        (7, picked(74, sitting_out=[ANN, ANN]), "Ann is named twice"),
        (5, seating(ANN, BO), "A hand takes 3 players"),
        (5, seating(ANN, BO, CY, BO), "Bo has two seats"),
        (5, seating(ANN, BO, 5), "one of this game’s 5 players"),
        (5, adjust(1, -1), "each of the 5 sides; this has 2"),
    ],
)
def test_an_impossible_entry_is_refused(players, entry, words):
    with pytest.raises(Illegal, match=words):
        sheepshead(entry, players=players)


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        (picked(74, FLO), "Flo is not in this hand"),
        (picked(74, dealer=FLO), "Flo has no seat"),
        (picked(74, sitting_out=[FLO]), "Flo has no seat"),
    ],
)
def test_someone_who_has_left_can_have_no_part_in_a_hand(entry, words):
    with pytest.raises(Illegal, match=words):
        sheepshead(seating(ANN, BO, CY, DI, ED), entry, players=6)


def test_a_stored_hand_cannot_sit_out_a_stranger():
    entry = SHEEPSHEAD.parse_entry(picked(74, sitting_out=[9]))
    with pytest.raises(Illegal, match="one of this game’s 5 players"):
        SHEEPSHEAD.score(sheepshead().setup, [entry])


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        (picked(121), "“card_points” should be less than or equal to 120"),
        (picked(-1), "“card_points” should be greater than or equal to 0"),
        (picked("draw"), "“outcome” should be 'all_tricks'"),
        (picked(74, doubles=11), "“doubles” should be less than or equal to 10"),
        (picked(74, doubles=-1), "“doubles” should be greater"),
        (picked(74, -1), "“picker” should be greater"),
        (picked(74, True), "“picker” should be a valid integer"),
        ({"kind": "hand", "card_points": 74}, "“picker” is missing"),
        ({"kind": "leaster"}, "“winner” is missing"),
        (penalty(BO, "sulking"), "“reason” should be 'moster'"),
        (doubler(0), "“hands” should be greater than or equal to 1"),
        (doubler(101), "“hands” should be less than or equal to 100"),
        (adjust(0, 0, 0, 0, 0, bags=[1]), "“bags” is not a field"),
    ],
)
def test_an_entry_of_the_wrong_shape_is_refused(entry, words):
    with pytest.raises(Malformed, match=words):
        sheepshead(entry)


@pytest.mark.parametrize("players", [2, 25])
def test_a_table_too_small_or_too_large_is_refused(players):
    with pytest.raises(Illegal, match=f"3 to 24 players; this game has {players}"):
        SHEEPSHEAD.check_table(players)


def test_a_fixed_size_of_hand_needs_that_many_seated():
    with pytest.raises(Illegal, match="A hand takes 5 players"):
        sheepshead(players=4, players_per_hand=5)
    with pytest.raises(Illegal, match="A hand takes 5 players"):
        sheepshead(seating(ANN, BO, CY, DI), players_per_hand=5)


def test_there_are_no_bids_to_save():
    with pytest.raises(Illegal, match="no bids"):
        SHEEPSHEAD.bidding({"bids": [1]}, sheepshead().sheet)

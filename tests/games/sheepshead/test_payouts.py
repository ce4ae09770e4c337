"""What picked hands, leasters and penalties pay."""

import pytest

from tests.games.play import ANN, BO, CY, DI, sheepshead
from tests.games.sheepshead.hands import TIED, alone, leaster, penalty, picked

# Outcome, picker, partner, each opponent, picker alone.
FIVE_HANDED = [
    ("all_tricks", 6, 3, -3, 12),
    ("schneider_win", 4, 2, -2, 8),
    ("win", 2, 1, -1, 4),
    ("loss", -2, -1, 1, -4),
    ("schneider_loss", -4, -2, 2, -8),
    ("no_tricks", -6, -3, 3, -12),
]
UNITS = [(outcome, partner) for outcome, _, partner, _, _ in FIVE_HANDED]


@pytest.mark.parametrize(("outcome", "picker", "partner", "other", "lone"), FIVE_HANDED)
def test_five_handed_splits_two_to_one(outcome, picker, partner, other, lone):
    assert sheepshead(picked(outcome)).totals == [other, picker, other, partner, other]
    assert sheepshead(alone(outcome)).totals == [other, lone, other, other, other]


@pytest.mark.parametrize(("outcome", "unit"), UNITS)
def test_four_handed_splits_evenly(outcome, unit):
    assert sheepshead(picked(outcome), players=4).totals == [-unit, unit, -unit, unit]
    assert sheepshead(alone(outcome), players=4).totals == [-unit, 3 * unit, -unit, -unit]


@pytest.mark.parametrize(("outcome", "unit"), UNITS)
def test_three_handed_is_one_against_two(outcome, unit):
    assert sheepshead(alone(outcome), players=3).totals == [-unit, 2 * unit, -unit]


@pytest.mark.parametrize(
    ("points", "picker"),
    [(0, -4), (30, -4), (31, -2), (60, -2), (61, 2), (90, 2), (91, 4), (120, 4)],
)
def test_card_points_find_their_band_but_never_a_no_tricker(points, picker):
    assert sheepshead(picked(points)).totals[BO] == picker


@pytest.mark.parametrize(("points", "picker"), [(29, -4), (30, -2), (89, 2), (90, 4)])
def test_the_schneider_lines_can_be_moved(points, picker):
    game = sheepshead(picked(points), schneider_win_from=90, schneider_loss_to=29)
    assert game.totals[BO] == picker


@pytest.mark.parametrize(
    ("players", "outcome", "points", "picker"),
    [
        (5, "all_tricks", 120, 6),
        (5, "schneider_win", 120, 4),
        (5, "win", 74, 2),
        (5, "schneider_loss", 0, -4),
        (5, "no_tricks", 0, -6),
        (5, "no_tricks", 22, -6),
        (4, "no_tricks", 44, -3),
    ],
)
def test_points_and_an_outcome_that_agree_are_accepted(players, outcome, points, picker):
    assert sheepshead(picked(outcome, card_points=points), players=players).totals[BO] == picker


@pytest.mark.parametrize(
    ("had", "picker"), [("all_tricks", 6), (91, 4), (61, 2), (60, -4), (30, -8), ("no_tricks", -12)]
)
def test_the_bump_doubles_only_a_loss(had, picker):
    assert sheepshead(picked(had), preset="bump").totals[BO] == picker


@pytest.mark.parametrize(
    ("entry", "options", "points"),
    [
        (picked("no_tricks"), {}, [3, -9, 3, 0, 3]),
        (picked("no_tricks"), {"double_on_the_bump": True}, [6, -18, 6, 0, 6]),
        (picked("no_tricks"), {"players": 4}, [3, -6, 3, 0]),
        (alone("no_tricks"), {}, [3, -12, 3, 3, 3]),
        (picked(0), {}, [2, -4, 2, -2, 2]),
        (picked("all_tricks"), {}, [-3, 6, -3, 3, -3]),
    ],
)
def test_a_partner_can_be_excused_from_no_tricks_and_nothing_else(entry, options, points):
    assert sheepshead(entry, partner_pays_no_tricks=False, **options).totals == points


@pytest.mark.parametrize(("outcome", "picker"), [("no_tricks", -8), ("all_tricks", 8)])
def test_the_no_trick_unit_holds_whichever_side_took_none(outcome, picker):
    assert sheepshead(picked(outcome), no_trick_unit=4).totals[BO] == picker


@pytest.mark.parametrize(
    ("entry", "options", "points"),
    [
        (leaster(CY), {}, [-1, -1, 4, -1, -1]),
        (leaster(ANN), {}, [4, -1, -1, -1, -1]),
        (leaster(CY), {"preset": "bump"}, [-1, -1, 4, -1, -1]),
        (leaster(CY), {"players": 3, "leaster_points": 2}, [-2, -2, 4]),
        (leaster(CY), {"players": 6}, [0, -1, 4, -1, -1, -1]),
        (TIED, {}, [0, 0, 0, 0, 0]),
    ],
)
def test_each_other_player_in_the_hand_pays_a_leasters_winner(entry, options, points):
    assert sheepshead(entry, **options).totals == points


@pytest.mark.parametrize("reason", ["moster", "schwanzer", "leaster", "misplay"])
def test_a_penalty_pays_each_other_player_in_the_hand_one(reason):
    game = sheepshead(penalty(CY, reason), players=6, preset="bump", leaster_points=3)
    assert game.totals == [0, 1, -4, 1, 1, 1]


def test_a_hand_tells_the_statistics_who_picked_and_who_won():
    game = sheepshead(picked(74), players=6)
    assert game.events("dealt") == [[1, 2, 3, 4, 5]]
    assert (game.events("picks_won"), game.events("partnered_won")) == ([[BO]], [[DI]])
    assert game.events(f"won_with:{DI}") == [[BO]]
    game.play(alone(60, CY))
    assert (game.events("alone"), game.events("alone_won")) == ([[CY]], [])


def test_a_three_handed_picker_is_not_credited_with_going_alone():
    game = sheepshead(alone(74), players=3)
    assert (game.events("picks_won"), game.events("alone_won")) == ([[BO]], [])

"""The end of an evening, and settling up."""

import pytest

from scorekeeper.games import GAMES
from tests.games.play import ANN, BO, CY, DI, ED, END, adjust, sheepshead, totals
from tests.games.sheepshead.hands import TIED, leaster, penalty, picked, seating

SHEEPSHEAD = GAMES["sheepshead"]


def test_no_total_ends_the_game_until_the_table_does():
    game = sheepshead(adjust(9000, -9000, 0, 0, 0))
    assert game.result is None
    assert (game.play(END).result, game.sheet.verdict) == (([ANN], "called"), "Ann wins")


def test_every_kind_of_hand_counts_toward_the_limit():
    game = sheepshead(picked(74), TIED, adjust(0, 0, 0, 0, 0), max_hands=3)
    assert game.result is None
    assert game.play(penalty(ED)).result == ([BO], "hands")


def test_a_tie_is_shared():
    game = sheepshead(leaster(BO), leaster(DI), max_hands=2)
    assert (game.result, game.sheet.verdict) == (([BO, DI], "hands"), "Bo and Di tie")


def test_someone_who_left_can_still_win():
    assert sheepshead(leaster(ED), seating(ANN, BO, CY, DI), END).result == ([ED], "called")


def test_someone_who_never_sat_down_shares_no_win():
    assert sheepshead(TIED, END, players=3, late=1).result == ([ANN, BO, CY], "called")


def test_hands_past_a_lowered_limit_are_not_counted():
    game = sheepshead(leaster(BO), seating(*range(6)), picked(74, CY, DI), late=1, stake_cents=5)
    game.change_rules(max_hands=1)
    assert [line.counted for line in game.sheet.lines] == [True, False, False]
    assert (game.totals, game.result) == ([-1, 4, -1, -1, -1, 0], ([BO], "hands"))
    assert {payment.payee for payment in game.sheet.payments} == {BO}


def test_final_totals_are_a_whole_evening():
    game = sheepshead(totals(7, -3, 7, -11, 0))
    assert (game.totals, game.result) == ([7, -3, 7, -11, 0], ([ANN, CY], "totals"))


@pytest.mark.parametrize("entry", [adjust, totals])
def test_points_that_do_not_sum_to_zero_are_kept_with_a_warning(entry):
    game = sheepshead(entry(5, -2, 0, 0, 0))
    assert (game.totals[:2], game.last.warning) == (
        [5, -2],
        "These points add up to +3, not to zero.",
    )
    assert sheepshead(entry(5, -5, 0, 0, 0)).last.warning == ""


def test_playing_on_adds_a_deal_for_everyone_seated():
    game = sheepshead(TIED, players=6, max_hands=1)
    assert SHEEPSHEAD.play_on(game.sheet) == ("Play another round: 6 more hands", {"max_hands": 7})
    assert game.change_rules(max_hands=7).result is None


@pytest.mark.parametrize("entry", [TIED, END])
def test_playing_on_is_offered_only_at_the_hand_limit(entry):
    assert SHEEPSHEAD.play_on(sheepshead(entry, max_hands=5).sheet) is None


def test_playing_on_is_not_offered_past_the_longest_game():
    setup = sheepshead(max_hands=1996).setup
    sheet = SHEEPSHEAD.score(setup, [SHEEPSHEAD.parse_entry(TIED)] * 1996)
    assert (sheet.result.reason, SHEEPSHEAD.play_on(sheet)) == ("hands", None)


@pytest.mark.parametrize(
    ("points", "payments"),
    [
        ((8, -3, -5, 0, 0), {(BO, ANN, 75), (CY, ANN, 125)}),
        ((6, 5, -5, -3, -3), {(CY, BO, 125), (DI, ANN, 75), (ED, ANN, 75)}),
        ((0, 0, 0, 0, 0), set()),
        ((5, -2, 0, 0, 0), {(BO, ANN, 50)}),
    ],
)
def test_a_stake_shows_who_pays_whom(points, payments):
    sheet = sheepshead(adjust(*points), stake_cents=25).sheet
    assert [side.cents for side in sheet.sides] == [25 * n for n in points]
    assert set(sheet.payments) == payments

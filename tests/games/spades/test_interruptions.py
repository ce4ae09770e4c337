"""Substitutes, time, forfeits and games that nobody played."""

import pytest

from scorekeeper.errors import Illegal
from scorekeeper.games import GAMES
from tests.games.play import ANN, BO, CY, DI, ED, END, adjust, spades, totals
from tests.games.spades.hands import NIL, books, hand, ours, unbid

TIME = {"kind": "time"}
ED_FOR_CY = {"kind": "seating", "seats": [ANN, BO, ED, DI]}


def forfeit(*sides):
    return {"kind": "end", "forfeit": list(sides)}


def test_a_substitute_takes_over_the_sides_total_and_bags():
    game = spades(ours(6, 8), ED_FOR_CY, hand([4, 4, NIL, 4], [5, 4, 0, 4]), late=1)
    assert (game.totals, game.bags) == ([203, 130], [3, 0])
    assert (game.sheet.sides[0].name, game.sheet.sides[0].players) == ("Ann & Ed", [ANN, ED])
    assert game.sheet.lines[1].explanation[0] == "Ed takes Cy’s seat. Each side keeps its score."


def test_each_hand_belongs_to_those_who_played_it():
    nil = hand([4, 4, NIL, 4], [5, 4, 0, 4])
    game = spades(nil, late=1)
    assert game.events("nils_made") == [[CY]]
    assert game.play(ED_FOR_CY, nil).events("nils_made") == [[ED]]
    first, _, last = game.sheet.lines
    assert ("Cy nil" in first.description, "Ed nil" in last.description) == (True, True)


def test_the_deal_goes_round_the_chairs():
    game = spades(ours(6, 6), ours(6, 6), ED_FOR_CY, late=1)
    assert [deal.dealer for deal in game.sheet.deals] == [ED, DI, ANN, BO]
    assert game.play(ours(6, 6), ours(6, 6, dealer=ED)).dealer == DI


@pytest.mark.parametrize(
    ("seats", "sentence"),
    [([0, 1, 2, 3, 4], "each of the 4 seats"), ([0, 1, 0, 3], "two seats"), ([0, 1, 5, 3], "5 p")],
)
def test_a_substitution_keeps_the_table_as_it_is(seats, sentence):
    with pytest.raises(Illegal, match=sentence):
        spades({"kind": "seating", "seats": seats}, late=1)


def test_at_time_the_leader_wins():
    assert spades(ours(8, 8), TIME).result == ([0], "time")


def test_at_time_level_sides_play_until_they_are_not():
    game = spades(adjust(90, 90), TIME, adjust(10, 10))
    assert (game.result, game.sheet.notice) == (None, "Tied: play another hand")
    assert game.play(ours(4, 4)).result == ([1], "time")


def test_a_game_cannot_be_played_on_after_time():
    game = spades(adjust(490, 490), TIME, ours(8, 8))
    assert (game.result, GAMES["spades"].play_on(game.sheet)) == (([0], "target"), None)


@pytest.mark.parametrize(
    ("entries", "result"),
    [
        ([ours(8, 8), forfeit(0)], ([1], "forfeit")),
        ([forfeit(1)], ([0], "forfeit")),
        ([ours(8, 8), forfeit(0, 1)], ([], "forfeit")),
        ([ours(8, 8), forfeit()], ([0], "called")),
        ([END], ([], "called")),
        ([totals(0, 0)], ([], "totals")),
        ([totals(250, 250)], ([0, 1], "totals")),
    ],
)
def test_forfeits_and_no_contests(entries, result):
    assert spades(*entries).result == result


def test_only_a_side_of_the_game_can_forfeit():
    with pytest.raises(Illegal, match="one of this game’s 2"):
        spades(forfeit(2))


def test_two_sets_running_or_three_in_all():
    rules = {"sets_to_lose": 3, "sets_running_to_lose": 2, "target": None}
    made, fell = ours(6, 6), ours(7, 6)
    assert spades(fell, **rules).sheet.sides[0].warning == "One more set loses"
    assert spades(fell, made, **rules).sheet.sides[0].warning == ""
    assert spades(fell, fell, **rules).result == ([1], "sets")
    assert spades(fell, made, fell, made, **rules).result is None
    assert spades(fell, made, fell, made, fell, **rules).result == ([1], "sets")


def test_deleting_the_hand_that_bid_itself_leaves_the_next_as_it_was_bid():
    game = spades(unbid(8, 5), books([7, 5], [6, 7]), preset="books").delete(0)
    assert game.totals == [-70, 50]
    assert game.insert(0, unbid(7, 6)).totals == [0, 110]

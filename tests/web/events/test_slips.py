"""An organiser who goes Back, leaves a page open, or shares the work with a second phone."""

import pytest

from tests.support.client import FIVE, Phone
from tests.support.events import Organiser


@pytest.fixture
def other(app, book):
    return Phone(app, book.score_key)


def test_a_champion_who_goes_home_keeps_first_place_and_its_prize(api):
    event = Organiser(api, "spades", format="round_robin", fee_cents=1000, prizes=[70, 30])
    event.play()
    event.enter(event.draw(format="knockout", top=2)[0], {"kind": "totals", "points": [490, 500]})
    event.call("PATCH", "/entrants/1", {"active": False})
    placed = [(row["entrant"], row["prize_cents"]) for row in event.json["standings"][:2]]
    assert placed == [(1, 2800), (0, 1200)]


def test_a_team_that_leaves_before_the_final_comes_second(api):
    event = Organiser(api, "spades", format="round_robin")
    event.play()
    for table in event.draw(format="knockout"):
        event.enter(table, {"kind": "totals", "points": [100, 500]})
    event.call("PATCH", "/entrants/2", {"active": False})
    assert [row["entrant"] for row in event.json["standings"]] == [3, 2, 0, 1]


def test_someone_with_a_bye_who_fills_a_seat_has_that_game_in_place_of_the_bye(api):
    event = Organiser(api, "spades", FIVE)
    [table], [resting] = event.draw(), event.json["rounds"][0]["byes"]
    names = event.enter(table, {"kind": "totals", "points": [500, 100]})["players"]
    api.call("PATCH", f"/games/{table['game']}", {"players": [FIVE[resting], *names[1:]]})
    row = event.standing(resting)
    assert (row["wins"], row["by_round"], row["results"]) == (1, [500], ["win"])

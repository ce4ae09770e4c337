"""An organiser who goes Back, leaves a page open, or shares the work with a second phone."""

import pytest

from tests.support.client import Phone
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

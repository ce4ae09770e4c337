"""A game's forms after Back, and beside another phone's."""

import pytest

from tests.support.client import FOUR, SPADES_HAND, soup

OTHERS = ["Wes", "Xi", "Yan", "Zoe"]


def started(api, answer):
    assert answer.status_code == 303
    return api.read({"id": answer.location.rpartition("/")[2]})


@pytest.fixture
def new_game(scorer):
    return scorer.get("/games/new?game=spades")


def test_back_to_new_game_with_other_rules_starts_another(scorer, api, new_game):
    first = started(api, scorer.submit(new_game, {"seat": FOUR}))
    api.add(first, SPADES_HAND)
    second = started(api, scorer.submit(new_game, {"seat": FOUR, "preset": "books"}))
    assert (second["entries"], len(api.read(first)["entries"])) == ([], 1)
    assert second["rules"] != first["rules"]


@pytest.mark.parametrize(("bids", "seats"), [(True, [*FOUR[:3], "Zoe"]), (False, OTHERS)])
def test_back_to_new_game_leaves_another_tables_game_alone(scorer, api, new_game, bids, seats):
    first = started(api, scorer.submit(new_game, {"seat": FOUR}))
    if bids:
        api.call("PUT", f"/games/{first['id']}/bids", {"bids": [3, 3, 3, 3]})
    before = api.read(first)
    assert started(api, scorer.submit(new_game, {"seat": seats}))["players"] == seats
    assert api.read(first) == before


def test_back_to_new_game_after_the_last_hand_starts_another(scorer, api, new_game):
    first = started(api, scorer.submit(new_game, {"seat": FOUR}))
    scorer.submit(scorer.get(f"/games/{first['id']}/entries/new?form=end"))
    assert started(api, scorer.submit(new_game, {"seat": FOUR}))["result"] is None
    assert len(soup(scorer.get("/history")).select("[data-game]")) == 2

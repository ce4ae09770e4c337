"""The routes that a phone's script calls refuse what it would never send."""

import pytest

from tests.support.client import FIVE, SHEEPSHEAD_HAND
from tests.support.routes import everything_stored

ID = "0123456789abcdef"
ODD = [None, True, -1, 10**30, 1.5, "", "\x00", "\ud800", "x" * 300, [], [[]], {}, {"seats": 1}]


def bodies(game):
    adding = {"id": ID, "key": "a", "entry": SHEEPSHEAD_HAND, "was": None, "after": None, "at": 1}
    adding |= {"before": None, "newcomers": {"5": "Fay"}, "about": None, "bids": None}
    start = {"id": ID, "game": "sheepshead", "players": FIVE, "rules": {}, "first_dealer": 0}
    start |= {"rematch_of": game, "side_names": None, "at": 1, "played_on": "2024-01-31"}
    item = {"id": "1", "number": 1, "values": {}, "button": {}, "instead": None, "text": ""}
    return [
        (f"/games/{game}/held", adding, lambda fields: {"operations": [fields]}),
        (f"/games/{game}/held", {"id": ID, "rules": {}}, lambda fields: {"operations": [fields]}),
        ("/games/start", start, dict),
        (f"/games/{game}/released-outbox", item, lambda f: {"waiting": [f], "withdrawn": [f]}),
    ]


@pytest.mark.parametrize("route", range(4))
def test_no_odd_value_is_a_fault(api, scorer, route):
    url, good, wrap = bodies(api.start("sheepshead")["id"])[route]
    for number, (name, value) in enumerate((name, value) for name in good for value in ODD):
        fresh = {name: f"{number:016x}" for name in ("id", "key") if name in good}
        body = wrap({**good, **fresh, name: value})
        answer = scorer.client.post(url, json=body, headers={"Accept": "application/json"})
        assert answer.status_code in (200, 409, 422), (name, value)


def test_a_form_or_an_oversized_body_changes_nothing(app, api, scorer):
    game = api.start("sheepshead")["id"]
    before = everything_stored(app)
    for url, good, wrap in bodies(game):
        assert scorer.client.post(url, json={**wrap(good), "x": "x" * 70_000}).status_code == 413
        as_a_form = scorer.client.post(
            url, data=app.json.dumps(wrap(good)), content_type="text/plain"
        )
        assert as_a_form.status_code == 400
    assert everything_stored(app) == before


def test_a_game_cannot_be_started_under_another_scorebooks_id(api, outsider):
    game = api.start("sheepshead")
    start = {"id": game["id"], "game": "sheepshead", "players": FIVE}
    assert outsider.client.post("/games/start", json=start).status_code == 409
    answer = outsider.client.post(
        "/games/start", json={**start, "id": ID, "rematch_of": game["id"]}
    )
    assert answer.status_code == 200
    assert api.read(game) == game

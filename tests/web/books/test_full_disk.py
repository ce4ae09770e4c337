"""A disk that fills during a long write hides what is half done, and stops nothing else."""

from types import SimpleNamespace

import pytest

from tests.support.client import SPADES_HAND, Phone, words
from tests.support.long_writes import fail, games_in
from tests.support.routes import everything_stored

pytestmark = pytest.mark.sqlite


def test_an_import_stops_while_the_disk_has_room_to_take_it_back(
    app, api, in_third_pause, import_it, monkeypatch
):
    api.start()
    before, nearly_full = everything_stored(app), SimpleNamespace(free=10_000)
    in_third_pause(lambda: monkeypatch.setattr("shutil.disk_usage", lambda _: nearly_full))
    assert "Not saved: the disk is too full" in words(import_it())
    assert everything_stored(app) == before


def test_half_an_import_on_a_full_disk_stays_hidden_and_stops_nothing_else(
    app, api, scorer, outsider, command, in_third_pause, import_it, no_room_to_remove
):
    game = api.start(entries=[SPADES_HAND, {"kind": "end"}])
    before = everything_stored(app)
    in_third_pause(fail)
    assert import_it().status_code == 503
    assert command("links")[0] == 0
    assert outsider.get("/history").status_code == 200
    for path in ("/", f"/games/{game['id']}", f"/games/{game['id']}/story"):
        page = scorer.get(path)
        assert (page.status_code, "Xavier" in page.text) == (200, False)
    assert "This cannot be shown: the disk is full." in words(scorer.get("/history"))
    no_room_to_remove()
    assert games_in(api) == 1
    assert everything_stored(app) == before


def test_a_scorebook_deleted_as_the_disk_fills_is_said_to_be_and_opens_for_nobody(
    app, book, api, scorer, other_book, command, no_room_to_remove
):
    game = api.start()
    assert scorer.post(f"/scorebook/{book.id}/delete", {"name": book.name}).status_code == 303
    assert "deleted for good" in words(scorer.get("/"))
    assert api.add(game, SPADES_HAND).status_code == 401
    no_room_to_remove()
    assert command("add-book", book.name)[0] == 0
    assert everything_stored(app)["games"] == []


def test_the_keys_of_a_deleted_scorebooks_event_open_nothing_though_it_is_not_yet_erased(
    app, book, api, scorer, no_room_to_remove
):
    new = {"game": "sheepshead", "entrants": [f"Player {n}" for n in range(5)]}
    path = f"/events/{api.call('POST', '/events', new).json['id']}"
    api.call("POST", f"{path}/rounds", {})
    event = api.call("GET", path).json
    [table] = event["rounds"][0]["tables"]
    guest, player = Phone(app, event["guest_key"]), Phone(app, table["key"])
    pages = [(guest, f"{path}/board"), (player, path), (player, f"/games/{table['game']}")]
    assert [phone.get(page).status_code for phone, page in pages] == [200] * 3
    scorer.post(f"/scorebook/{book.id}/delete", {"name": book.name})
    assert [phone.get(page).status_code for phone, page in pages] == [401] * 3

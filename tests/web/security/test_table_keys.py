"""A table's key scores one game and watches one event. Every other route is walked to be sure."""

from datetime import date

import pytest
from sqlalchemy import event as sql_event

from scorekeeper.scorebook.scored import find_game
from scorekeeper.store.database import db, writing
from scorekeeper.store.event_models import StoredEvent, StoredRound, StoredTable
from tests.support.client import SPADES_HAND, Phone, Script, soup, words
from tests.support.routes import OPEN_TO_ALL, SCORERS_ONLY_TO_SEE, everything_stored, routes, send

TABLE_KEY, GUEST_KEY, EVENT = "7AB1-E000-0001", "G0E5-7000-0001", "e" * 16
TABLES_MAY_USE = ("entries.", "held.deliver", "table.regulars")


@pytest.fixture
def game(app, book, api, furnished):
    """Make a game with other players than Zelda's, as table 1 of an event."""
    game = api.start(players=["Wes", "Xi", "Yan", "Zoe"], entries=[{**SPADES_HAND, "id": "first"}])
    with app.app_context(), writing():
        event = StoredEvent(public_id=EVENT, book_id=book.id, name="Reunion", kind="spades")
        event.played_on, event.plan, event.guest_key = date(2024, 1, 1), {}, GUEST_KEY
        db.session.add(event)
        row = find_game(book.id, game["id"])
        row.event_id = EVENT
        db.session.add(StoredRound(event_id=event.id, number=1, byes=[], bracket=[]))
        db.session.flush()
        place = {"event_id": event.id, "round": 1, "number": 1}
        db.session.add(StoredTable(**place, game_id=row.id, key=TABLE_KEY, entrants=[]))
    return game


def test_a_tables_key_leads_to_its_game_and_scores_it(app, game):
    phone = Phone(app)
    assert phone.get(f"/join/{TABLE_KEY}").location == f"/games/{game['id']}"
    assert Script(app, TABLE_KEY).add(game, SPADES_HAND).status_code == 201
    assert phone.post(f"/games/{game['id']}/entries", {"form": "end"}).status_code == 303
    assert phone.get("/").location == f"/events/{EVENT}"
    invitation = soup(phone.get(f"/games/{game['id']}/invite"))
    assert [key.text for key in invitation.select(".secret")] == [TABLE_KEY]


@pytest.mark.parametrize("key", [TABLE_KEY, GUEST_KEY])
def test_it_reaches_nothing_else_in_the_scorebook(app, furnished, game, key):
    before = everything_stored(app)
    for route in routes(app, furnished):
        if route.endpoint not in OPEN_TO_ALL:
            answer = send(app, key, route)
            assert answer.status_code in (403, 404), route
            assert b"Zelda" not in answer.data, route
    assert everything_stored(app) == before


def test_in_its_own_game_it_only_reads_and_scores(app, book, furnished, game):
    entry_id = everything_stored(app)["entries"][-1].id
    own = routes(app, furnished | {"game_id": game["id"], "entry_id": entry_id})
    for route in (route for route in own if game["id"] in route.url):
        scores = route.endpoint.startswith(TABLES_MAY_USE) or "entr" in route.url
        reads = route.method == "GET" and route.endpoint not in SCORERS_ONLY_TO_SEE
        answer = send(app, TABLE_KEY, route)
        assert (answer.status_code != 403) == (scores or reads or "bids" in route.url), route
        for secret in (book.score_key, book.watch_key, "Zelda"):
            assert secret.encode() not in answer.data, route


def test_in_its_own_event_it_only_watches(app, book, api, furnished):
    event = api.call("GET", f"/events/{furnished['event_id']}").json
    [table], before = event["rounds"][0]["tables"], everything_stored(app)
    for route in (route for route in routes(app, furnished) if event["id"] in route.url):
        reads = route.method == "GET" and route.endpoint not in SCORERS_ONLY_TO_SEE
        for key in (table["key"], event["guest_key"]):
            answer = send(app, key, route)
            assert answer.status_code == (200 if reads else 403), route
            for secret in (book.score_key, book.watch_key, table["key"]):
                assert secret.encode() not in answer.data, route
    assert everything_stored(app) == before


def test_it_neither_demotes_a_scorer_nor_promotes_a_watcher_elsewhere(
    scorer, watcher, furnished, game
):
    for phone in (scorer, watcher):
        phone.get(f"/join/{TABLE_KEY}")
        assert words(phone.get("/"), ".brand") == "Family"
    assert scorer.get(f"/games/{game['id']}/rules/change").status_code == 200
    assert watcher.get(f"/games/{game['id']}/entries/new").status_code == 200
    assert watcher.get(f"/games/{furnished['game_id']}/entries/new").status_code == 403


@pytest.mark.parametrize("few_tables", [2_000, 0], ids=["at once", "in batches"])
def test_replacing_the_score_key_replaces_the_tables_keys(
    app, scorer, game, monkeypatch, few_tables
):
    monkeypatch.setattr("scorekeeper.scorebook.events.keys.FEW_TABLES", few_tables)
    phone = Phone(app, TABLE_KEY)
    scorer.post("/scorebook/keys/score")
    assert phone.get(f"/games/{game['id']}").status_code == 401
    assert Phone(app).post("/join", {"key": GUEST_KEY}).status_code == 303
    scorer.post("/scorebook/keys/watch")
    assert Phone(app).post("/join", {"key": GUEST_KEY}).status_code == 401


def test_an_idle_poll_is_one_lookup_with_any_key(app, book, furnished):
    stored, queries = everything_stored(app), []
    [table] = stored["event_tables"]
    game_id = next(game.public_id for game in stored["games"] if game.id == table.game_id)
    with app.app_context():
        sql_event.listen(db.engine, "before_cursor_execute", lambda *query: queries.append(query))
    paths = f"/games/{game_id}", f"/events/{furnished['event_id']}"
    urls = [f"{paths[0]}/held", f"{paths[1]}/live", *(f"/api{path}" for path in paths)]
    for key in (book.score_key, book.watch_key, table.key):
        phone, headers = Phone(app, key), {"Authorization": f"Bearer {key}"}
        for url in urls:
            known = {"If-None-Match": phone.get(url, headers=headers).headers["ETag"]}
            queries.clear()
            status = phone.get(url, headers=headers | known).status_code
            assert (status, len(queries)) == (304, 1), url

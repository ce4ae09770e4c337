"""A large import or restore lets other scorebooks save, and is still all or nothing."""

import io
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from scorekeeper.files import backup
from scorekeeper.scorebook import bulk, long_writes, pauses, players
from scorekeeper.store.database import db, writing
from tests.support.client import SPADES_HAND, Phone, Script, totals, words
from tests.support.long_writes import SHEET, fail, games_in
from tests.support.routes import everything_stored, routes

pytestmark = pytest.mark.sqlite

DIES_IN_MID_WRITE = """
import itertools, os, sys
from scorekeeper.cli import main
from scorekeeper.scorebook import bulk
bulk.ROWS_A_PIECE = bulk.PIECES_A_BATCH = 1
insert, calls = bulk._insert, itertools.count()
bulk._insert = lambda piece: insert(piece) if next(calls) < 3 else os._exit(9)
main(sys.argv[1:])
"""


def test_others_save_during_an_import_and_nobody_sees_half_of_it(
    app, book, api, watcher, other_book, furnished, command, in_third_pause, import_it
):
    neighbour = Script(app, other_book.score_key)
    ours, theirs, seen = api.start(), neighbour.start(), []

    def meanwhile():
        assert neighbour.add(theirs, SPADES_HAND).status_code == 201
        assert api.add(ours, SPADES_HAND).status_code == 201
        assert games_in(neighbour) == 1
        for route in routes(app, furnished):
            if route.method == "GET" and not route.endpoint.startswith("home.join"):
                answer = watcher.get(route.url, headers={"Authorization": f"Bearer {api.key}"})
                assert b"Xavier" not in answer.data, route
        seen.append(watcher.get("/standings"))
        seen.append(command("standings", "--game", "sheepshead", "--book", book.name))

    before = games_in(api)
    in_third_pause(meanwhile)
    assert import_it().status_code == 303
    page, (status, _, errors) = seen
    assert (page.status_code, page.headers["Refresh"], status) == (503, "3", 1)
    assert "try again shortly" in words(page)
    assert "try again shortly" in errors
    assert games_in(api) == before + 20
    assert totals(api.read(ours)) == totals(neighbour.read(theirs)) == [82, -50]


def test_an_import_that_fails_leaves_nothing_and_the_same_form_can_be_sent_again(
    app, api, in_third_pause, import_it
):
    api.start()
    before = everything_stored(app)
    in_third_pause(fail)
    assert import_it().status_code == 503
    assert everything_stored(app) == before
    assert import_it().status_code == 303
    assert games_in(api) == 21


def test_a_scorebook_being_restored_is_not_listed_and_goes_if_that_fails(
    app, scorer, command, in_third_pause, import_it
):
    import_it()
    saved, before, listed = scorer.get("/scorebook/backup.json").data, everything_stored(app), []
    in_third_pause(lambda: listed.extend(json.loads(command("links", "--json")[1])) or fail())
    assert scorer.post("/scorebook/restore", {"file": (io.BytesIO(saved), "b")}).status_code == 503
    assert (len(listed), everything_stored(app)) == (1, before)


@pytest.mark.parametrize("work", ["import", "restore"])
def test_what_a_killed_process_left_is_removed(app, api, scorer, data, command, tmp_path, work):
    file = tmp_path / "file.csv"
    for _ in range(5):
        api.start()
    file.write_text(
        SHEET if work == "import" else scorer.get("/scorebook/backup.json").text, "utf-8"
    )
    before = everything_stored(app)
    options = ["--data", data, *(["--game", "sheepshead"] if work == "import" else [])]
    killed = subprocess.run([sys.executable, "-c", DIES_IN_MID_WRITE, work, file, *options])
    assert (killed.returncode, len(everything_stored(app)["games"])) == (9, 8)
    if work == "import":  # By the next request to that scorebook, or else by the next start.
        assert games_in(api) == 5
    else:
        command("links")
    assert everything_stored(app) == before


@pytest.mark.parametrize("removal", ["undo", "delete"])
def test_others_write_between_the_batches_of_a_removal(
    app, book, scorer, other_book, import_it, monkeypatch, removal
):
    import_it()
    monkeypatch.setattr(long_writes, "DELETED_AT_ONCE", 5)
    monkeypatch.setattr(pauses, "TURN_SECONDS", -1)
    left = []

    def write_as_another(_):
        with app.app_context(), writing(other_book.id):
            left.append(db.session.scalar(db.text("SELECT count(*) FROM games")))

    monkeypatch.setattr(pauses, "sleep", write_as_another)
    url = "/imports/1/undo" if removal == "undo" else f"/scorebook/{book.id}/delete"
    assert scorer.post(url, {"name": book.name}).status_code == 303
    stored = everything_stored(app)
    assert left[:4] == [15, 10, 5, 0]
    assert stored["players"] == stored["imports"] == []
    assert [row.leftovers for row in stored["books"]] == [None] * (2 if removal == "undo" else 1)


def test_an_event_is_whole_or_gone_while_its_scorebook_is_deleted(
    app, book, api, scorer, monkeypatch
):
    new = {"game": "sheepshead", "entrants": [f"Player {n}" for n in range(10)]}
    event = api.call("POST", "/events", new).json
    api.call("POST", f"/events/{event['id']}/rounds", {})
    guest, seen = Phone(app, event["guest_key"]), set()
    monkeypatch.setattr(long_writes, "DELETED_AT_ONCE", 1)
    monkeypatch.setattr(pauses, "TURN_SECONDS", -1)

    def watch(_):
        with ThreadPoolExecutor() as pool:
            seen.add(pool.submit(guest.get, f"/events/{event['id']}/board").result().status_code)

    monkeypatch.setattr(pauses, "sleep", watch)
    assert scorer.post(f"/scorebook/{book.id}/delete", {"name": book.name}).status_code == 303
    assert seen == {401}


def test_a_restore_that_pauses_at_every_chance_gives_the_same_scorebook(
    app, book, furnished, monkeypatch
):
    monkeypatch.setattr(pauses, "TURN_SECONDS", 0)
    monkeypatch.setattr(bulk, "ROWS_A_STATEMENT", 2)
    with app.app_context():
        saved = backup.dump(book.id)
        assert json.loads(saved)["events"]
        assert backup.dump(backup.restore(saved, beside=[]).id) == saved


@pytest.mark.parametrize("is_cut_short", [False, True])
def test_a_large_merge_is_made_in_batches_and_always_reaches_its_end(
    app, api, scorer, import_it, no_room_to_remove, monkeypatch, is_cut_short
):
    def games_by_player():
        rows = api.call("GET", "/standings?game=sheepshead").json["standings"]
        return {row["player"]: row["games"] for row in rows}

    import_it()
    api.start()
    ids = {each["name"]: each["id"] for each in api.call("GET", "/players").json["players"]}
    monkeypatch.setattr(players, "SEATS_AT_ONCE", 5)
    monkeypatch.setattr(pauses, "TURN_SECONDS", -1)
    monkeypatch.setattr(pauses, "sleep", (slept := []).append)
    if not is_cut_short:
        no_room_to_remove()
    assert scorer.post(f"/players/{ids['Xavier']}/merge", {"into": ids["Ann"]}).status_code == 303
    no_room_to_remove()
    assert games_by_player() == {"Ann": 20, "Bo": 20, "Cy": 20}
    assert (len(slept), len(everything_stored(app)["players"])) == (4, 4)

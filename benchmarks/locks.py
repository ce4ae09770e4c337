"""How long each kind of write holds the one writer's lock, at the stated limits."""

from collections.abc import Callable, Iterator
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

from bs4 import BeautifulSoup
from flask import Flask
from sqlalchemy import Connection, event
from werkzeug.datastructures import MultiDict

from benchmarks.club import NAMES
from benchmarks.events import TEAMS
from scorekeeper.events.plan import MAX_ROUNDS
from scorekeeper.files import backup
from scorekeeper.games.shapes import MAX_ENTRIES, MAX_PLAYERS
from scorekeeper.scorebook import books, erasing
from scorekeeper.scorebook.events import listing, organising
from scorekeeper.scorebook.history import Filter
from scorekeeper.store.database import close, db
from scorekeeper.store.models import Json, new_id
from scorekeeper.web.app import create_app
from scorekeeper.web.settings import Settings

AT_ONCE = 100
HANDS_AT_A_TABLE = 30  # In the last round of the event.

Call = Callable[[str, str, Json | None], Any]  # Takes a method, a path and a body, and gives JSON.
Submit = Callable[[str, str], None]  # Takes a page's path, and a selector for one of its forms.


class LongGame(NamedTuple):
    new: Json
    hand: Json
    other_hand: Json
    new_rules: Json


SHEEPSHEAD = LongGame(
    {"game": "sheepshead", "players": NAMES[:MAX_PLAYERS]},
    {"kind": "leaster", "winner": None},  # It fits whoever sits out.
    {"kind": "leaster", "winner": 1},
    {"stake_cents": 5},
)
SPADES = LongGame(
    {"game": "spades", "players": NAMES[:4], "rules": {"target": None}},
    {"kind": "hand", "bids": [3, "nil", 4, 3], "tricks": [4, 1, 4, 4]},
    {"kind": "hand", "bids": [3, 3, 3, 3], "tricks": [4, 1, 4, 4]},
    {"nil": 50},
)


class Held(NamedTuple):
    seconds: dict[str, float]  # Of each write's longest transaction.
    key: str  # To the scorebook, which keeps the largest event.


def transactions(app: Flask) -> list[float]:
    """Give a list to which each write's transaction adds its seconds."""
    held: list[float] = []
    with app.app_context():

        @event.listens_for(db.engine, "begin")
        def begin(connection: Connection) -> None:
            connection.info["began"] = perf_counter()

        @event.listens_for(db.engine, "commit")
        @event.listens_for(db.engine, "rollback")
        def end(connection: Connection) -> None:
            if "writing" in connection.get_execution_options():
                held.append(perf_counter() - connection.info["began"])

    return held


def longest(data: Path) -> Held:
    app, found = create_app(Settings(data)), dict[str, float]()
    held = transactions(app)
    with app.app_context():
        book = books.add("Limits")
    client, bearer = app.test_client(), {"Authorization": f"Bearer {book.score_key}"}
    client.get(f"/join/{book.score_key}")

    def call(method: str, path: str, body: Json | None) -> Any:
        held.clear()
        answer = client.open(path, method=method, json=body, headers=bearer)
        if answer.status_code >= 400:
            raise SystemExit(f"{method} {path} was answered {answer.status_code}: {answer.text}")
        return answer.get_json()

    def submit(path: str, selector: str) -> None:
        [form] = BeautifulSoup(client.get(path).text, "html.parser").select(selector)
        hidden = [(box["name"], box["value"]) for box in form.select("[type=hidden]")]
        totals = [(box["name"], str(n)) for n, box in enumerate(form.select("[inputmode]"))]
        held.clear()
        answer = client.post(str(form.get("action", path)), data=MultiDict(hidden + totals))
        if answer.status_code != 303:
            raise SystemExit(f"A form of {path} was answered {answer.status_code}.")

    def on_the_scorebook() -> Iterator[str]:
        with app.app_context():
            copy = backup.restore(backup.dump(book.id), beside=[])
            yield "restoring it"
            [event] = listing.listed(copy.id, Filter())
            organising.replace_keys(copy.id, event.id)
            yield "new keys for the event"
            organising.remove(copy.id, event.id)
            yield "deleting the event"
            erasing.delete_book(copy.id)
            yield "deleting it"
            close()

    for title, writes in (
        ("Sheepshead", on_a_long_game(call, SHEEPSHEAD)),
        ("Spades", on_a_long_game(call, SPADES)),
        ("An event", _on_the_largest_event(call, submit)),
        ("Their scorebook", on_the_scorebook()),
    ):
        for name in writes:
            write = f"{title}: {name}"
            found[write] = max(found.get(write, 0), *held)
            held.clear()
    return Held(found, book.score_key)


def on_a_long_game(call: Call, long: LongGame) -> Iterator[str]:
    """Make each write, and then name it."""
    game, hand = f"/games/{call('POST', '/api/games', long.new)['id']}", long.hand
    for first in range(0, MAX_ENTRIES - AT_ONCE, AT_ONCE):
        call("POST", f"{game}/held", _outbox(hand, range(first, first + AT_ONCE)))
    yield "a hundred hands"
    call("POST", f"{game}/held", _outbox(long.other_hand, range(3 * AT_ONCE), phone="other"))
    yield "a second phone's other hands, set beside all the rest"
    call("POST", f"{game}/held", _outbox({**hand, "dealer": 1}, range(AT_ONCE), was=hand))
    yield "a hundred corrections"
    seats = [*reversed(range(len(long.new["players"])))]
    call("POST", f"/api{game}/entries", {"kind": "seating", "seats": seats, "before": "0"})
    yield "a seating above the first hand"
    call("PATCH", f"/api{game}", {"rules": long.new_rules})
    yield "new rules"
    call("DELETE", f"/api{game}/entries/0", None)
    yield "deleting the first hand"


def _outbox(entry: Json, numbers: range, was: Json | None = None, phone: str = "") -> Json:
    """Give what a phone sends to add, or to correct, many hands at once."""
    keys = {n: f"{phone}{n}" for n in range(numbers.stop)}
    shared = {"entry": entry, "was": was}
    sent = [{"id": new_id(), "key": keys[n], "after": keys.get(n - 1), **shared} for n in numbers]
    return {"operations": sent}


def _on_the_largest_event(call: Call, submit: Submit) -> Iterator[str]:
    new = {"game": "spades", "entrants": TEAMS, "format": "ranked", "rounds": MAX_ROUNDS}
    new["rules"] = {"target": None}
    page = f"/events/{call('POST', '/api/events', new)['id']}"
    here = f"/api{page}"
    yield "making it"
    for number in range(1, MAX_ROUNDS):
        call("POST", f"{here}/rounds", {})
        submit(f"{page}/rounds/{number}/cards", "form:has(.paper-cards)")
        yield "a round's paper cards"
    call("POST", f"{here}/rounds", {})
    yield "drawing the last round"
    call("POST", f"{here}/rounds/{MAX_ROUNDS}/swap", {"entrants": [0, len(TEAMS) - 1]})
    yield "a swap"
    for table in call("GET", here, None)["rounds"][-1]["tables"]:
        hands = _outbox(SPADES.hand, range(HANDS_AT_A_TABLE))
        call("POST", f"/games/{table['game']}/held", hands)
    submit(page, "form[action$='/end']")
    yield "ending a round's games"
    if not call("GET", f"/api/games/{table['game']}", None)["result"]:
        raise SystemExit("The round’s games were not ended.")
    call("PATCH", here, {"played_on": "2020-01-01"})
    yield "changing its date"
    call("PATCH", f"{here}/entrants/0", {"name": "Night owls"})
    yield "renaming a team"

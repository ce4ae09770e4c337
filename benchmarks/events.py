"""A large event: drawing it, polling it, and forty tables playing at once on the real server."""

import json
import re
import time
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from benchmarks import club
from benchmarks.load import HANDS, SECONDS, SECONDS_A_HAND, Phone, serving
from benchmarks.speed import ROUNDS, outbox, timed
from scorekeeper.events.plan import MAX_ENTRANTS, MAX_ROUNDS

TABLES = 40
PLAYERS = [f"Player {number}" for number in range(1, 2 * MAX_ENTRANTS + 1)]
TEAMS = [{"players": PLAYERS[n : n + 2]} for n in range(0, len(PLAYERS), 2)]
MIXER = {"game": "sheepshead", "entrants": PLAYERS[:MAX_ENTRANTS]}
# The hardest draws there are: every round of the longest event is planned at the second.
DRAWS: list[dict[str, Any]] = [
    {**MIXER, "rounds": MAX_ROUNDS},
    {**MIXER, "rounds": MAX_ROUNDS, "game": "spades"},
    {"game": "spades", "entrants": TEAMS, "format": "ranked", "rounds": MAX_ROUNDS},
]
SECONDS_BETWEEN_POLLS = 3  # Of an event's page on a phone.


class Figures(NamedTuple):
    slowest_draw: float  # In seconds.
    idle_poll: float  # As a multiple of a game's.
    slowest_television: float  # Seconds from a save to the answer that shows it.
    failed: int
    lost_or_doubled: int


class Organiser:
    def __init__(self, empty: club.Club) -> None:
        self.client = empty.app.test_client()
        self.client.get(f"/join/{empty.key}")
        self.bearer = {"Authorization": f"Bearer {empty.key}"}

    def post(self, path: str, body: Any) -> Any:
        answer = self.client.post(f"/api{path}", json=body, headers=self.bearer)
        if answer.status_code != 201:
            raise SystemExit(f"{path} was answered {answer.status_code}: {answer.text}")
        return answer.get_json()

    def draw_twice(self, new: dict[str, Any]) -> float:
        """Give the longer time of an event's first two draws, with starting their games."""
        event, times = self.post("/events", new), []
        for _ in range(2):
            started = time.perf_counter()
            tables = self.post(f"/events/{event['id']}/rounds", {})["rounds"][-1]["tables"]
            times.append(time.perf_counter() - started)
            for table in tables:
                self.post(f"/games/{table['game']}/entries", {"kind": "end"})
        return max(times)

    def idle_poll(self, event: Any) -> float:
        """Time the television's idle poll in turn with that of one of its games."""

        def poll(path: str) -> float:
            known = {"If-None-Match": self.client.get(path).headers["ETag"]}
            return timed(path, 304, lambda: self.client.get(path, headers=known))

        board, game = f"/events/{event['id']}/board/live", event["rounds"][0]["tables"][0]["game"]
        return median(poll(board) / poll(f"/games/{game}/held") for _ in range(ROUNDS))


def run(folder: Path) -> Figures:
    empty = club.build(folder / "events", 0)
    organiser = Organiser(empty)
    slowest_draw = max(map(organiser.draw_twice, DRAWS))
    made = organiser.post("/events", {**MIXER, "rules": {"max_hands": HANDS + 1}})
    event = organiser.post(f"/events/{made['id']}/rounds", {})
    return Figures(slowest_draw, organiser.idle_poll(event), *_under_load(empty.data, event))


def _under_load(data: Path, event: Any) -> tuple[float, int, int]:
    """Have each table score with its own key, while all 200 players watch the event's page."""
    tables, here = event["rounds"][0]["tables"], f"/events/{event['id']}"
    assert len(tables) == TABLES
    with serving(data) as (port, _), ThreadPoolExecutor(TABLES + MAX_ENTRANTS + 1) as pool:
        scorers = [Phone(port, table["key"]) for table in tables]
        television, *guests = (Phone(port, event["guest_key"]) for _ in range(MAX_ENTRANTS + 1))
        del television.headers["Accept-Encoding"]
        screens = pool.submit(_watch_television, television, f"{here}/board/live")
        watching = [
            pool.submit(_watch_page, guest, f"{here}/live?me={n + 1}", n / len(guests))
            for n, guest in enumerate(guests)
        ]
        scoring = [
            pool.submit(_score, phone, table["game"], n / TABLES)
            for n, (phone, table) in enumerate(zip(scorers, tables, strict=True))
        ]
        tasks: list[Future[Any]] = [screens, *watching, *scoring]
        failed = sum(task.exception() is not None for task in tasks)
        wrong = 0
        for phone, table in zip(scorers, tables, strict=True):
            del phone.headers["Accept-Encoding"]
            game = json.loads(phone.ask("GET", f"/api/games/{table['game']}")[1])
            stored = [entry["id"] for entry in game["entries"]]
            wrong += sum(abs(stored.count(f"{n:016x}") - 1) for n in range(HANDS))
        failed += sum(s >= 400 for phone in (television, *guests, *scorers) for s in phone.statuses)
    delays = [
        min((at for at, hands in screens.result() if hands[table] > hand), default=float("inf"))
        - saved_at
        for table, task in enumerate(scoring)
        for hand, saved_at in enumerate(task.result())
    ]
    return max(delays), failed, wrong


def _score(phone: Phone, game: str, offset: float) -> list[float]:
    """Save a table's hands, and give the time at which each was answered."""
    saved_at = []
    for n in phone.in_rhythm(SECONDS_A_HAND, HANDS, offset):
        phone.ask("POST", f"/games/{game}/held", _outbox(n))
        saved_at.append(time.monotonic())
    return saved_at


def _outbox(number: int) -> dict[str, Any]:
    [operation] = outbox(number)["operations"]
    entry = {"kind": "hand", "picker": number % 5, "card_points": 20 + number * 7 % 90}
    return {"operations": [operation | {"entry": entry}]}


def _watch_page(phone: Phone, path: str, offset: float) -> None:
    for _ in phone.in_rhythm(SECONDS_BETWEEN_POLLS, SECONDS // SECONDS_BETWEEN_POLLS, offset):
        phone.headers["If-None-Match"] = phone.ask("GET", path)[0].headers.get("ETag", "")


def _watch_television(phone: Phone, path: str) -> list[tuple[float, list[int]]]:
    """Poll each second, and note when each answer came and the hands that it shows by table."""
    seen = []
    for _ in phone.in_rhythm(1, SECONDS + 5, 0):
        answer, body = phone.ask("GET", path)
        if answer.status == 200:
            phone.headers["If-None-Match"] = answer.headers["ETag"]
            shown = re.findall(r'<progress max="\d+" value="(\d+)"', json.loads(body)["html"])
            seen.append((time.monotonic(), [*map(int, shown)] or [0] * TABLES))
    return seen

"""Each kind of request, timed in turn with the baseline so that both meet the same machine."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from statistics import median
from time import perf_counter, time
from typing import Any
from urllib.parse import urlsplit

from flask import Flask
from werkzeug.test import TestResponse

from benchmarks.club import NAMES, Club
from scorekeeper.store.models import new_id

ROUNDS = 60
HANDS = 30
ONCE_ONLY = ("save", "page after a change", "tap")
SEASON = {"name": "Best ten", "since": "2025-09-01", "until": "2200-01-01", "best": 10}
REUSE_SUMS = ("home", "standings", "player", "figures", "public standings")
GZIP = {"Accept-Encoding": "gzip"}

Request = Callable[[], TestResponse]
Work = tuple[str, int, Request]  # A name, the status it must get, the request.


def hand(number: int) -> dict[str, Any]:
    """One that six at the table could have played."""
    picker, partner = (number + 1) % 6, (number + 2) % 6
    return {
        "kind": "hand",
        "picker": picker,
        "partner": partner,
        "card_points": 20 + number * 7 % 90,
    }


def outbox(number: int) -> dict[str, Any]:
    """Give what the pad sends for a hand that follows the one before it."""
    dealer, after = number % 6, f"{number - 1:016x}" if number else None
    entry = {**hand(number), "dealer": dealer, "sitting_out": [dealer]}
    operation = {"key": f"{number:016x}", "entry": entry, "was": None, "after": after}
    sent = {**operation, "known": number, "id": new_id(), "at": int(time() * 1000)}
    return {"operations": [sent], "brief": True}


class Visitor:
    def __init__(self, club: Club) -> None:
        self.client = club.app.test_client()
        self.bearer = {"Authorization": f"Bearer {club.key}"}
        self.client.get(f"/join/{club.key}")
        started = self.api("POST", "", {"game": "sheepshead", "players": NAMES[:6]})
        self.published = urlsplit(self.call("PUT", "/published").get_json()["url"]).path
        self.game = f"/{started.get_json()['id']}"
        for number in range(HANDS - 1):
            self.tap(outbox(number))

    def tap(self, body: dict[str, Any], tag: str = "") -> TestResponse:
        headers = {**GZIP, "If-None-Match": tag}
        return self.client.post(f"/games{self.game}/held", json=body, headers=headers)

    @cached_property
    def late_page(self) -> str:
        """The query of the last full page of the API's list, found by following it there."""
        pages = [""]
        while following := self.api("GET", pages[-1]).get_json()["next"]:
            pages.append(following.removeprefix("/api/games"))
        return pages[-2]

    def api(self, method: str, path: str, body: Any = None) -> TestResponse:
        return self.call(method, f"/games{path}", body)

    def call(self, method: str, path: str, body: Any = None) -> TestResponse:
        return self.client.open(f"/api{path}", method=method, json=body, headers=self.bearer)

    def get(self, path: str, tag: str = "") -> Request:
        return lambda: self.client.get(path, headers={**GZIP, "If-None-Match": tag})

    def at_the_table(self) -> Iterator[Work]:
        """The thirtieth hand is saved, looked at and undone, in a new game each time."""
        page, last = f"/games{self.game}", hand(HANDS - 1)
        yield "save", 201, lambda: self.api("POST", f"{self.game}/entries", last)
        yield "page after a change", 200, self.get(page)
        yield "page", 200, self.get(page)
        yield "poll", 304, self.get(f"{page}/held", self.get(f"{page}/held")().headers["ETag"])
        self._undo()
        body, tag = outbox(HANDS - 1), self.get(f"{page}/held")().headers["ETag"]
        yield "tap", 200, lambda: self.tap(body, tag)
        if len(self.api("GET", self.game).get_json()["entries"]) != HANDS:
            raise SystemExit("The hands from the pad were not all stored.")

    def _undo(self) -> None:
        last = self.api("GET", self.game).get_json()["entries"][-1]["id"]
        self.api("DELETE", f"{self.game}/entries/{last}")

    def change(self) -> None:
        """Change a recent game, whose neighbours must then be added up again."""
        recent = self.api("GET", "?until=2025-12-20&limit=1").get_json()["games"][0]["id"]
        if self.api("PATCH", f"/{recent}", {"note": new_id()}).status_code != 200:
            raise SystemExit("A game could not be changed.")

    def looking_back(self) -> Iterator[Work]:
        yield "home", 200, self.get("/")
        yield "history", 200, self.get("/history")
        yield "standings", 200, self.get("/standings?game=sheepshead")
        yield "player", 200, self.get("/players/1")
        yield "figures", 200, self.get("/figures?game=sheepshead")
        yield "public standings", 200, self.get(self.published)
        yield "list", 200, lambda: self.api("GET", "")
        yield "end of the list", 200, lambda: self.api("GET", self.late_page)
        yield "list for one player", 200, lambda: self.api("GET", "?player=1")


def timed(name: str, status: int, request: Request) -> float:
    started = perf_counter()
    answer = request()
    taken = perf_counter() - started
    if answer.status_code != status:
        raise SystemExit(f"“{name}” was answered {answer.status_code}, not {status}.")
    return taken


def ratios(baseline: Flask, club: Club, large: Club) -> tuple[float, dict[str, float]]:
    """The baseline's median time in seconds, and each work's median multiple of the baseline."""
    units: list[float] = []
    multiples: dict[str, list[float]] = defaultdict(list)
    bare = baseline.test_client()

    def beside_the_baseline(
        name: str, status: int, request: Request, change: Callable[[], None] | None = None
    ) -> None:
        # The baseline is timed warm, and so is any work that can be repeated.
        bare.get("/")
        units.append(timed("baseline", 200, lambda: bare.get("/")))
        if name not in ONCE_ONLY:
            request()
        if change:
            change()
        multiples[name].append(timed(name, status, request) / units[-1])

    small_visitor, large_visitor = Visitor(club), Visitor(large)
    for _ in range(ROUNDS):
        for size, visitor in (("", small_visitor), ("large ", large_visitor)):
            for name, status, request in visitor.looking_back():
                beside_the_baseline(size + name, status, request)
                if name in REUSE_SUMS:
                    beside_the_baseline(f"{size}{name}, changed", status, request, visitor.change)
    season = small_visitor.call("POST", "/seasons", SEASON).get_json()["id"]
    for _ in range(ROUNDS):
        for name, status, request in small_visitor.looking_back():
            if name in REUSE_SUMS:
                beside_the_baseline(f"{name}, season", status, request, small_visitor.change)
    small_visitor.call("DELETE", f"/seasons/{season}")
    for _ in range(ROUNDS):
        for work in Visitor(club).at_the_table():
            beside_the_baseline(*work)
    return median(units), {name: median(each) for name, each in multiples.items()}

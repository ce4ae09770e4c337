"""Twenty tables saving hands while 200 phones watch: the real server, on loopback."""

import json
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection, HTTPResponse
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.club import NAMES, Club
from benchmarks.speed import outbox

TABLES = 20
WATCHERS = 200
HANDS = 15
SECONDS_A_HAND = 3  # A real hand takes three or four minutes.
SECONDS = HANDS * SECONDS_A_HAND


class Outcome(NamedTuple):
    requests: int
    failed: int
    lost_or_doubled: int
    saves: list[float]  # In seconds, sorted.
    megabytes: float | None


class Phone:
    def __init__(self, port: int, key: str) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=20)
        self.headers = {"Authorization": f"Bearer {key}", "Accept-Encoding": "gzip"}
        self.headers["Content-Type"] = "application/json"
        self.statuses: list[int] = []
        joined, _ = self.ask("GET", f"/join/{key}")
        self.headers["Cookie"] = joined.headers["Set-Cookie"].partition(";")[0]

    def ask(self, method: str, path: str, body: Any = None) -> tuple[HTTPResponse, bytes]:
        self.connection.request(method, path, body and json.dumps(body), self.headers)
        answer = self.connection.getresponse()
        self.statuses.append(answer.status)
        return answer, answer.read()

    def in_rhythm(self, every: float, times: int, offset: float) -> Iterator[int]:
        start = time.monotonic() + offset * every
        for n in range(times):
            time.sleep(max(start + n * every - time.monotonic(), 0))
            yield n

    def score(self, game: str, offset: float) -> list[float]:
        saves = []
        for n in self.in_rhythm(SECONDS_A_HAND, HANDS, offset):
            started = time.perf_counter()
            self.ask("POST", f"/games/{game}/held", outbox(n))
            saves.append(time.perf_counter() - started)
        return saves

    def watch(self, game: str, offset: float) -> None:
        for _ in self.in_rhythm(1, SECONDS, offset):
            answer, _body = self.ask("GET", f"/games/{game}/held")
            self.headers["If-None-Match"] = answer.headers.get("ETag", "")


@contextmanager
def serving(data: Path) -> Iterator[tuple[int, int]]:
    """The server's port and its process id."""
    command = [sys.executable, "-m", "scorekeeper", "--host", "127.0.0.1", "--port", "0"]
    command += ["--no-browser", "--data", str(data), "--database", ""]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            links = (re.search(rb":(\d+)/join/", line) for line in server.stdout or ())
            yield int(next(filter(None, links))[1]), server.pid
        finally:
            server.kill()


def peak_megabytes(pid: int) -> float | None:
    """Known on Linux alone."""
    status = Path(f"/proc/{pid}/status")
    peak = re.search(r"VmHWM:\s+(\d+)", status.read_text()) if status.exists() else None
    return int(peak[1]) * 1024 / 1e6 if peak else None


def run(club: Club) -> Outcome:
    with serving(club.data) as (port, pid), ThreadPoolExecutor(TABLES + WATCHERS) as pool:
        host = Phone(port, club.key)
        del host.headers["Accept-Encoding"]
        new_game = {"game": "sheepshead", "players": NAMES[:6]}
        games = [
            json.loads(host.ask("POST", "/api/games", new_game)[1])["id"] for _ in range(TABLES)
        ]
        scorers = [Phone(port, club.key) for _ in games]
        watchers = [Phone(port, club.key) for _ in range(WATCHERS)]
        scoring = [pool.submit(p.score, games[n], n / TABLES) for n, p in enumerate(scorers)]
        watching = [
            pool.submit(p.watch, games[n % TABLES], n / WATCHERS) for n, p in enumerate(watchers)
        ]
        dropped = sum(task.exception() is not None for task in scoring)
        dropped += sum(task.exception() is not None for task in watching)
        saves = sorted(save for task in scoring if not task.exception() for save in task.result())
        wrong = 0
        for game in games:
            stored = [
                e["id"] for e in json.loads(host.ask("GET", f"/api/games/{game}")[1])["entries"]
            ]
            wrong += sum(abs(stored.count(f"{n:016x}") - 1) for n in range(HANDS))
        statuses = [status for phone in (host, *scorers, *watchers) for status in phone.statuses]
        failed = dropped + sum(status >= 400 for status in statuses)
        return Outcome(len(statuses), failed, wrong, saves, peak_megabytes(pid))

"""The real server, as its own process on loopback."""

import http.client
import json
import re
import subprocess
import sys


class Server:
    def __init__(self, data, database=None, *options):
        self.options = ["--data", str(data), "--database", database or "", *options]
        self.port = 0
        self.log = data.parent / f"server-{id(self)}.log"
        self.start()

    def start(self):
        """On the same port as before, if it ran before."""
        command = [sys.executable, "-m", "scorekeeper", "--host", "127.0.0.1", "--no-browser"]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*command, "--port", str(self.port), *self.options],
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
                errors="replace",
            )
        self.banner = ""
        for line in self.process.stdout:
            self.banner += line
            if "Ctrl+C" in line:
                break
        link = re.search(r"(?::(\d+))?/join/(\S+)", self.banner)
        assert link, self.log.read_text()
        self.port, self.key = self.port or int(link[1]), link[2]

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def request(self, method, path, body=None, headers=()):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        try:
            connection.request(method, path, body, dict(headers))
            response = connection.getresponse()
            response.body = response.read()
            return response
        finally:
            connection.close()

    def call(self, method, path, body=None, key=None):
        headers = {"Authorization": f"Bearer {key or self.key}"}
        response = self.request(method, f"/api{path}", body and json.dumps(body), headers)
        return response.status, json.loads(response.body)

    def start_game(self, game, players, entries=(), **fields):
        status, made = self.call("POST", "/games", {"game": game, "players": players, **fields})
        assert status == 201, made
        for entry in entries:
            self.add(made["id"], entry)
        return made["id"]

    def add(self, game_id, entry):
        status, game = self.call("POST", f"/games/{game_id}/entries", entry)
        assert status == 201, game

    def read(self, game_id):
        return self.call("GET", f"/games/{game_id}")[1]

"""The real server, as its own process on loopback."""

import http.client
import json
import multiprocessing
import os
import re
import runpy
import subprocess
import sys
import time

CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()
PROCESSES = multiprocessing.get_context("forkserver" if CAN_FORK else "spawn")
PROCESSES.set_forkserver_preload(["tests.support.garbage", "tests.support.warm_up"])


def fresh_process(arguments, output, log):
    with output.open("a") as stdout, log.open("a") as stderr:
        command = [sys.executable, "-m", "scorekeeper", *arguments]
        return subprocess.Popen(command, stdout=stdout, stderr=stderr)


class ForkedProcess(PROCESSES.Process):
    """The same command, in a copy of a process that has already imported everything."""

    def __init__(self, arguments, output, log):
        super().__init__(daemon=True)
        self.arguments, self.output, self.log = arguments, output, log
        self.environment = dict(os.environ)
        self.start()

    def run(self):
        for path, stream in ((self.output, sys.stdout), (self.log, sys.stderr)):
            with path.open("a") as file:
                os.dup2(file.fileno(), stream.fileno())
        os.environ.clear()
        os.environ.update(self.environment)
        sys.argv[1:] = self.arguments
        runpy.run_module("scorekeeper", run_name="__main__")

    def poll(self):
        return self.exitcode

    def wait(self):
        self.join()


class Server:
    """Forking saves seconds. Ask for a `fresh` Python where starting or stopping is the subject."""

    def __init__(self, data, database=None, *options, fresh=False):
        self.options = ["--data", str(data), "--database", database or "", *options]
        self.port = 0
        self.log = data.parent / f"server-{id(self)}.log"
        self.start(fresh)

    def start(self, fresh=False):
        """On the same port as before, if it ran before."""
        arguments = ["--host", "127.0.0.1", "--no-browser", "--port", str(self.port), *self.options]
        output = self.log.with_suffix(".out")
        output.write_text("")
        self.process = (fresh_process if fresh else ForkedProcess)(arguments, output, self.log)
        while b"Ctrl+C" not in output.read_bytes():
            assert self.process.poll() is None, self.log.read_text()
            time.sleep(0.02)
        self.banner = output.read_text("utf-8", "replace")
        link = re.search(r"(?::(\d+))?/join/(\S+)", self.banner)
        self.port, self.key = self.port or int(link[1]), link[2]

    def kill(self):
        self.process.kill()
        self.process.wait()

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

"""Firefox and WebKit, as Debian packages them, each behind the same few WebDriver commands."""

import http.client
import json
import os
import signal
import socket
import subprocess
import time
from pathlib import Path

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"


def until(look, seconds=30):
    """Give the first thing that `look` finds. A refusal may only mean that a page is loading."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            if found := look():
                return found
            failure = AssertionError("It never appeared.")
        except (AssertionError, OSError) as error:
            failure = error
        if time.monotonic() > deadline:
            raise failure
        time.sleep(0.1)


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Driver:
    def _launch(self, command, home):
        self.process = subprocess.Popen(
            command,
            env={"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def close(self):
        os.killpg(self.process.pid, signal.SIGTERM)
        self.process.wait()


class Firefox(Driver):
    """Speaks Marionette, Firefox's own form of WebDriver, so it needs no geckodriver."""

    def __init__(self, home):
        port = _free_port()
        preferences = {
            "marionette.port": port,
            # Whatever Firefox would fetch for itself goes to a closed port on this machine.
            "network.proxy.type": 1,
            **{f"network.proxy.{scheme}": "127.0.0.1" for scheme in ("http", "ssl")},
            **{f"network.proxy.{scheme}_port": _free_port() for scheme in ("http", "ssl")},
        }
        lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in preferences.items())
        (home / "user.js").write_text("".join(lines))
        self._launch(["firefox-esr", "--headless", "--marionette", "--profile", home], home)
        self.port = port

    def connect(self):
        connection = until(lambda: socket.create_connection(("127.0.0.1", self.port), 60), 90)
        with connection:
            self.stream = connection.makefile("rwb")
        self._read()
        self._call("NewSession")

    def close(self):
        super().close()
        if hasattr(self, "stream"):
            self.stream.close()

    def _read(self):
        length = b"".join(iter(lambda: self.stream.read(1) or b":", b":"))
        return json.loads(self.stream.read(int(length)))

    def _call(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self._read()
        assert not error, error
        return result.get("value")

    def visit(self, url):
        self._call("Navigate", url=url)

    def back(self):
        self._call("Back")

    def run(self, script, *args):
        return self._call("ExecuteScript", script=script, args=args)

    def click(self, element):
        self._call("ElementClick", id=element[ELEMENT])


class WebKit(Driver):
    """Safari's engine, in WebKitGTK's small browser on a virtual screen."""

    def __init__(self, home):
        self.port, self.session = _free_port(), ""
        driver = ["WebKitWebDriver", f"--port={self.port}", "--host=127.0.0.1"]
        self._launch(["xvfb-run", "--auto-servernum", *driver], home)

    def connect(self):
        browser = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
        options = {"binary": str(browser), "args": ["--automation"]}
        wanted = {"alwaysMatch": {"webkitgtk:browserOptions": options}}
        self.session = "/" + until(lambda: self._call("", capabilities=wanted), 90)["sessionId"]

    def _call(self, path, **parameters):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request("POST", f"/session{self.session}{path}", json.dumps(parameters))
            response = connection.getresponse()
            value = json.load(response)["value"]
        finally:
            connection.close()
        assert response.status == 200, value
        return value

    def visit(self, url):
        self._call("/url", url=url)

    def back(self):
        self._call("/back")

    def run(self, script, *args):
        return self._call("/execute/sync", script=script, args=args)

    def click(self, element):
        self._call(f"/element/{element[ELEMENT]}/click")

"""An open host behind a real Caddy on loopback, set up by the files that deploy it."""

import json
import os
import re
import socket
import ssl
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.cookiejar import CookieJar
from pathlib import Path
from urllib import request
from urllib.error import HTTPError
from urllib.parse import urlencode, urljoin

import pytest
from bs4 import BeautifulSoup

from tests.support.client import FIVE, Phone
from tests.support.server import Server

pytestmark = pytest.mark.extra_programs
ROOT = Path(__file__).parents[2]
TAPS = {"picker": 1, "partner": 2, "outcome": "win"}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return str(free.getsockname()[1])


class Host:
    """Scorekeeper with the variables of compose.yaml, and Caddy with the Caddyfile."""

    def __init__(self, folder, monkeypatch):
        self.domain, self.port = f"localhost:{free_port()}", free_port()
        self.folder, self.url = folder, f"https://{self.domain}"
        compose = re.sub(r"\$\{DOMAIN.*\}", self.domain, (ROOT / "compose.yaml").read_text())
        for name, value in re.findall(r'(SCOREKEEPER_\w+): "?([^"\s]+)', compose):
            monkeypatch.setenv(name, value)
        self.server = Server(folder / "data", None, "--port", self.port, fresh=True)
        self.log = folder / "caddy.log"

    def start_caddy(self):
        homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder))
        places = {"DOMAIN": self.domain, "UPSTREAM": f"127.0.0.1:{self.port}"}
        environment = {"PATH": os.environ["PATH"], **homes, **places}
        adapt = ["caddy", "adapt", "--config", ROOT / "Caddyfile"]
        config = json.loads(subprocess.check_output(adapt, env=environment))
        # Only these differ: loopback alone, and Caddy's own authority, which nothing else trusts.
        [site] = config["apps"]["http"]["servers"].values()
        site["listen"] = [self.domain.replace("localhost", "127.0.0.1")]
        site["automatic_https"] = {"disable_redirects": True}
        config["apps"]["tls"] = {
            "automation": {"policies": [{"issuers": [{"module": "internal"}]}]}
        }
        config["apps"]["pki"] = {"certificate_authorities": {"local": {"install_trust": False}}}
        (self.folder / "caddy.json").write_text(json.dumps(config))
        with self.log.open("w") as log:
            run = ["caddy", "run", "--config", self.folder / "caddy.json"]
            return subprocess.Popen(run, env=environment, stderr=log)

    def wait_until_healthy(self):
        for _ in range(300):
            try:
                assert Stranger(self).open("/healthz").text == "ok\n"
                return
            except OSError as error:
                last_error = error
                time.sleep(0.1)
        pytest.fail(f"{last_error}\n{self.log.read_text()}")


class Stranger:
    """A browser without JavaScript, which trusts only that Caddy's certificates."""

    def __init__(self, host):
        authority = host.folder / "caddy/pki/authorities/local/root.crt"
        self.url, self.cookies = host.url, CookieJar()
        self.browser = request.build_opener(
            request.ProxyHandler({}),
            request.HTTPSHandler(context=ssl.create_default_context(cafile=authority)),
            request.HTTPCookieProcessor(self.cookies),
        )

    def open(self, path, fields=None, **headers):
        body = None if fields is None else urlencode(fields, True).encode()
        try:
            answer = self.browser.open(
                request.Request(urljoin(self.url, path), body, headers), None, 60
            )
        except HTTPError as refusal:
            answer = refusal
        with answer:
            answer.text = answer.read().decode(errors="replace")
        answer.page = BeautifulSoup(answer.text if "<html" in answer.text else "", "html.parser")
        return answer

    def submit(self, answer, selector, typed=None, **headers):
        form = answer.page.select_one(selector)
        outside = answer.page.select(f"input[form='{form.get('id')}']")
        fields = Phone.values_in(form) | {each["name"]: each["value"] for each in outside}
        return self.open(
            urljoin(answer.url, form.get("action", "")), fields | (typed or {}), **headers
        )

    def start_a_game(self, players):
        self.submit(self.open("/"), "form[action='/start']")
        self.players = players
        table = self.submit(self.open("/games/new?game=sheepshead"), "main form", {"seat": players})
        self.game = re.search(r"/games/\w+", table.url)[0]

    def play_a_hand(self):
        saved = self.submit(self.open(self.game), "#pad", TAPS)
        assert saved.status == 200, saved.page.select_one("main").text
        return saved


def totals(answer):
    return [int(total.text.replace("−", "-")) for total in answer.page.select(".total")]


@pytest.fixture
def host(tmp_path, monkeypatch):
    host = Host(tmp_path, monkeypatch)
    with ExitStack() as running:
        running.callback(host.server.kill)
        running.callback(running.enter_context(host.start_caddy()).kill)
        host.wait_until_healthy()
        yield host


@pytest.fixture
def strangers(host):
    both = Stranger(host), Stranger(host)
    both[0].start_a_game(["Zelda", *FIVE[1:]])
    both[1].start_a_game(["Quincy", *FIVE[1:]])
    return both


def test_two_strangers_play_and_neither_sees_or_changes_the_other(host, strangers):
    for me, other in (strangers, reversed(strangers)):
        assert totals(me.play_a_hand()) == [-1, 2, 1, -1, -1]
        assert all(cookie.secure for cookie in me.cookies)
        assert f"{host.url}/join/" in me.open("/scorebook/keys").text
        for path in ("/", "/history", "/players", "/standings?game=sheepshead", "/scorebook"):
            assert other.players[0] not in me.open(path).text
        for path in (other.game, f"{other.game}/sheet.csv", f"{other.game}/live"):
            assert me.open(path).status == 404
        table = me.open(me.game)
        table.page.select_one("#pad")["action"] = f"{other.game}/entries"
        assert me.submit(table, "#pad", TAPS).status == 404
    assert [totals(each.open(each.game)) for each in strangers] == [[-1, 2, 1, -1, -1]] * 2


def test_one_strangers_flood_of_pdfs_is_turned_away_while_the_other_plays(strangers):
    flooder, player = strangers
    flooding, statuses = [True], set()

    def flood():
        while flooding:
            statuses.add(flooder.open(f"{flooder.game}/sheet.pdf").status)

    with ThreadPoolExecutor(12) as pool:
        for _ in range(12):
            pool.submit(flood)
        try:
            last = [player.play_a_hand() for _ in range(10)][-1]
        finally:
            flooding.clear()
    assert totals(last) == [-10, 20, 10, -10, -10]
    assert statuses == {200, 503}


def test_a_visitor_cannot_claim_another_address_to_pass_the_limit(host):
    statuses = []
    for n in range(11):
        stranger, claim = Stranger(host), {"X-Forwarded-For": f"192.0.2.{n}"}
        statuses.append(stranger.submit(stranger.open("/"), "[action='/start']", **claim).status)
    assert statuses == [200] * 10 + [429]


def test_a_join_key_stays_out_of_the_proxys_log_when_the_server_is_down(host):
    host.server.process.kill()
    link = f"{host.url}/join/{host.server.key}"
    assert Stranger(host).open(link, Referer=link).status == 502
    assert '"status":502' in host.log.read_text()
    assert host.server.key not in host.log.read_text()

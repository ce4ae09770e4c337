"""Idle and half-sent connections cannot fill the server, or its disk."""

import select
import socket
import threading
import time
from contextlib import ExitStack, suppress
from http.client import HTTPConnection

import pytest
from flask import Flask, request
from waitress import wasyncore

from scorekeeper.cli import connections

UPLOAD = b"POST / HTTP/1.1\r\nHost: a\r\nCookie: a=b\r\nContent-Length: 30000000\r\n\r\n"


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(connections, "MAX_CONNECTIONS", 20)
    app = Flask(__name__)
    app.add_url_rule("/", "size", lambda: str(len(request.data)), methods=["GET", "POST"])
    app.add_url_rule("/large", "large", lambda: b"x" * 15_000_000)
    app.add_url_rule("/slow", "slow", lambda: time.sleep(1.5) or "done")
    app.add_url_rule("/busy", "busy", lambda: ("busy", 503))
    server = connections.Server(app, socket.create_server(("127.0.0.1", 0)), None)
    server.adj.asyncore_loop_timeout = server.adj.cleanup_interval = 0.05
    thread = threading.Thread(target=server.run)
    thread.start()
    yield server
    server.trigger.pull_trigger(lambda: wasyncore.close_all(server._map))
    thread.join()
    server.task_dispatcher.shutdown()


@pytest.fixture
def connect(server):
    with ExitStack() as sockets:
        address = ("127.0.0.1", int(server.effective_port))
        yield lambda: sockets.enter_context(socket.create_connection(address, 30))


def ask(connect, method="GET", path="/", body=None, **headers):
    client = HTTPConnection("a")
    client.sock = connect()
    client.request(method, path, body, headers)
    return client.getresponse()


def comes_true(condition, meanwhile=lambda: None):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        with suppress(OSError):
            meanwhile()
        time.sleep(0.02)
    return condition()


@pytest.mark.parametrize(
    ("sent", "trickle"),
    [
        (b"", b""),
        (b"GET / HTTP/1.1\r\nA: ", b"a"),
        (UPLOAD, b"a"),
        (b"GET /large HTTP/1.1\r\n\r\n", b""),
    ],
    ids=["idle", "a trickle of headers", "a trickle of body", "never reads"],
)
def test_a_connection_that_gets_nowhere_is_closed(server, connect, monkeypatch, sent, trickle):
    client = connect()
    client.sendall(sent)
    assert comes_true(lambda: server.active_channels)
    monkeypatch.setattr(connections, "QUIET_SECONDS", 0.3)
    assert comes_true(lambda: not server.active_channels, lambda: client.send(trickle))


def test_a_connection_that_has_been_answered_is_kept_longer(server, connect, monkeypatch):
    assert ask(connect).read() == b"0"
    monkeypatch.setattr(connections, "QUIET_SECONDS", 0)
    time.sleep(0.2)
    assert server.active_channels
    monkeypatch.setattr(connections, "KEEP_ALIVE_SECONDS", 0)
    assert comes_true(lambda: not server.active_channels)


def test_a_client_that_waits_for_a_slow_answer_is_not(connect, monkeypatch):
    monkeypatch.setattr(connections, "QUIET_SECONDS", 1)
    assert ask(connect, path="/slow").read() == b"done"


def test_a_refusal_is_held_back_without_holding_a_thread(server, connect, monkeypatch):
    monkeypatch.setattr(connections, "REFUSAL_SECONDS", 600)
    refused = [connect() for _ in range(server.adj.threads + 1)]
    for client in refused:
        client.sendall(b"GET /busy HTTP/1.1\r\n\r\n")
    assert ask(connect).status == 200
    assert select.select(refused, [], [], 0.2)[0] == []
    monkeypatch.setattr(connections, "REFUSAL_SECONDS", 0.1)
    assert ask(connect, path="/busy").read() == b"busy"


def test_a_full_server_makes_room_for_a_newcomer(connect, monkeypatch):
    monkeypatch.setattr(connections, "QUIET_SECONDS", 600)
    for _ in range(60):
        connect().sendall(b"GET / HT")
    assert ask(connect).status == 200


def test_a_large_body_with_no_key_is_refused_before_it_is_sent(connect):
    client = connect()
    client.sendall(UPLOAD.replace(b"Cookie", b"Other"))
    assert client.recv(12) == b"HTTP/1.1 413"


def test_unfinished_uploads_share_a_bounded_space_and_a_live_one_gets_through(
    server, connect, monkeypatch
):
    monkeypatch.setattr(connections, "MAX_HALF_SENT", 2_500_000)
    monkeypatch.setattr(connections, "QUIET_SECONDS", 600)

    def stalls(client):
        """Send part of an upload, and wait until the server has read all of that."""
        client.sendall(UPLOAD + b"x" * 1_000_000)
        read = client.getsockname(), 1_000_000
        channels = server.active_channels
        return comes_true(lambda: read in [(c.addr, c.half_sent) for c in [*channels.values()]])

    assert all(stalls(connect()) for _ in range(10))
    assert comes_true(lambda: len(server.active_channels) == 2)
    assert ask(connect, "POST", body=b"x" * 2_000_000, Cookie="a=b").read() == b"2000000"

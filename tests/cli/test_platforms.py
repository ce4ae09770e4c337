"""What Windows, macOS, old systems and connection poolers do differently, acted out here."""

import io
import os
import re
import runpy
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import segno
from sqlalchemy import text

from scorekeeper.cli import main, serve
from scorekeeper.store.database import db
from tests.support.client import SPADES_HAND

ROOT = Path(__file__).parents[2]


@pytest.mark.sqlite
def test_windows_gets_its_wildcards_expanded(tmp_path, data, monkeypatch, command):
    for year in (2020, 2021):
        (tmp_path / f"{year}.csv").write_text(f"Date,Ann,Bo,Cy\n{year}-01-31,2,-1,-1\n")
    monkeypatch.setattr("click.core.os", SimpleNamespace(**{**vars(os), "name": "nt"}))
    typed = ["--data", str(data), "import", str(tmp_path / "*.csv"), "--game", "sheepshead"]
    monkeypatch.setattr("sys.argv", ["scorekeeper", *typed])
    assert main() == 0
    standings = command("standings", "--game", "sheepshead", "--json")[1]
    assert '"games": 2' in standings


def test_a_folder_that_cannot_be_written_is_tried_once(monkeypatch, command):
    tries = []

    def refuse(path, *_, **__):
        tries.append(path)
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(
        "tempfile._os", SimpleNamespace(**{**vars(os), "name": "nt", "open": refuse})
    )
    monkeypatch.setattr(Path, "touch", refuse)
    status, _, errors = command("links")
    assert (status, len(tries)) == (1, 1)
    assert "choose another with --data" in errors


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such limit.")
@pytest.mark.parametrize(("hard", "expected"), [(2048, b"900 1900"), (256, b"78 256")])
def test_the_server_asks_for_open_files_and_fits_within_them(hard, expected):
    check = f"""
from resource import *
from scorekeeper.cli.connections import _connections_allowed
setrlimit(RLIMIT_NOFILE, (256, {hard}))
print(_connections_allowed(), getrlimit(RLIMIT_NOFILE)[0])
"""
    assert subprocess.check_output([sys.executable, "-c", check]).strip() == expected


def test_a_macs_bridge_comes_after_its_wi_fi(monkeypatch):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in (("bridge100", "192.168.64.1"), ("en0", "10.0.1.5"))
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert serve.network_addresses() == ["10.0.1.5", "192.168.64.1"]


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_the_qr_code_is_dark_on_light_in_any_terminal(monkeypatch, encoding):
    terminal = io.TextIOWrapper(io.BytesIO(), encoding)
    terminal.isatty = lambda: True
    monkeypatch.setattr("sys.stdout", terminal)
    serve._print_qr("link")
    terminal.seek(0)
    rows = []
    for line in terminal.read().splitlines():
        if blocks := re.fullmatch(r"\x1b\[38;5;231m\x1b\[48;5;16m([ ▀▄█]+)\x1b\[0m", line):
            rows += [[block not in light for block in blocks[1]] for light in ("▀█", "▄█")]
        else:
            rows.append([colour == "16" for colour in re.findall(r"48;5;(16|231)m", line)])
    expected = [list(row) for row in segno.make("link", micro=False).matrix_iter(border=2)]
    assert rows[: len(expected)] == expected


@pytest.mark.sqlite
def test_a_save_is_flushed_past_a_macs_drive_cache(app):
    with app.app_context():
        assert db.session.scalar(text("PRAGMA fullfsync")) == 1


@pytest.mark.sqlite
def test_too_old_a_sqlite_is_named_at_the_start(monkeypatch, command):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    status, _, errors = command("links")
    assert (status, "needs SQLite 3.35 or newer" in errors) == (1, True)


@pytest.mark.postgres
def test_nothing_is_prepared_that_a_pooler_would_lose(app, api):
    api.start(entries=[SPADES_HAND] * 6)
    with app.app_context():
        assert db.session.scalar(text("SELECT count(*) FROM pg_prepared_statements")) == 0


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+psycopg", "sqlite"])
def test_the_run_script_installs_the_driver_that_the_url_needs(monkeypatch, scheme):
    bootstrap = SimpleNamespace(PROGRAMS=ROOT, install=lambda *options: sys.exit(" ".join(options)))
    monkeypatch.setitem(sys.modules, "bootstrap", bootstrap)
    monkeypatch.setattr("sys.argv", ["run.py"])
    monkeypatch.setenv("SCOREKEEPER_DATABASE", f"{scheme}:///scores")
    with pytest.raises(SystemExit) as installed:
        runpy.run_path(str(ROOT / "scripts" / "run.py"))
    assert ("--extra postgres" in installed.value.code) == (scheme != "sqlite")

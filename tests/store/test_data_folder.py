"""The data folder is never started afresh by accident, and its copies can be trusted."""

import os
import shutil
import sqlite3
import stat
from contextlib import closing
from datetime import date

import pytest
from sqlalchemy import event, text

from scorekeeper.store.copies import keep_daily_copy
from scorekeeper.store.database import close, db
from tests.support.client import FOUR, SPADES_HAND
from tests.support.routes import everything_stored
from tests.support.server import Server

pytestmark = pytest.mark.sqlite
on_posix = pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes or signals.")


@pytest.fixture
def file(data):
    return data / "scorekeeper.sqlite"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def copies(file):
    return sorted(copy.stem for copy in (file.parent / "copies").iterdir())


def damage_the_entries(app, file):
    with app.app_context():
        page = db.session.scalar(text("SELECT rootpage FROM sqlite_master WHERE name = 'entries'"))
        close()
    with file.open("r+b") as stored:
        stored.seek((page - 1) * 4096)
        stored.write(b"\xff" * 4096)


@pytest.mark.parametrize("emptied", [False, True], ids=["missing", "empty"])
@pytest.mark.parametrize("sign", ["scorekeeper.sqlite-wal", "copies/daily-2024-01-01.sqlite"])
def test_a_database_that_has_gone_from_among_its_data_is_not_made_anew(
    data, file, command, sign, emptied
):
    (data / "copies").mkdir(parents=True)
    (data / "secret").write_text("old\n")
    (data / sign).write_text("hands")
    if emptied:
        file.touch()
    before = contents(data)
    status, _, errors = command("links")
    assert (status, contents(data)) == (1, before)
    assert f"earlier data ({sign.partition('/')[0]})" in errors
    (data / sign).unlink()
    assert command("links")[0] == 0


@on_posix
def test_a_server_told_to_stop_leaves_every_hand_in_the_one_file(data, file, tmp_path):
    server = Server(data, fresh=True)
    try:
        server.start_game("spades", FOUR, [SPADES_HAND])
        server.process.terminate()
        assert server.process.wait(30) == 0
    finally:
        server.kill()
    with closing(sqlite3.connect(shutil.copy(file, tmp_path))) as alone:
        assert alone.execute("SELECT count(*) FROM entries").fetchone() == (1,)


@on_posix
def test_copies_are_closed_to_other_users_and_so_are_those_made_before(book, file):
    folder = file.parent / "copies"
    folder.mkdir(mode=0o755)
    (folder / "daily-2023-12-31.sqlite").touch(mode=0o644)
    keep_daily_copy(file, date(2024, 1, 1))
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.iterdir())]
    assert modes == [0o700, 0o600, 0o600]


def test_a_damaged_database_is_not_copied_and_pushes_no_copy_out(app, api, file):
    api.start(entries=[SPADES_HAND])
    for day in range(1, 8):
        keep_daily_copy(file, date(2024, 1, day))
    before = copies(file)
    damage_the_entries(app, file)
    with pytest.raises(sqlite3.DatabaseError):
        keep_daily_copy(file, date(2024, 1, 8))
    assert copies(file) == before


def test_copies_dated_in_the_future_push_out_nothing(book, file):
    for year in (2099, 2024):
        for day in range(1, 9):
            keep_daily_copy(file, date(year, 1, day))
    assert [name for name in copies(file) if "2024" in name] == [
        f"daily-2024-01-0{day}" for day in range(2, 9)
    ]


def test_a_health_check_stores_nothing(app, scorer):
    before = everything_stored(app)
    assert scorer.get("/healthz").status_code == 200
    assert everything_stored(app) == before
    with app.app_context():
        assert db.session.scalar(text("SELECT count(*) FROM alembic_version")) == 1


@pytest.mark.parametrize(
    ("trouble", "mended"),
    [("query_only=ON", "query_only=OFF"), ("max_page_count=1", "max_page_count=1000000")],
    ids=["read-only", "full"],
)
def test_the_health_check_fails_for_as_long_as_saves_would(app, scorer, trouble, mended):
    pragmas = [trouble]
    with app.app_context():
        event.listen(db.engine, "checkout", lambda to, *_: to.execute(f"PRAGMA {pragmas[-1]}"))
    assert scorer.get("/healthz").status_code == 503
    pragmas.append(mended)
    assert scorer.get("/healthz").status_code == 200


@pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="Only Linux has prlimit.")
def test_the_health_check_meets_a_disk_that_takes_no_more(data, file):
    import resource

    server = Server(data)
    try:
        game = server.start_game("spades", FOUR)
        size = file.with_name(f"{file.name}-wal").stat().st_size
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size + 9000, -1))
        assert server.call("POST", f"/games/{game}/entries", SPADES_HAND)[0] == 503
        assert server.request("GET", "/healthz").status == 503
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (-1, -1))
        assert server.request("GET", "/healthz").status == 200
    finally:
        server.kill()


def test_the_health_check_fails_once_a_save_has_met_damage(app, api, scorer, file):
    game = api.start()
    damage_the_entries(app, file)
    assert api.add(game, SPADES_HAND).status_code == scorer.get("/healthz").status_code == 503

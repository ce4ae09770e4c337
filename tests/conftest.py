"""The app on an empty database, and a fixed cast: a scorer, a watcher and an outsider."""

import gc
import os
import secrets
import shutil

import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import create_engine, make_url

from scorekeeper.cli import main
from scorekeeper.scorebook import books
from scorekeeper.store.database import db
from scorekeeper.web.app import create_app
from scorekeeper.web.settings import Settings
from tests.support import compiled
from tests.support.client import Phone, Script
from tests.support.server import Server

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--postgres", metavar="URL", help="Run on this PostgreSQL server, not SQLite.")
    parser.addoption("--no-skips", action="store_true", help="Fail a test that would be skipped.")


def pytest_configure(config):
    if "not slow" in config.getoption("markexpr"):
        settings.register_profile("short", settings.default, max_examples=30)
        settings.load_profile("short")


def _interleaved(items):
    """Spread the browser's files, which often wait, among the others, so that no core is idle."""
    in_browser = {item.path: "browser" in item.fixturenames for item in items}
    turn = {}
    # The browser's are longer, so the last of them starts well before the end.
    for kind, last_turn in ((True, 0.75), (False, 1)):
        paths = [path for path in in_browser if in_browser[path] is kind]
        turn |= {path: last_turn * n / len(paths) for n, path in enumerate(paths)}
    return sorted(items, key=lambda item: turn[item.path])


def pytest_collection_modifyitems(config, items):
    """Leave out the tests of the other database; on PostgreSQL, also those that use none."""

    def belongs(item):
        if config.getoption("postgres"):
            return "database" in item.fixturenames and not item.get_closest_marker("sqlite")
        return not item.get_closest_marker("postgres")

    config.hook.pytest_deselected(items=[item for item in items if not belongs(item)])
    items[:] = _interleaved([*filter(belongs, items)])
    gc.freeze()  # Or each collection of garbage walks every module and test again.


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("no_skips"):
        report.outcome = "failed"
    return report


@pytest.fixture(autouse=True, scope="session")
def _no_settings_from_outside():
    for name in [name for name in os.environ if name.startswith("SCOREKEEPER_")]:
        del os.environ[name]


@pytest.fixture(autouse=True, scope="session")
def _compiled_once():
    compiled.share_between_apps()


@pytest.fixture(scope="session")
def empty_data(tmp_path_factory):
    """A data folder that is migrated once, for each test to copy."""
    folder = tmp_path_factory.mktemp("empty")
    with create_app(Settings(folder)).app_context():
        db.engine.dispose()
    return folder


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def database(request):
    """The URL of an empty PostgreSQL database, or None for SQLite."""
    server = request.config.getoption("postgres")
    if not server:
        yield None
        return
    url, name = make_url(server), f"test_{secrets.token_hex(6)}"
    engine = create_engine(url.set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        yield url.set(database=name).render_as_string(hide_password=False)
        connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    engine.dispose()


@pytest.fixture
def app_settings(data, database):
    """Override this to test another setup: `return app_settings._replace(open=True)`."""
    return Settings(data, database)


@pytest.fixture
def app(app_settings, data, database, empty_data):
    if not database and not data.exists():
        shutil.copytree(empty_data, data)
    app = create_app(app_settings)
    yield app
    with app.app_context():
        db.engine.dispose()


@pytest.fixture
def book(app):
    with app.app_context():
        return books.add("Family")


@pytest.fixture
def other_book(app, book):
    with app.app_context():
        return books.add("Club")


@pytest.fixture
def api(app, book):
    return Script(app, book.score_key)


@pytest.fixture
def scorer(app, book):
    return Phone(app, book.score_key)


@pytest.fixture
def watcher(app, book):
    return Phone(app, book.watch_key)


@pytest.fixture
def outsider(app, other_book):
    return Phone(app, other_book.score_key)


@pytest.fixture
def command(data, database, capsys):
    """Run `scorekeeper …` on the test's database; gives the exit status, output and errors."""

    def run(*args):
        status = main([*map(str, args), "--data", str(data), "--database", database or ""])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def own_server(data, empty_data):
    """The real server, for one test alone, which may leave it stopped."""
    shutil.copytree(empty_data, data)
    server = Server(data)
    yield server
    server.kill()

"""The app on an empty database, and a fixed cast: a scorer, a watcher and an outsider."""

import secrets

import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import create_engine, make_url

from scorekeeper.cli import main
from scorekeeper.scorebook import books
from scorekeeper.store.database import db
from scorekeeper.web.app import create_app
from scorekeeper.web.settings import Settings
from tests.support.client import Phone, Script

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


def pytest_collection_modifyitems(config, items):
    """Leave out the tests that are about the other database."""
    other = "sqlite" if config.getoption("postgres") else "postgres"
    config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker(other)])
    items[:] = [item for item in items if not item.get_closest_marker(other)]


@pytest.fixture(autouse=True)
def _no_settings_from_outside(monkeypatch):
    for name in ("DATA", "DATABASE", "SECRET", "PUBLIC_URL", "TRUSTED_PROXY"):
        monkeypatch.delenv(f"SCOREKEEPER_{name}", raising=False)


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
def app(data, database):
    app = create_app(Settings(data, database))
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

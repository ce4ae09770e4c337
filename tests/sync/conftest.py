import pytest

from scorekeeper.store.database import db
from scorekeeper.store.models import Game
from tests.support.client import Phone
from tests.sync.phones import Node, Tab


@pytest.fixture(scope="session")
def node():
    node = Node()
    yield node
    node.process.communicate()


@pytest.fixture
def new_phone(node, app, book):
    node.wind_back()
    return lambda game_id=None, key=None: Tab(
        node, Phone(app, key or book.score_key).client, game_id
    )


@pytest.fixture
def table(new_phone, book):
    """Start a game on one phone, and give that phone and a second, both up to date."""

    def start(players, entries=(), game="sheepshead", **rules):
        first = new_phone()
        setup = {"game": game, "players": players, "rules": rules, "first_dealer": 0}
        first.game_id = first.phone("start", book.id, setup)
        for entry in entries:
            first.add(entry)
        return first.sync(), new_phone(first.game_id).sync()

    return start


@pytest.fixture
def stored(api):
    """Give the entries that the server holds of a tab's game, as the API has them."""
    return lambda tab: api.read({"id": tab.read("id")})["entries"]


@pytest.fixture
def game_count(app):
    def count():
        with app.app_context():
            return db.session.query(Game).count()

    return count

import pytest

from scorekeeper.games import GAMES
from scorekeeper.scorebook import presets
from tests.support.client import SPADES_HAND
from tests.support.seasons import sheepshead_season, spades_season  # noqa: F401


@pytest.fixture
def furnished(app, book, api, command, tmp_path):
    """A scorebook with one of everything, and the route arguments that name them."""
    game = api.start(players=["Zelda", "Bo", "Cy", "Di"], entries=[{**SPADES_HAND, "id": "first"}])
    with app.app_context():
        presets.save(book.id, GAMES["spades"], "Zelda’s", GAMES["spades"].rules())
    sheet = tmp_path / "club.csv"
    sheet.write_text("Date,Zelda,Bo,Cy\n2020-01-31,2,-1,-1\n")
    assert command("import", sheet, "--game", "sheepshead", "--book", book.name)[0] == 0
    first_of_each = dict.fromkeys(("entry_id", "player_id", "preset_id", "import_id"), 1)
    return {"game_id": game["id"], "key": "first", "book_id": book.id, **first_of_each}

"""What a game, a scorebook and an address may hold or do, and the refusal past it."""

from scorekeeper.files import backup
from tests.support.client import SHEEPSHEAD_HAND


def test_a_full_game_can_be_ended_and_restored(app, book, api, monkeypatch):
    monkeypatch.setattr("scorekeeper.scorebook.entries.MAX_ENTRIES", 2)
    game = api.start("sheepshead", entries=[SHEEPSHEAD_HAND] * 2)
    assert api.add(game, SHEEPSHEAD_HAND).status_code == 422
    assert api.add(game, {"kind": "end", "id": "end"}).json["result"]
    assert api.call("PUT", f"/games/{game['id']}/entries/end", SHEEPSHEAD_HAND).status_code == 422
    with app.app_context():
        assert backup.restore(backup.dump(book.id)).id != book.id

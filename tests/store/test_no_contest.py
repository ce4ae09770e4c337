"""The first format counted a game that nobody played, or that ended level, as a win for all."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

RELEASED = Path(__file__).parent / "formats/1/scorekeeper.sqlite"
UNPLAYED = 3  # A game of Spades with no entry that counts.


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("points", "summary"), [([0, 0], (None, False, False)), ([250, 250], ("spades", False, True))]
)
def test_an_upgrade_corrects_the_stored_summary(data, command, points, summary):
    data.mkdir()
    path = shutil.copy(RELEASED, data)
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("DELETE FROM entries WHERE game_id = ?", [UNPLAYED])
        old.execute(
            "INSERT INTO entries (game_id, key, position, data, revision, deleted, at) "
            "VALUES (?, 'card', 1, ?, 1, 0, '2024-01-01 00:00:00')",
            [UNPLAYED, json.dumps({"kind": "totals", "points": points})],
        )
        old.execute("UPDATE games SET finished = 1, deleted = 0 WHERE id = ?", [UNPLAYED])
        old.execute("UPDATE seats SET won = 1, counts_in = 'spades' WHERE game_id = ?", [UNPLAYED])
    assert command("standings", "--game", "spades", "--json")[0] == 0
    with closing(sqlite3.connect(path)) as new:
        seats = new.execute("SELECT counts_in, won, tied FROM seats WHERE game_id = ?", [UNPLAYED])
        assert set(seats) == {summary}

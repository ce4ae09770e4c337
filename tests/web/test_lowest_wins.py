"""A game that the app has never heard of, won by the lowest total, comes out right everywhere."""

import csv
import io

import pytest
from openpyxl import load_workbook
from pypdf import PdfReader

from scorekeeper.files import backup
from scorekeeper.games import GAMES
from scorekeeper.scorebook import history, records, standings
from tests.support.client import soup, words
from tests.support.golf import GOLF

PLAYERS = ["Ann", "Bo", "Cy"]


@pytest.fixture
def game(monkeypatch, api):
    """Bo wins with 3 and then with 5. Cy, with fewer strokes than Ann, is second."""
    monkeypatch.setitem(GAMES, "golf", GOLF)
    for holes in ([[9, 1, 4], [8, 2, 3]], [[7, 2, 4], [6, 3, 5]]):
        entries = [{"kind": "hand", "strokes": strokes} for strokes in holes]
        latest = api.start(game="golf", players=PLAYERS, entries=entries)
    return latest


def ranks(book_id):
    return [(s.rank, s.name, s.wins) for s in standings.of_players(book_id, history.Filter("golf"))]


def in_order(text, *parts):
    places = [text.index(part) for part in parts]
    return places == sorted(places)


def test_the_lowest_total_wins(game):
    assert game["result"] == {"winners": [1], "reason": "hands"}


def test_history_lists_the_winner_first(game, watcher):
    card = soup(watcher.get("/history")).select_one(".card").get_text(" ")
    assert in_order(card, "Bo", "Cy", "Ann")


def test_standings_part_equal_wins_by_fewer_strokes(app, book, game, watcher):
    with app.app_context():
        assert ranks(book.id) == [(1, "Bo", 2), (2, "Cy", 0), (3, "Ann", 0)]
    assert in_order(words(watcher.get("/standings?game=golf")), "Bo", "Cy", "Ann")


def test_records_count_the_fewest_strokes_as_best(app, book, game):
    with app.app_context():
        [(_, found)] = records.of_book(book.id)
    held = {record.title: (record.holders, record.value) for record in found}
    assert held["Best hand"] == ("Bo", 1)
    assert held["Lowest score"] == ("Bo", 3)
    assert held["Most wins"] == ("Bo", 2)


def test_a_players_best_game_is_their_lowest(game, watcher):
    link = soup(watcher.get("/players")).find("a", string="Bo")
    page = words(watcher.get(link["href"]))
    assert "Best game 3" in page
    assert "Worst game 5" in page


def test_every_export_puts_the_winner_first(game, watcher):
    def download(ending):
        return watcher.get(f"/games/{game['id']}/sheet.{ending}").data

    places = [["1", "Bo", "5"], ["2", "Cy", "9"], ["3", "Ann", "13"]]
    assert list(csv.reader(io.StringIO(download("csv").decode())))[-3:] == places
    summary = load_workbook(io.BytesIO(download("xlsx")))["Summary"]
    assert [[str(cell) for cell in row[:3]] for row in summary.values][-3:] == places
    assert "1. Bo: 5\n2. Cy: 9\n3. Ann: 13" in download("txt").decode()
    pdf = " ".join(PdfReader(io.BytesIO(download("pdf"))).pages[0].extract_text().split())
    assert "1 Bo 5 2 Cy 9 3 Ann 13" in pdf


def test_a_backup_keeps_the_order(app, book, game):
    with app.app_context():
        restored = backup.restore(backup.dump(book.id))
        assert ranks(restored.id) == ranks(book.id)
        newest = history.everything(restored.id, history.Filter())[0]
    assert [(side.name, side.won) for side in newest.sides] == [
        ("Bo", True),
        ("Cy", False),
        ("Ann", False),
    ]

"""Standings, by game and period."""

import csv
import json

import pytest

from tests.support.client import words
from tests.support.seasons import rows


def test_spades_standings_count_finished_games_by_player_and_partnership(watcher, spades_season):
    answer = watcher.get("/standings?game=spades")
    assert rows(answer) == [
        "1 Cy 3 0 100% 3 of 3",
        "2 Ann 2 1 67% 2 of 3",
        "3 Di 1 2 33% 1 of 3",
        "4 Bo 0 3 0% 0 of 3",
    ]
    assert rows(answer, 1)[:2] == ["1 Ann & Cy 2 0 100% 2 of 2", "2 Cy & Di 1 0 100% 1 of 1"]


@pytest.mark.parametrize(
    ("period", "games"),
    [("year=2023", 1), ("year=2024", 2), ("year=2024&month=2", 1), ("since=2024-01-01", 2)],
)
def test_standings_keep_to_their_period(watcher, spades_season, period, games):
    assert any(
        f"Cy {games} 0" in row for row in rows(watcher.get(f"/standings?game=spades&{period}"))
    )


def test_totals_alone_count_in_totals_but_not_per_hand(watcher, sheepshead_season):
    answer = watcher.get("/standings?game=sheepshead&least=2")
    assert rows(answer)[0] == "1 Bo +22 2 11.0 0.67 $0.20"
    assert rows(answer)[-1] == "– Fay −2 1 −2.0 −0.50 −$0.20"
    assert rows(answer, 1)[-1].startswith("1 Apr 2024 22 ")
    table = list(
        csv.DictReader(watcher.get("/standings.csv?game=sheepshead").text[1:].splitlines())
    )
    assert (table[0]["player"], table[-1]["points"]) == ("Bo", "-21")


def test_standings_follow_corrections_and_deletions(api, command, sheepshead_season):
    def bo():
        table = json.loads(command("standings", "--game", "sheepshead", "--json")[1])
        return next((row["games"], row["points"]) for row in table if row["player"] == "Bo")

    path = f"/games/{sheepshead_season['id']}"
    api.call("PATCH", path, {"rules": {"double_on_the_bump": True}})
    assert bo() == (2, 18)
    api.call("DELETE", path)
    assert bo() == (1, 20)


def test_a_filter_that_cannot_be_gets_a_sentence(watcher):
    answer = watcher.get("/standings?since=2024-02-01&until=2024-01-01")
    assert (answer.status_code, "swap them" in words(answer, ".problem")) == (422, True)

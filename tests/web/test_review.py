"""History, standings, players' pages and records."""

import csv
import json

import pytest
from sqlalchemy import event

from scorekeeper.store.database import db
from tests.support.client import FIVE, SHEEPSHEAD_HAND, SIX, SPADES_HAND, soup, words

NIL = {"kind": "hand", "bids": ["nil", 3, 6, 3], "tricks": [0, 3, 7, 3]}  # 161 and 60


def rows(answer, table=0):
    found = soup(answer).select("table")[table].select("tr")[1:]
    return [" ".join(row.get_text(" ").split()) for row in found]


def figures(answer):
    pairs = zip(soup(answer).select("dt"), soup(answer).select("dd"), strict=True)
    return {name.text: " ".join(value.get_text(" ").split()) for name, value in pairs}


@pytest.fixture
def spades_season(api):
    """Ann wins with Cy twice and then loses with Bo. A fourth game is not finished."""
    short = {"rules": {"target": 80}}
    api.start(entries=[SPADES_HAND], played_on="2023-12-31", **short)
    api.start(entries=[NIL], played_on="2024-01-01", **short)
    api.start(
        players=["Cy", "Ann", "Di", "Bo"], entries=[SPADES_HAND], played_on="2024-02-01", **short
    )
    api.start(entries=[SPADES_HAND], played_on="2024-02-02")


@pytest.fixture
def sheepshead_season(api):
    """An evening that nobody ended, and a game of totals alone."""
    alone = {"kind": "hand", "picker": 1, "outcome": "loss"}
    hands = [
        SHEEPSHEAD_HAND,
        {"kind": "leaster", "winner": 2},
        alone,
        {"kind": "leaster", "winner": 1},
    ]
    evening = api.start("sheepshead", SIX, hands, played_on="2024-03-01", rules={"stake_cents": 10})
    totals = {"kind": "totals", "points": [-20, 20, 0, 0, 0]}
    api.start("sheepshead", FIVE, [totals], played_on="2024-04-01")
    return evening


def test_history_is_newest_first_by_day_with_scores_and_winners(watcher, spades_season):
    page = soup(watcher.get("/history"))
    assert [day.text for day in page.select(".day")][::3] == [
        "Friday 2 February 2024",
        "Sunday 31 December 2023",
    ]
    assert page.select_one(".won").text.strip() == "★ Cy & Di 82"


@pytest.mark.parametrize(
    ("query", "games"),
    [("", 6), ("game=spades", 4), ("player=6", 1), ("since=2024-01-01&until=2024-02-01", 2)],
)
def test_history_is_filtered_by_its_url(watcher, spades_season, sheepshead_season, query, games):
    assert len(soup(watcher.get(f"/history?{query}")).select(".card")) == games
    assert len(watcher.get(f"/history.csv?{query}").text.splitlines()) == games + 1


def test_history_is_paged_and_keeps_its_filter(watcher, api):
    ids = [api.start()["id"] for _ in range(27)]
    first = soup(watcher.get("/history?game=spades"))
    older = first.select_one("[rel=next]")["href"]
    second = soup(watcher.get(older))
    assert "game=spades" in older
    assert [c["data-game"] for page in (first, second) for c in page.select(".card")] == ids[::-1]
    assert not second.select("[rel=next]")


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


def test_a_spades_players_page(watcher, spades_season):
    answer = watcher.get("/players/1")
    assert figures(answer) == {
        "Games won": "67% 2 of 3",
        "Contracts made": "67% 2 of 3",
        "Bags a hand": "1.00 3 in 3 hands",
        "Nils made": "100% 1 of 1",
        "Best partner": "Cy won 2 of 2 games",
        "Best game": "161 1 January 2024",
        "Worst game": "−50 1 February 2024",
        "Games in a row, now": "1 lost",
        "Longest streaks": "2 won; 1 lost",
    }
    assert rows(answer, 1) == ["Bo 100% 2 of 2", "Di 67% 2 of 3", "Cy 0% 0 of 1"]


def test_a_sheepshead_players_page_keeps_leasters_apart_from_going_alone(
    watcher, sheepshead_season
):
    assert (
        figures(watcher.get("/players/2")).items()
        >= {
            "Points": "+22 in 2 games",
            "Games won": "50% 1 of 2",
            "Hands picked": "67% 2 of 3",
            "Won as picker": "50% 1 of 2",
            "Won as partner": "– none yet",
            "Won alone": "0% 0 of 1",
            "Leasters won": "100% 1 of 1",
            "Best partner": "Cy won 1 of 1 hand",
        }.items()
    )


def test_the_records(watcher, spades_season):
    assert (
        figures(watcher.get("/records")).items()
        >= {
            "Highest score": "161 Ann and Cy 1 January 2024",
            "Most nils made in a game": "1 Ann 1 January 2024",
            "Longest winning streak": "3 Cy",
        }.items()
    )


def test_empty_pages_say_what_to_do_next(watcher):
    for url in ("/", "/history", "/standings", "/records", "/players"):
        assert words(watcher.get(url), ".empty"), url


def test_a_filter_that_cannot_be_gets_a_sentence(watcher):
    answer = watcher.get("/standings?since=2024-02-01&until=2024-01-01")
    assert (answer.status_code, "swap them" in words(answer, ".problem")) == (422, True)


def test_the_number_of_queries_does_not_grow_with_the_games(app, api, watcher):
    urls = ["/", "/history", "/history.csv", "/records", "/players/1"]
    urls += ["/standings?game=spades", "/standings?game=sheepshead"]
    queries = []
    with app.app_context():
        event.listen(db.engine, "before_cursor_execute", lambda *query: queries.append(query))

    def counts_after(rounds):
        for n in range(rounds):
            api.start(
                players=["Ann", "Bo", "Cy", f"Guest {n}"], entries=[NIL], rules={"target": 80}
            )
            api.start("sheepshead", entries=[SHEEPSHEAD_HAND])
        counts = []
        for url in urls:
            queries.clear()
            assert watcher.get(url).status_code == 200
            counts.append(len(queries))
        return counts

    few = counts_after(1)
    assert counts_after(20) == few
    assert 0 < min(few) <= max(few) <= 8

"""Players' pages and records."""

from tests.support.seasons import figures, rows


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

"""A file that comes back: with a name corrected, a row edited, or as it was read last time."""

from datetime import date

import pytest

from scorekeeper.errors import Conflict
from scorekeeper.files import backup, importing
from scorekeeper.files.importing.plans import AS_NEW, FROM_ZERO, KEEP, UPDATE
from scorekeeper.files.importing.reader import Unsettled
from tests.support.importing import Club
from tests.support.workbooks import GAMES, workbook

SEASON = """Date,Ann,Bo,Curt,Di
2024-01-05,4,-1,-3,
2024-01-12,-2,-2,7,-3
2024-01-19,1,5,,-6
"""
CORRECTED = SEASON.replace("Curt", "Kurt") + "2024-01-26,1,1,-2,\n"
RUNNING = "Date,Ann,Bo,Cy\n2024-01-05,4,-1,-3\n2024-01-12,7,-2,-5\n2024-01-19,9,-1,-8\n"


@pytest.fixture
def club(app, book):
    with app.app_context():
        yield Club(book)


@pytest.mark.parametrize("has_played", [False, True])
def test_a_corrected_heading_doubles_no_game(club, has_played):
    club.add(SEASON)
    if has_played:
        club.play(["Kurt", "Ann", "Bo"])
    [plan] = club.plan(CORRECTED)
    assert (plan.respellings, plan.offers, plan.edits) == ([(("Curt", "Kurt"), 2)], [], [])
    with pytest.raises(Conflict, match="2 rows"):
        club.add(CORRECTED)
    assert club.add(CORRECTED, ["curt kurt"]) == 1
    assert club.points == {"Ann": 4, "Bo": 3, "Kurt": 2, "Di": -9}
    assert (club.add(CORRECTED, ["curt kurt"]), club.add(CORRECTED), club.add(SEASON)) == (0, 0, 0)


def test_a_corrected_heading_is_noticed_between_two_files_of_one_command(club):
    sources = club.sources([SEASON, CORRECTED])
    importing.store(club.id, club.game, sources, ["curt kurt"])
    assert club.points == {"Ann": 4, "Bo": 3, "Kurt": 2, "Di": -9}


def test_a_respelling_left_unticked_in_one_file_takes_no_games_from_the_next(club):
    other = "Date,Ann,Bo,Bert\n2023-01-05,4,-1,-3\n2023-01-06,9,-2,-7\n"
    importing.store(club.id, club.game, club.sources([SEASON, other]))
    sources = club.sources([SEASON.replace("Curt", "Kurt"), other.replace("Bert", "Kurt")])
    importing.store(club.id, club.game, sources, [KEEP, "bert kurt"])
    assert (club.points["Curt"], club.points.get("Kurt")) == (4, -10)


def test_two_files_that_change_one_game_differently_are_taken_one_at_a_time(club):
    club.add(SEASON)
    before = club.points
    files = [SEASON.replace("4,-1,-3,", scores) for scores in ("4,-1,-2,-1", "4,-1,-1,-2")]
    with pytest.raises(Conflict, match=r"both change a game of .*2024; import them one at a time"):
        importing.store(club.id, club.game, club.sources(files), [UPDATE])
    assert club.points == before
    for text in files:
        club.add(text, [UPDATE])
    assert club.points == {"Ann": 3, "Bo": 2, "Curt": 6, "Di": -11}


def test_the_same_scores_under_another_name_can_be_other_games(club):
    club.add(SEASON)
    assert club.add(CORRECTED, [AS_NEW]) == 3
    assert (club.points["Curt"], club.points["Kurt"]) == (4, 2)


@pytest.mark.parametrize(
    ("old", "new", "changed"),
    [
        ("4,-1,-3,", "9,-7,-2,", {"Ann": 8, "Bo": -4, "Curt": 5}),
        ("4,-1,-3,", "4,-1,,-3", {"Curt": 7, "Di": -12}),
        ("01-05", "01-06", {}),
    ],
    ids=["scores", "players", "date"],
)
def test_an_edited_row_updates_its_game(club, old, new, changed):
    club.add(SEASON)
    points, edited = club.points, SEASON.replace(old, new)
    with pytest.raises(Conflict, match="1 row"):
        club.add(edited, name="later.csv")
    club.add(edited, [UPDATE], name="later.csv")
    assert (club.points, len(club.games)) == (points | changed, 3)
    assert club.games[0].played_on == date.fromisoformat(edited.splitlines()[1][:10])
    assert club.add(edited) == 0


def test_another_game_of_the_same_day_in_another_file_is_new(club):
    club.add(SEASON)
    assert club.add("Date,Ann,Bo,Curt\n2024-01-05,-9,2,7\n", name="late game.csv") == 1


def test_an_evening_of_hands_that_has_grown_is_the_same_game(club):
    hands = "Date,Ann,Bo,Cy\n2024-01-05,2,-1,-1\n2024-01-05,-2,4,-2\n"
    club.add(hands, rows="hands")
    club.add(hands + "2024-01-05,3,3,-6\n", [UPDATE], name="later.csv")
    assert club.points == {"Ann": 3, "Bo": 6, "Cy": -9}


def test_choices_are_remembered_by_one_scorebook_and_its_backup(club, other_book):
    club.add(RUNNING, running=True, roles={"Cy": "player"})
    next_year = RUNNING.replace("2024", "2025")
    restored = Club(backup.restore(backup.dump(club.id)))
    assert (restored.add(next_year, [FROM_ZERO]), restored.points["Ann"]) == (3, 18)
    for asked, text in ((Club(other_book), next_year), (club, next_year.replace("Bo", "Ed"))):
        with pytest.raises(Unsettled):
            asked.add(text)


def test_a_column_skipped_by_its_letter_is_remembered_by_its_heading(club):
    club.add("Date,Ann,Bo,Pot\n2024-01-05,4,-4,3\n", roles={"D": "skipped"})
    club.add("Date,Pot,Ann,Bo\n2024-01-12,3,1,-1\n")
    assert club.points == {"Ann": 5, "Bo": -5}


def test_undo_forgets_the_choices(club):
    club.add(RUNNING, running=False)
    club.undo_latest()
    with pytest.raises(Unsettled):
        club.add(RUNNING)


def test_remembered_running_totals_are_not_forced_on_a_file_of_scores(club):
    club.add(RUNNING, running=True)
    with pytest.raises(Unsettled, match="seems not to"):
        club.add("Date,Ann,Bo,Cy\n2025-01-05,4,-1,-3\n2025-01-12,-7,2,5\n2025-01-19,3,-4,1\n")


def test_remembered_worksheets_never_hide_a_new_one(club):
    years = {str(year): [GAMES[0], [f"{year}-01-05", 3, -1, -2]] for year in (2022, 2023, 2024)}
    first_two = workbook(**dict(list(years.items())[:2]))
    assert (club.add(first_two, sheets=["2023"]), club.add(first_two)) == (1, 0)
    assert club.add(workbook(**years)) == 2


def test_an_edit_names_the_players_and_dates_that_differ(club):
    club.add(SEASON)
    [plan] = club.plan(SEASON.replace("4,-1,-3,", "4,-1,,-3").replace("01-12", "01-13"))
    assert [*map(str, plan.edits)] == [
        "5 January 2024, row 2: Curt had −3, now no score; Di had no score, now −3",
        "13 January 2024, row 3: the date was 12 January 2024",
    ]


def test_an_edited_note_is_offered_and_leaves_a_corrected_score_alone(club):
    noted = "Date,Ann,Bo,Cy,Notes\n2024-01-05,2,-1,-1,Rain\n2024-01-05,2,-1,-1,Snow\n"
    club.add(noted)
    club.correct(club.games[1].id, [4, -2, -2])
    edited = noted.replace("Snow", "Sleet")
    assert [[*edit.changes()] for edit in club.plan(edited)[0].edits] == [
        ["the note is now “Sleet”"]
    ]
    assert (club.add(edited), club.games[1].note) == (0, "Snow")
    club.add(edited, [UPDATE])
    assert ([game.note for game in club.games], club.points["Ann"]) == (["Rain", "Sleet"], 6)
    assert club.plan(edited)[0].edits == []


def test_an_undated_file_given_another_day_doubles_nothing(club):
    undated = "Ann,Bo,Cy\n14,-1,-13\n-22,15,7\n9,-5,-4\n"
    club.add(undated, rows="games", played_on=date(2024, 1, 5))
    grown, later = undated.replace("9,-5", "8,-4") + "-9,3,6\n", {"played_on": date(2024, 1, 12)}
    with pytest.raises(Conflict, match="3 rows"):
        club.add(grown, name="later.csv", **later)
    assert club.add(grown, [KEEP], **later) == 1
    assert [game.played_on.day for game in club.games] == [5, 5, 5, 12]


def test_an_emptied_note_is_offered_but_not_a_missing_column(club):
    noted = "Date,Ann,Bo,Cy,Notes\n2024-01-05,2,-1,-1,Rain\n"
    club.add(noted)
    assert club.plan("Date,Ann,Bo,Cy\n2024-01-05,2,-1,-1\n")[0].edits == []
    emptied = noted.replace("Rain", "")
    assert [*map(str, club.plan(emptied)[0].edits)] == ["5 January 2024, row 2: the note is gone"]
    club.add(emptied, [UPDATE])
    assert (club.games[0].note, club.plan(emptied)[0].edits) == ("", [])
    club.undo_latest()
    assert club.games[0].note == "Rain"

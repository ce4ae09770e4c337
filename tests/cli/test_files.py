"""`scorekeeper import`, `backup` and `restore`."""

import json
import os
import sys

import pytest

from scorekeeper.cli import files, main

SEASON = "Date,Ann,Bo,Cy\n2024-01-05,4,-1,-3\n2024-01-12,-2,0,2\n"
GAME = ("--game", "sheepshead")


@pytest.fixture
def saved(tmp_path):
    def save(text, name="club.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save


def standings(command, *more, figure="points"):
    return {
        s["player"]: s[figure] for s in json.loads(command("standings", *GAME, "--json", *more)[1])
    }


def refusal(answer):
    status, output, errors = answer
    assert (status, output, errors.count("\n")) == (1, "", 1)
    return errors


def test_files_are_imported_once_and_the_standings_are_their_sums(command, saved):
    years = saved(SEASON), saved(SEASON.replace("2024", "2023"), "older.csv")
    status, output, errors = command("import", *years, *GAME)
    assert (status, errors) == (0, "")
    assert "older.csv: 2 games added, 0 already there." in output
    assert "A 0 means that a player played and broke even" in output
    assert "club.csv: 0 games added, 2 already there." in command("import", *years, *GAME)[1]
    assert standings(command) == {"Ann": 4, "Bo": -2, "Cy": -2}


def test_a_dry_run_tells_all_and_stores_nothing(command, saved):
    text = "Date,Ann,Bo,John,Jon\n2024-01-05,1,2,-3,\n2024-01-12,1,2,-3,\n2024-01-19,1,4,,-6\n"
    output = command("import", saved(text), *GAME, "--dry-run")[1]
    assert "3 games to add" in output
    assert "from 5 January 2024 to 19 January 2024" in output
    assert "New players: Ann, Bo, John and Jon." in output
    assert "Jon may be John" in output
    assert "row 4 (19 January 2024) sum to −1" in output
    assert standings(command) == {}


def test_zero_can_be_overridden(command, saved):
    command("import", saved(SEASON), *GAME, "--zero", "absent")
    assert standings(command, figure="games") == {"Ann": 2, "Bo": 1, "Cy": 2}


def test_dates_that_could_be_either_way_are_asked_about(command, saved):
    file = saved("Date,Ann,Bo,Cy\n3/4/2024,4,-1,-3\n")
    assert "--dates dmy" in refusal(command("import", file, *GAME))
    assert "3 April 2024" in command("import", file, *GAME, "--dates", "dmy")[1]


HANDS = "Nr,Ann,Bo,Cy,Di\n1,2,-2,2,-2\n2,5,-5,-1,1\n3,9,-1,-5,-3\n4,10,-2,-6,-2\n"


def test_each_doubt_names_the_flag_that_settles_it(command, saved):
    sentence = refusal(command("import", saved(HANDS), *GAME))
    assert all(flag in sentence for flag in ("--date", "--running", "--rows hands"))
    assert standings(command) == {}
    flags = "--date", "2024-01-31", "--running", "--rows", "hands"
    output = command("import", saved(HANDS), *GAME, *flags, "--dry-run")[1]
    assert "player: Ann, Bo, Cy, Di; skipped: Nr." in output
    assert "Each row is a hand.\n  The numbers are running totals, oldest first." in output
    assert "Totals: Ann 10, Bo −2, Di −2, Cy −6." in output


def test_columns_are_skipped_or_given_a_role_by_heading_or_letter(command, saved):
    assert "“Annn”" in refusal(command("import", saved(SEASON), *GAME, "--skip", "Annn"))
    assert "Ann=player" in refusal(command("import", saved(SEASON), *GAME, "--column", "Ann"))
    command("import", saved(SEASON), *GAME, "--skip", "ann", "--column", "D=note")
    assert standings(command) == {"Bo": -1}


@pytest.mark.parametrize(
    "text", ["Date,Ann,Bo\n2024-01-05,-,-\n", "Date,Game,Note,Ann,Bo\n2024-01-05,Spades,,1,0\n"]
)
def test_a_file_without_a_game_is_refused(command, saved, text):
    assert "No games" in refusal(command("import", saved(text), *GAME))


@pytest.mark.parametrize(
    ("old", "new", "flag", "points"),
    [
        ("Cy", "Si", "--merge", {"Ann": 2, "Bo": -1, "Si": -1}),
        ("4,-1", "5,-2", "--update", {"Ann": 3, "Bo": -2, "Cy": -1}),
        ("4,-1", "5,-2", "--keep", {"Ann": 2, "Bo": -1, "Cy": -1}),
        ("4,-1", "5,-2", "--as-new", {"Ann": 7, "Bo": -3, "Cy": -4}),
    ],
)
def test_rows_that_are_nearly_stored_games_wait_for_a_flag(command, saved, old, new, flag, points):
    command("import", saved(SEASON), *GAME)
    corrected = saved(SEASON.replace(old, new))
    assert flag in refusal(command("import", corrected, *GAME))
    assert command("import", corrected, *GAME, "--dry-run")[0] == 1
    for _ in range(2):
        assert command("import", corrected, *GAME, flag)[0] == 0
        assert standings(command) == points


def test_running_totals_that_carry_on_under_another_name_wait_for_flags(command, saved):
    command("import", saved("Date,Ann,Bo,Jon\n2024-01-05,-6,-4,10\n"), *GAME, "--running")
    later = "import", saved("Date,Ann,Bo,John\n2024-01-12,-9,-9,18\n"), *GAME, "--running"
    assert "Jon +10. Add --carry-on" in refusal(command(*later))
    assert "John may be Jon" in refusal(command(*later, "--carry-on"))
    assert command(*later, "--carry-on", "--merge")[0] == 0
    assert standings(command) == {"Ann": -9, "Bo": -9, "Jon": 18}


def test_a_respelling_leaves_its_game_for_the_next_file_to_update(command, saved):
    sheet = "Date,Ann,Bo,Curt,Di,Ed,Flo,Gus\n2024-01-05,4,-1,-3,2,-2,6,-6\n2024-01-19,1,5,,-6,,,\n"
    command("import", saved(sheet), *GAME)
    respelled = sheet.replace("Curt", "Kurt")
    files = saved(respelled, "a.csv"), saved(respelled.replace("6,-6", "5,-5"), "b.csv")
    assert command("import", *files, *GAME, "--merge", "--update")[0] == 0
    points = standings(command)
    assert (points["Ann"], points["Kurt"], points["Flo"], points["Gus"]) == (5, -3, 5, -5)


def test_a_dry_run_says_that_two_files_replace_one_game(command, saved):
    sheet = "Date,Ann,Bo,Cy,Di\n2024-01-01,1,1,-2,\n2024-01-05,4,-1,{}\n".format
    command("import", saved(sheet("-3,")), *GAME)
    files = saved(sheet("-2,-1"), "a.csv"), saved(sheet("-1,-2"), "b.csv")
    answer = command("import", *files, *GAME, "--update", "--dry-run")
    assert answer[0] == 1
    assert "a.csv and b.csv (row 3) both change a game of 5 January 2024" in answer[2]


def test_one_bad_cell_stores_nothing_of_any_file(command, saved):
    bad = saved(SEASON + "2024-01-19,1,1o,-2\n", "bad.csv")
    sentence = refusal(command("import", saved(SEASON), bad, *GAME))
    assert all(part in sentence for part in ("bad.csv", "row 4", "Bo", "1o"))
    assert standings(command) == {}


def test_spades_and_missing_files_are_refused(command, saved, tmp_path):
    assert "another --game" in refusal(command("import", saved(SEASON), "--game", "spades"))
    assert "nowhere.csv" in refusal(command("import", tmp_path / "nowhere.csv", *GAME))
    assert "nowhere.json" in refusal(command("restore", tmp_path / "nowhere.json"))


def test_one_of_several_scorebooks_must_be_named(command, saved, other_book):
    assert "--book" in refusal(command("import", saved(SEASON), *GAME))
    command("import", saved(SEASON), *GAME, "--book", "club")
    assert standings(command, "--book", "Family") == {}
    assert standings(command, "--book", "Club")["Ann"] == 2


def test_a_long_import_shows_progress_in_a_terminal(command, saved, monkeypatch):
    monkeypatch.setattr(files, "LONG_IMPORT", 2)
    assert command("import", saved(SEASON), *GAME)[2] == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "100%" in command("import", saved(SEASON + "2024-01-19,1,1,-2\n"), *GAME)[2]


def test_a_restore_adds_a_scorebook_and_prints_its_keys(command, saved, tmp_path):
    command("import", saved(SEASON), *GAME)
    assert command("backup", tmp_path / "club.json")[0] == 0
    output = command("restore", tmp_path / "club.json")[1]
    _, copy = json.loads(command("links", "--json")[1])
    assert all(value in output for value in copy.values())
    assert standings(command, "--book", copy["name"]) == {"Ann": 2, "Bo": -1, "Cy": -1}


def test_a_restore_into_an_empty_folder_makes_only_its_own(command, book, tmp_path, capsys):
    command("backup", tmp_path / "club.json")
    elsewhere = ["--data", str(tmp_path / "elsewhere")]
    assert main(["restore", str(tmp_path / "club.json"), *elsewhere]) == 0
    capsys.readouterr()
    main(["links", "--json", *elsewhere])
    assert [each["name"] for each in json.loads(capsys.readouterr().out)] == ["Family"]


def test_a_damaged_backup_is_one_sentence(command, saved):
    assert "damaged" in refusal(command("restore", saved('{"format": "scorek', "club.json")))


def test_a_failed_backup_leaves_the_earlier_one(command, book, saved, monkeypatch):
    def disk_is_full(_):
        raise OSError(28, "No space left on device")

    earlier = saved("earlier", "club.json")
    monkeypatch.setattr(os, "fsync", disk_is_full)
    assert "club.json (No space left" in refusal(command("backup", earlier))
    assert earlier.read_text() == "earlier"
    assert not list(earlier.parent.glob("*.partial"))


@pytest.mark.sqlite
def test_a_backup_never_replaces_the_database(command, book, data):
    assert "database itself" in refusal(command("backup", data / "scorekeeper.sqlite"))

"""Any import and its Undo leave the scorebook as it was, or say what stays."""

import json
from pathlib import Path
from random import Random

import pytest
from sqlalchemy import update

from scorekeeper.errors import Conflict
from scorekeeper.files import backup, importing
from scorekeeper.files.importing.plans import AS_NEW, KEEP, UPDATE
from scorekeeper.scorebook import entries, erasing, games, history, long_writes, players
from scorekeeper.scorebook.history import Filter
from scorekeeper.scorebook.scored import changing
from scorekeeper.store.database import db, writing
from scorekeeper.store.models import Import
from tests.support.events import Organiser
from tests.support.importing import Club, everything

SEASON = """Date,Ann,Bo,Curt,Di,Notes
2024-01-05,4,-1,-3,,Rain
2024-01-12,-2,-2,7,-3,
2024-01-19,1,5,,-6,
"""
MOVED, RESCORED = SEASON.replace("-3,,", ",-3,"), SEASON.replace("4,-1,", "5,-2,")
KURT = SEASON.replace("Curt", "Kurt")
EDITS = [
    ("-3,,", ",-3,"),
    ("-2,-2,7", "-3,-1,7"),
    ("01-19", "01-20"),
    ("Rain", "Snow"),
    ("Curt", "Kurt"),
    ("Ann", "Anne"),
    ("-6,\n", "-6,\n2024-02-01,1,1,1,-3,\n"),
]


@pytest.fixture
def club(app, book):
    with app.app_context():
        club = Club(book)
        club.add(SEASON)
        yield club


def undoing(club):
    return importing.listed(club.id)[0].undoing


@pytest.mark.parametrize("seed", range(30))
def test_imports_and_their_undoing_leave_the_scorebook_as_it_was(club, seed):
    random, text, states = Random(seed), SEASON, []
    if seed % 2:
        club.play(["Kurt", "Ed", "Fay"])
        club.play(["Curt", "Ed", "Fay"])
        players.set_nickname(club.id, club.players["Curt"], "C")
        players.archive(club.id, club.players["Kurt"], True)
    if seed % 5 == 1:
        games.set_deleted(club.id, club.play(["Curt", "Kurt", "Ed"]), True)
    for _ in range(3):
        for old, new in random.sample(EDITS, 2):
            text = text.replace(old, new) if new not in text else text
        [plan], before = club.plan(text), everything(club)
        merges = [each.token for each in (*plan.offers, *(r.merge for r in plan.respellings))]
        club.add(
            text,
            [*merges[: random.randint(0, 3)], *random.choice([[UPDATE, KEEP]] * 3 + [[AS_NEW]])],
        )
        states += [before] * (everything(club) != before)
    if seed % 3 == 0:
        club = Club(backup.restore(backup.dump(club.id)))
    for before in reversed(states):
        assert undoing(club).stays == []
        club.undo_latest()
        assert everything(club) == before


def test_a_replaced_game_comes_back_and_its_file_is_known_again(club):
    before = club.games
    club.add(MOVED, [UPDATE])
    assert len(club.plan(SEASON)[0].edits) == 1
    club.undo_latest()
    assert (club.games, club.add(SEASON)) == (before, 0)


def test_a_game_that_an_earlier_release_replaced_comes_back(club):
    before = club.games
    club.add(MOVED, [UPDATE])
    with writing(club.id):
        db.session.execute(update(Import).values(changes=None))
    club.undo_latest()
    assert club.games == before
    club.undo_latest()
    assert (club.games, club.players) == ([], {})


def test_a_correction_made_since_stays(club):
    club.add(RESCORED, [UPDATE])
    club.correct(club.games[0].id, [6, -3, -3])
    assert undoing(club).stays == ["1 game that it updated will stay as corrected since."]
    club.undo_latest()
    assert club.points["Ann"] == 5


def test_a_game_that_someone_has_joined_since_stays(club):
    club.add(RESCORED, [UPDATE])
    with changing(club.id, club.games[0].id) as scored:
        totals = scored.entries[0].key
        entries.delete(scored, totals)
        entries.record(scored, {"kind": "seating", "seats": [0, 1, 2, "Ed"]}, "arrival")
        entries.delete(scored, "arrival")
        entries.bring_back(scored, totals)
    assert undoing(club).stays == ["1 game that it updated will stay as corrected since."]
    club.undo_latest()
    assert (club.points["Ann"], long_writes.is_whole(club.id)) == (4, True)


def test_totals_that_cannot_be_put_back_close_no_scorebook(club):
    club.add(RESCORED, [UPDATE])
    damaged = json.loads(backup.dump(club.id))
    damaged["imports"][-1]["steps"][0]["update"]["before"]["totals"]["points"].append(0)
    restored = Club(backup.restore(json.dumps(damaged).encode()))
    restored.undo_latest()
    assert (restored.points["Ann"], long_writes.is_whole(restored.id)) == (4, True)
    club.undo_latest()
    assert club.points["Ann"] == 3


def test_a_replaced_game_that_was_erased_cannot_come_back(club):
    club.add(MOVED, [UPDATE])
    erasing.purge_game(club.id, history.everything(club.id, Filter(deleted=True))[0].id)
    assert "gone for good" in undoing(Club(backup.restore(backup.dump(club.id)))).stays[0]
    club.undo_latest()
    assert len(club.games) == 2


def test_updates_of_one_game_are_undone_latest_first(club):
    club.add(MOVED, [UPDATE])
    club.add(SEASON, [UPDATE], name="later.csv")
    with pytest.raises(Conflict, match=r"later\.csv updated the same games"):
        importing.undo(club.id, importing.listed(club.id)[1].id)


def test_a_new_name_stays_once_it_has_been_played_under(club):
    club.add(KURT, ["curt kurt"])
    club.play(["Kurt", "Ed", "Fay"])
    assert undoing(club).stays == ["Curt stays Kurt, who has played under that name since."]
    club.undo_latest()
    assert "Curt" not in club.players


@pytest.mark.parametrize(
    ("who", "name", "stays"),
    [("Kurt", "Karl", "Curt stays Karl"), ("Ann", "Curt", "another player is now called Curt")],
)
def test_a_new_name_stays_after_another_rename(club, who, name, stays):
    club.add(KURT, ["curt kurt"])
    players.rename(club.id, club.players[who], name)
    before = club.players
    assert stays in undoing(club).stays[0]
    club.undo_latest()
    assert club.players == before


def test_a_merged_player_gets_back_only_their_own_games_and_events(club, api):
    club.play(["Kurt", "Ed", "Fay"])
    event = Organiser(
        api, "sheepshead", [{"players": [name]} for name in ("Curt", "Ed", "Fay", "Gus", "Hal")]
    )
    before = club.players, event.call("GET", "").json["entrants"]
    club.add(KURT, ["curt kurt"])
    later = club.play(["Kurt", "Ed", "Fay"])
    club.undo_latest()
    assert (club.players, event.call("GET", "").json["entrants"]) == before
    assert (club.points["Curt"], club.games[-1].id) == (4, later)
    assert club.games[-1].sides[0].players == ["Kurt"]


@pytest.mark.parametrize("restored", [False, True])
def test_a_place_in_an_event_goes_back_whatever_events_are_called(club, api, restored):
    club.play(["Kurt", "Ed", "Fay"])
    renamed = Organiser(api, "sheepshead", ["Curt", "Ed", "Fay", "Gus", "Hal"])
    club.add(KURT, ["curt kurt"])
    Organiser(api, "sheepshead", ["Kurt", "Ed", "Fay", "Gus", "Hal"], name=renamed.json["name"])
    renamed.call("PATCH", "", {"name": "Cup"})
    club = Club(backup.restore(backup.dump(club.id))) if restored else club
    club.undo_latest()
    saved = everything(club)
    first = [saved["players"][event["entrants"][0]["players"][0]] for event in saved["events"]]
    assert [player["name"] for player in first] == ["Curt", "Kurt"]


def test_a_merge_is_undone_where_one_of_the_two_arrived_by_mistake(club):
    seating = {"kind": "seating", "seats": [0, 1, 2, "Kurt"]}
    game = club.play(["Curt", "Ed", "Fay"], seating)
    with changing(club.id, game) as scored:
        entries.delete(scored, scored.entries[0].id)
    before = everything(club)
    club.add(KURT, ["curt kurt"])
    club.undo_latest()
    assert everything(club) == before


@pytest.mark.parametrize("release", ["1", "2"])
def test_the_imports_of_earlier_releases_are_undone(club, release):
    saved = Path(__file__).parents[2] / "store" / "formats" / release / "backup.json"
    club = Club(backup.restore(saved.read_bytes()))
    imports, before = importing.listed(club.id), len(club.games)
    for each in imports:
        importing.undo(club.id, each.id)
    assert importing.listed(club.id) == []
    assert before - len(club.games) == sum(each.games for each in imports) > 0

"""An event follows what happens to its games and players, and comes back from a backup."""

import json

import pytest

from scorekeeper.errors import Illegal, Malformed
from scorekeeper.files import backup
from scorekeeper.scorebook import players
from tests.support.client import SHEEPSHEAD_HAND, Script, words
from tests.support.events import Organiser, people, teams


def player_id(app, book, name):
    with app.app_context():
        return {name: each for each, name in players.names(book.id).items()}[name]


def test_a_correction_moves_the_leaderboard_and_tells_the_organiser(api, scorer, watcher):
    event = Organiser(api, "spades", format="knockout")
    first = event.draw()[0]
    event.finish()
    event.draw()
    entry = event.game(first)["entries"][0]["id"]
    api.call("PUT", f"/games/{first['game']}/entries/{entry}", {"kind": "totals", "points": [5, 9]})
    assert event.standing(3)["wins"] == 1
    assert event.tables[0]["entrants"] == [0, 1]
    assert "round 2: Wrens in place of Owls" in event.json["warnings"][0]
    assert event.json["warnings"][0] in words(scorer.get(event.url))


def test_a_game_that_a_correction_reopens_holds_up_the_next_round(api):
    event = Organiser(api)
    first = event.draw()[0]
    event.finish()
    event.finish(event.draw())
    api.call("DELETE", f"/games/{first['game']}/entries/{event.game(first)['entries'][0]['id']}")
    assert "reopened a game of round 1" in event.call("POST", "/rounds", {}).json["error"]


def test_points_go_to_whoever_really_sat_in_the_seat(api):
    event = Organiser(api)
    table = event.draw()[0]
    names = event.enter(table, SHEEPSHEAD_HAND)["players"]
    really = [names[1], names[0], "A stand-in", *names[3:]]
    api.call("PATCH", f"/games/{table['game']}", {"players": really})
    assert [event.standing(each)["points"] for each in table["entrants"]] == [2, -1, 1, -1, -1]


def test_a_late_arrival_who_takes_a_chair_in_mid_game_scores_from_then_on(api):
    event = Organiser(api)
    table = event.draw()[0]
    event.call("POST", "/entrants", {"name": "Zoe"})
    event.enter(table, {"kind": "seating", "seats": [0, 1, 2, 3, 4, "Zoe"]})
    event.enter(table, {**SHEEPSHEAD_HAND, "picker": 5})
    assert event.standing(10)["points"] == 2
    assert event.tables[0]["entrants"][-1] == 10


def test_a_sheepshead_tables_hands_still_count_when_one_player_forfeits(api):
    event = Organiser(api)
    table = event.draw()[0]
    event.enter(table, SHEEPSHEAD_HAND)
    event.enter(table, {"kind": "end", "forfeit": [0]})
    assert event.standing(table["entrants"][1])["points"] == 2


def test_a_substitute_plays_for_the_team(api):
    event = Organiser(api, "spades", format="knockout")
    table = event.draw()[0]
    event.enter(table, {"kind": "seating", "seats": ["Sub", 1, 2, 3]})
    event.enter(table, {"kind": "hand", "bids": [4, 2, 4, 3], "tricks": [5, 1, 5, 2]})
    event.enter(table, {"kind": "time"})
    assert (event.standing(0)["wins"], event.standing(0)["points"]) == (1, 82)


def test_a_rename_and_a_merge_show_at_once(app, book, api):
    api.start(players=["Annie", "W", "X", "Y"])
    event = Organiser(api)
    event.finish(event.draw())
    points, tags = event.standing(0)["points"], [event.call("GET").headers["ETag"]]
    ann, annie, bo = (player_id(app, book, name) for name in ("Ann", "Annie", "Bo"))
    for change, name in (
        (lambda: players.rename(book.id, ann, "Anne"), "Anne"),
        (lambda: players.merge(book.id, ann, annie), "Annie"),
    ):
        with app.app_context():
            change()
        tags.append(event.call("GET").headers["ETag"])
        assert (event.json["entrants"][0]["name"], event.standing(0)["points"]) == (name, points)
    assert len(set(tags)) == 3
    with app.app_context(), pytest.raises(Illegal, match="cannot be one person"):
        players.merge(book.id, bo, annie)


def test_a_new_team_name_or_date_reaches_the_games(api):
    event = Organiser(api, "spades", format="knockout")
    table = event.draw()[0]
    event.call("PATCH", "/entrants/0", {"name": "Eagles"})
    event.call("PATCH", "", {"played_on": "2024-05-04"})
    game = event.game(table)
    assert (game["sides"][0]["name"], game["played_on"]) == ("Eagles", "2024-05-04")


def test_a_game_can_be_deleted_only_after_its_event(api):
    event = Organiser(api)
    played, empty = event.draw()
    event.enter(played, SHEEPSHEAD_HAND)
    answer = api.call("DELETE", f"/games/{played['game']}")
    assert answer.status_code == 409
    assert "“Fest” needs this game as round 1, table 1" in answer.json["error"]
    assert event.call("DELETE").status_code == 204
    assert api.call("GET", f"/games/{empty['game']}").status_code == 404
    assert event.game(played)["event"] is None
    assert api.call("DELETE", f"/games/{played['game']}").status_code == 200


def test_an_events_hand_limit_is_not_offered_to_the_next_plain_game(api, scorer):
    Organiser(api, hands_per_player=20).draw()
    assert scorer.fields(scorer.get("/games/new?game=sheepshead"))["max_hands"] == [""]


@pytest.fixture
def saved(app, book, api):
    night = Organiser(api, entrants=people(11), rounds=1, fee_cents=500, prizes=[62.5, 30])
    night.call("PATCH", "/entrants/3", {"paid": True, "active": False})
    night.play()
    cup = Organiser(api, "spades", teams(5), format="round_robin", minutes=40)
    cup.finish(cup.draw())
    cup.enter(cup.draw(format="knockout", top=3, lives=2)[0], {"kind": "end"})
    cup.call("PUT", "/rounds/2/tables/1/winner", {"entrant": cup.tables[0]["entrants"][1]})
    cup.call("PUT", "/rounds/2/clock", {"minutes": 40})
    with app.app_context():
        return backup.dump(book.id)


def events_of(script):
    """Every event, less the ids and keys that a restore makes anew."""
    found = []
    for each in script.call("GET", "/events").json["events"]:
        event = script.call("GET", f"/events/{each['id']}").json | {"id": "", "guest_key": ""}
        for table in (table for drawn in event["rounds"] for table in drawn["tables"]):
            game = script.read({"id": table.pop("game")})
            table |= {"key": "", "place": game["event"] | {"id": ""}}
        found.append(event)
    return found


def test_events_come_back_whole_from_a_backup(app, api, saved):
    with app.app_context():
        restored = backup.restore(saved)
    assert events_of(Script(app, restored.score_key)) == events_of(api)
    assert len(events_of(api)) == 2


def test_a_backup_with_a_damaged_event_restores_nothing(app, saved):
    damages = [
        lambda event: event["rounds"][0]["tables"][0].update(game=0),
        lambda event: event["rounds"][0]["tables"][0].update(game=99),
        lambda event: event["rounds"][0]["byes"].append(77),
        lambda event: event["rounds"][1].update(bracket=[0, 1, 2]),
        lambda event: event["rounds"][1]["bracket"].reverse(),
        lambda event: event["entrants"][0].update(players=[1, 1]),
        lambda event: event["plan"]["stages"].reverse(),
        lambda event: event["plan"]["stages"][0]["rules"].update(target="high"),
    ]
    for damage in damages:
        document = json.loads(saved)
        damage(document["events"][1])
        with app.app_context(), pytest.raises(Malformed, match="Event 2 of this backup is damaged"):
            backup.restore(json.dumps(document).encode())

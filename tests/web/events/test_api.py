from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from scorekeeper.events import draws
from tests.support.client import FIVE, SHEEPSHEAD_HAND, SPADES_HAND, Script
from tests.support.events import Organiser, people, teams
from tests.support.routes import everything_stored

SPADES = {"game": "spades", "entrants": teams(4)}


def test_a_mixer_starts_a_game_of_the_right_length_at_each_table(api):
    event = Organiser(
        api, entrants=people(23), rounds=3, hands_per_player=20, played_on="2024-10-05"
    )
    assert (event.json["rounds"], event.json["finished"]) == ([], False)
    games = [event.game(table) for table in event.draw()]
    assert [game["rules"]["max_hands"] for game in games] == [24, 24, 24, 20]
    assert {game["played_on"] for game in games} == {"2024-10-05"}
    for table, game in zip(event.tables, games, strict=True):
        assert game["players"] == [people(23)[entrant] for entrant in table["entrants"]]
    assert games[2]["event"] == {"id": event.json["id"], "name": "Fest", "round": 1, "table": 3}


def test_teams_sit_across_from_their_partners_under_their_names(api):
    entrants = [{"name": "Owls", "players": ["Ann", "Cy"]}, {"players": ["Bo", "Di"]}]
    event = Organiser(
        api, "spades", entrants, format="knockout", preset="books", rules={"target": 300}
    )
    game = event.game(event.draw()[0])
    assert game["players"] == ["Ann", "Bo", "Cy", "Di"]
    assert [side["name"] for side in game["sides"]] == ["Owls", "Bo & Di"]
    assert (game["rules"]["bidding"], game["rules"]["target"]) == ("side", 300)


def test_single_spades_players_share_their_sides_result(api):
    event = Organiser(api, "spades", people(5), rounds=1)
    [table] = event.draw()
    event.enter(table, {"kind": "totals", "points": [510, 300]})
    results = [event.standing(entrant) for entrant in table["entrants"]]
    assert [(row["wins"], row["points"]) for row in results] == [(1, 510), (0, 300)] * 2
    [rested] = event.json["rounds"][0]["byes"]
    assert event.standing(rested)["results"] == ["bye"]


def test_sheepshead_counts_a_hand_at_once_and_spades_only_a_finished_game(api):
    night, cup = Organiser(api), Organiser(api, "spades")
    night.enter(night.draw()[0], SHEEPSHEAD_HAND)
    cup.enter(cup.draw()[0], SPADES_HAND)
    assert night.standing(night.tables[0]["entrants"][1])["by_round"] == [2]
    assert {row["points"] for row in cup.read()["standings"]} == {0}


def test_the_next_round_waits_for_every_table_and_stops_at_the_end(api):
    event = Organiser(api, rounds=1)
    event.finish(event.draw()[:1])
    answer = event.call("POST", "/rounds", {})
    assert (answer.status_code, answer.json["error"][:25]) == (409, "Table 2 is still playing;")
    assert event.finish(event.tables[1:])["finished"]
    assert event.call("POST", "/rounds", {}).status_code == 409
    event.draw(format="ranked")
    assert event.finish()["finished"]


def test_two_organisers_make_one_round_and_neither_holds_up_a_save(app, book, api, monkeypatch):
    event, game, next_round = Organiser(api), api.start(), draws.next_round
    both_drawing, saved = Barrier(3, timeout=30), Barrier(3, timeout=30)

    def slow_draw(state):
        both_drawing.wait()
        saved.wait()
        return next_round(state)

    monkeypatch.setattr(draws, "next_round", slow_draw)
    with ThreadPoolExecutor() as pool:
        phones = [Script(app, book.score_key) for _ in range(2)]
        taps = [pool.submit(phone.call, "POST", f"{event.url}/rounds", {}) for phone in phones]
        both_drawing.wait()
        assert api.add(game, SPADES_HAND).status_code == 201
        saved.wait()
    assert sorted(tap.result().status_code for tap in taps) == [201, 409]
    assert len(event.read()["rounds"]) == 1


def test_someone_who_leaves_during_the_draw_is_not_seated(app, book, api, monkeypatch):
    event, next_round = Organiser(api), draws.next_round

    def interrupted(state):
        with ThreadPoolExecutor() as pool:
            leave = ("PATCH", f"{event.url}/entrants/0", {"active": False})
            pool.submit(Script(app, book.score_key).call, *leave).result()
        return next_round(state)

    monkeypatch.setattr(draws, "next_round", interrupted)
    assert sorted(e for table in event.draw() for e in table["entrants"]) == [*range(1, 10)]


def test_a_round_is_taken_back_with_its_format_until_it_has_an_entry(api):
    event = Organiser(api, "spades", format="round_robin")
    event.finish(event.draw())
    [final] = event.draw(format="knockout", top=2, rules={"target": 200})
    assert event.game(final)["rules"]["target"] == 200
    assert event.call("DELETE", "/rounds/1").status_code == 409
    event.enter(final, {**SPADES_HAND, "id": "first"})
    assert event.call("DELETE", "/rounds/2").status_code == 409
    api.call("DELETE", f"/games/{final['game']}/entries/first")
    assert event.call("DELETE", "/rounds/2").json["format"] == "round_robin"
    assert api.call("GET", f"/games/{final['game']}").status_code == 404
    assert event.game(event.draw()[0])["rules"]["target"] == 500


def test_a_swap_keeps_the_tables_games_and_keys(api):
    event = Organiser(api, "spades", teams(5), format="round_robin")
    before, [rested] = event.draw(), event.json["rounds"][0]["byes"]
    moved, stayed = before[0]["entrants"]
    event.call("POST", "/rounds/1/swap", {"entrants": [moved, rested]})
    assert event.tables[0] == before[0] | {"entrants": [rested, stayed]}
    assert event.json["rounds"][0]["byes"] == [moved]
    assert event.game(event.tables[0])["sides"][0]["name"] == teams(5)[rested]["name"]
    event.enter(event.tables[0], SPADES_HAND)
    assert event.call("POST", "/rounds/1/swap", {"entrants": [moved, rested]}).status_code == 409


def test_a_late_arrival_and_a_leaver_change_only_later_rounds(api):
    event = Organiser(api, fee_cents=100)
    event.finish(event.draw())
    assert event.call("POST", "/entrants", {"name": "Zoe"}).status_code == 201
    event.call("PATCH", "/entrants/0", {"active": False})
    assert sorted(e for table in event.draw() for e in table["entrants"]) == [*range(1, 11)]
    assert event.standing(0)["points"] > 0
    assert event.json["fund_cents"] == 1100
    assert event.call("DELETE", "/entrants/10").status_code == 409


def test_an_entrant_who_is_in_no_draw_can_be_removed(api):
    event = Organiser(api, entrants=FIVE)
    event.call("DELETE", "/entrants/1")
    assert [each["name"] for each in event.json["entrants"]] == ["Ann", "Cy", "Di", "Ed"]
    assert event.call("DELETE", "/entrants/1").status_code == 422


def test_a_forfeit_sends_the_other_team_through_and_a_no_contest_needs_a_pick(api):
    event = Organiser(api, "spades", format="knockout")
    first, second = event.draw()
    event.enter(first, SPADES_HAND)
    event.enter(first, {"kind": "end", "forfeit": [0]})
    event.enter(second, {"kind": "end"})
    assert "pick the team" in event.call("POST", "/rounds", {}).json["error"]
    assert event.call("PUT", "/rounds/1/tables/1/winner", {"entrant": 0}).status_code == 409
    assert event.call("PUT", "/rounds/1/tables/2/winner", {"entrant": 0}).status_code == 422
    event.call("PUT", "/rounds/1/tables/2/winner", {"entrant": 2})
    assert event.draw()[0]["entrants"] == [3, 2]
    assert (event.standing(3)["wins"], event.standing(3)["points"]) == (1, 0)


def test_an_idle_poll_is_not_modified_until_a_hand_is_saved(api):
    event = Organiser(api)
    event.draw()
    poll = {"headers": {"If-None-Match": event.call("GET").headers["ETag"]}}
    api.start(entries=[SPADES_HAND])
    assert api.call("GET", event.url, **poll).status_code == 304
    event.enter(event.tables[0], SHEEPSHEAD_HAND)
    assert api.call("GET", event.url, **poll).status_code == 200


def test_only_the_score_key_is_shown_the_tables_keys(app, book, api):
    event = Organiser(api)
    keys = [table["key"] for table in event.draw()]
    assert len(set(keys)) == 2
    for key in (book.watch_key, event.json["guest_key"], keys[0]):
        answer = Script(app, key).call("GET", event.url)
        assert answer.status_code == 200
        assert not any(secret in answer.text for secret in (*keys, book.score_key))


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        ({"entrants": FIVE[:3]}, "at least 4 players, and this has 3"),
        ({"entrants": []}, "at least 4 players, and this has 0"),
        ({"entrants": [*FIVE, " ann"]}, "Ann is entered twice"),
        ({"entrants": people(201)}, "holds 200 entrants"),
        ({"entrants": [*FIVE, {}]}, "Give each entrant a name"),
        ({"entrants": teams(4)}, "Sheepshead has no teams"),
        ({"prizes": [60, 41]}, "add up to 101%"),
        ({"prizes": [90], "round_prize": 4, "rounds": 3}, "add up to 102%"),
        ({"format": "knockout"}, "is for fixed teams"),
        ({"format": "ladder"}, "“format” should be"),
        ({"rounds": 31}, "“rounds” should be"),
        ({"top": 4}, "belong to a knockout"),
        ({"rules": {"target": 300}}, "“target” is not a field or option"),
        ({**SPADES, "entrants": [*teams(2), "Zoe"]}, "this mixes both"),
        ({**SPADES, "entrants": [*teams(2), {"name": "owls", "players": ["Y", "Z"]}]}, "Two teams"),
        ({**SPADES, "entrants": teams(40), "format": "round_robin"}, "would take 39"),
        ({**SPADES, "format": "knockout", "top": 8}, "only 4 teams"),
        ({**SPADES, "rules": {"partners": False}}, "Spades has no teams"),
    ],
)
def test_an_event_that_cannot_be_gets_a_sentence_and_stores_nothing(app, api, fields, says):
    before = everything_stored(app)
    answer = api.call("POST", "/events", {"game": "sheepshead", "entrants": FIVE, **fields})
    assert answer.status_code == 422
    assert says in answer.json["error"]
    assert everything_stored(app) == before


def test_a_table_cannot_turn_its_partners_into_solo_players(api):
    event = Organiser(api, **SPADES, format="round_robin")
    game = f"/games/{event.draw()[0]['game']}"
    refused = api.call("PATCH", game, {"rules": {"partners": False}})
    assert (refused.status_code, len(api.call("GET", game).json["sides"])) == (422, 2)
    assert api.call("PATCH", game, {"rules": {"target": 300}}).status_code == 200

"""Changing an event's plan, and what its results say."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from scorekeeper.games.spades.scoring import SpadesScorer
from scorekeeper.scorebook import just_saved
from scorekeeper.scorebook.events import scored
from scorekeeper.store.database import open_transaction
from tests.support.client import SHEEPSHEAD_HAND, SPADES_HAND, Phone, soup, totals, words
from tests.support.events import Organiser, people, rows, teams
from tests.web.events.test_pages import only_event, tap

PLANNED = {"top": 4, "lives": 1, "third_place": True, "rules": {"target": 300}}


def targets(event):
    return [event.game(each["tables"][0])["rules"]["target"] for each in event.read()["rounds"]]


def test_the_format_and_rules_can_be_changed_until_round_one(api):
    event = Organiser(api, "spades", teams(6))
    event.call("PATCH", "", {"format": "round_robin", "rules": {"target": 250}})
    assert (event.json["format"], event.json["last_round"]) == ("round_robin", 5)
    assert event.call("PATCH", "", {"rules": {"partners": False}}).status_code == 422
    event.draw()
    assert event.call("PATCH", "", {"format": "mixer"}).status_code == 409
    assert targets(event) == [250]


def test_the_page_changes_the_format_without_drawing(api, scorer):
    event = Organiser(api, "spades", minutes=40)
    link = soup(scorer.get(event.url)).find("a", string="Change the format or rules")["href"]
    scorer.submit(scorer.get(link), {"format": "knockout", "third_place": "y", "target": "200"})
    assert (event.read()["rounds"], event.json["third_place"]) == ([], True)
    event.play()
    assert (targets(event), len(event.tables)) == ([200, 200], 2)


def test_nobody_has_won_until_the_planned_knockout_is_over(api, scorer):
    money = {"fee_cents": 1000, "prizes": [100]}
    event = Organiser(
        api, "spades", teams(6), format="round_robin", rounds=2, then=PLANNED, **money
    )
    assert (event.json["then"], event.json["last_round"]) == (PLANNED, 4)
    for _ in range(2):
        event.finish(event.draw())
    assert not event.json["finished"]
    assert {row["prize_cents"] for row in event.json["standings"]} == {0}
    assert not soup(scorer.get(event.url)).select(".verdict")
    event.draw()
    assert event.call("PATCH", "", {"then": {"top": 2}}).status_code == 409
    assert event.call("DELETE", "/rounds/3").json["then"] == PLANNED
    event.finish(event.draw())
    event.finish(event.draw(rules={"target": 700}))
    assert (targets(event), len(event.tables)) == ([500, 500, 300, 700], 2)
    assert (event.json["finished"], event.standing(0)["prize_cents"]) == (True, 6000)


def test_a_planned_knockout_takes_whoever_is_left_and_can_be_dropped(api):
    event = Organiser(api, "spades", rounds=1, then={"top": 4})
    event.finish(event.draw())
    assert event.call("PATCH", "", {"then": None}).json["finished"]
    event.call("PATCH", "", {"then": {"top": 4}})
    event.call("PATCH", "/entrants/3", {"active": False})
    assert [len(each["tables"]) for each in event.play()["rounds"]] == [2, 1, 1]


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        ({"then": {"top": 8}}, "only 4 teams"),
        ({"then": {"top": 4}, "entrants": people(8)}, "is for fixed teams"),
        ({"then": {"top": 4}, "format": "knockout"}, "a knockout already"),
        ({"then": {"top": 4}, "rounds": 29}, "would take 31"),
        ({"then": {"top": 4}, "round_prize": 25}, "each of 5 rounds"),
        ({"then": {"top": 4, "rules": {"partners": False}}}, "has no teams"),
        ({"then": {"top": 4, "rules": {"nonsense": 1}}}, "“nonsense” is not"),
        ({"then": {"top": 4, "lives": 2, "third_place": True}}, "settles third place itself"),
        ({"third_place": True}, "belong to a knockout"),
    ],
)
def test_a_knockout_that_could_not_be_played_is_refused_at_the_start(api, fields, says):
    answer = api.call("POST", "/events", {"game": "spades", "entrants": teams(4), **fields})
    assert (answer.status_code, says in answer.json["error"]) == (422, True)


def test_the_forms_plan_a_knockout_and_keep_the_rules_that_they_do_not_show(api, scorer):
    typed = {
        "entrants": "A & B\nC & D\nE & F\nG & H",
        "then_target": "300",
        "then_third_place": "y",
    }
    asked = scorer.submit(scorer.get("/events/new?game=spades"), typed)
    assert "how many teams go on" in words(asked, ".problem")
    url = scorer.submit(asked, {"then_top": "4"}).location
    assert only_event(api)["then"] == PLANNED
    api.call("PATCH", url, {"then": {"top": 4, "rules": {"max_hands": 9}}})
    scorer.submit(scorer.get(f"{url}/details"), {"then_top": "2"})
    assert only_event(api)["then"].items() >= {"top": 2, "rules": {"max_hands": 9}}.items()


def test_new_rules_in_a_knockout_keep_its_bracket(api, scorer):
    event = Organiser(api, "spades", teams(8), format="knockout", lives=2)
    event.finish(event.draw())
    assert event.call("POST", "/rounds", {"lives": 1}).status_code == 409
    scorer.submit(scorer.get(f"{event.url}/rounds/2/format"), {"target": "600"})
    event.read()
    assert [table["entrants"] for table in event.tables] == [[0, 3], [1, 2], [7, 4], [6, 5]]
    event.finish()
    assert [row["entrant"] for row in event.play()["standings"]] == [*range(8)]
    assert targets(event) == [500] + [600] * 5


def test_the_second_of_two_organisers_who_pick_differently_is_told(app, book, api, scorer):
    event, other = Organiser(api, "spades", teams(2), format="knockout"), Phone(app, book.score_key)
    event.enter(event.draw()[0], {"kind": "end"})
    mine, theirs = scorer.get(event.url), other.get(event.url)
    owls, hawks = (button["value"] for button in soup(mine).select("[name=entrant]"))
    assert tap(scorer, mine, "Owls", entrant=owls).status_code == 303
    told = tap(other, theirs, "Hawks", entrant=hawks)
    assert (told.status_code, "already picked Owls" in words(told)) == (409, True)
    winner = "/rounds/1/tables/1/winner"
    assert event.call("PUT", winner, {"entrant": 1, "instead_of": None}).status_code == 409
    assert tap(other, told, "Hawks", entrant=hawks).status_code == 303
    assert event.read()["standings"][0]["entrant"] == 1


def test_the_leaderboard_shows_the_tie_break_that_its_figures_do_not(api, watcher):
    event = Organiser(api, "spades", rounds=1)
    for table, points in zip(event.draw(), ([500, 400], [520, 420]), strict=True):
        event.enter(table, {"kind": "totals", "points": points})
    shown = [row[1].partition(" ")[2] for row in rows(watcher.get(event.url))]
    assert shown == [f"{points} points for" for points in (520, 500, 420, 400)]
    assert "520 points for" in words(watcher.get(f"{event.url}/board"))


def test_a_team_that_forfeits_its_only_game_unplayed_and_leaves_is_a_no_show(api):
    event = Organiser(api, "spades", rounds=1, fee_cents=1000, prizes=[40, 30, 20, 10])
    missed, played = event.draw()
    event.enter(missed, {"kind": "end", "forfeit": [0]})
    event.finish([played])
    event.call("PATCH", f"/entrants/{missed['entrants'][0]}", {"active": False})
    last = event.json["standings"][-1]
    assert (last["entrant"], last["no_show"]) == (missed["entrants"][0], True)
    assert (last["prize_cents"], event.json["fund_cents"]) == (0, 3000)


def test_the_api_settles_all_an_events_tables_and_no_other_game(api):
    api.start("sheepshead", entries=[SHEEPSHEAD_HAND], rules={"stake_cents": 100})
    event = Organiser(api, entrants=people(5), rounds=2, rules={"stake_cents": 10})
    assert event.json["payments"] == []
    owed = dict.fromkeys(people(5), 0)
    for payment in event.play()["payments"]:
        owed[payment["payer"]] -= payment["cents"]
        owed[payment["payee"]] += payment["cents"]
    assert list(owed.values()) == [200, 100, 0, -100, -200]


def test_a_player_who_was_drawn_and_never_dealt_in_is_a_no_show(api):
    event = Organiser(api, entrants=people(6), rounds=1, fee_cents=1000, prizes=[70, 30])
    [table] = event.draw()
    event.enter(table, {"kind": "seating", "seats": [0, 1, 2, 3, 4]})
    for entry in [{"kind": "leaster", "winner": 0}] * 3 + [{"kind": "end"}]:
        event.enter(table, entry)
    event.call("PATCH", f"/entrants/{table['entrants'][5]}", {"active": False})
    assert [row["prize_cents"] for row in event.json["standings"]] == [3500, *[375] * 4, 0]


def test_a_team_that_is_the_last_left_is_said_to_win_by_a_walkover(api, scorer):
    event = Organiser(api, "spades", teams(3), format="knockout")
    event.finish(event.draw())
    event.call("PATCH", "/entrants/1", {"active": False})
    assert words(scorer.get(event.url), ".verdict") == "Owls win by a walkover"


def test_a_teams_new_name_reaches_each_of_its_games_and_no_other(api):
    event = Organiser(api, "spades", format="round_robin")
    event.play()
    event.call("PATCH", "/entrants/1", {"name": "Jays"})
    for table in (table for each in event.json["rounds"] for table in each["tables"]):
        names = [["Owls", "Jays", "Larks", "Wrens"][team] for team in table["entrants"]]
        assert event.game(table)["side_names"] == names


@pytest.mark.parametrize(("saved_here", "hands_scored"), [(True, 0), (False, 2)])
def test_ending_a_round_scores_under_the_lock_only_what_another_server_changed_meanwhile(
    api, scorer, monkeypatch, saved_here, hands_scored
):
    event = Organiser(api, "spades", teams(4), format="ranked")
    tables = event.draw()
    if not saved_here:
        monkeypatch.setattr(just_saved, "keep", lambda *_: None)
    for table in tables:
        event.enter(table, SPADES_HAND)
    read_ahead, play, locked = scored.read_ahead, SpadesScorer.play, []

    def then_another_hand(*arguments):
        ahead = read_ahead(*arguments)
        if not open_transaction():
            with ThreadPoolExecutor() as pool:
                pool.submit(event.enter, tables[0], SPADES_HAND).result()
            monkeypatch.setattr(SpadesScorer, "play", lambda *a: locked.append(1) or play(*a))
        return ahead

    monkeypatch.setattr(scored, "read_ahead", then_another_hand)
    assert scorer.post(f"/events/{event.json['id']}/rounds/1/end").status_code == 303
    assert len(locked) == hands_scored
    games = [api.call("GET", f"/games/{table['game']}").json for table in tables]
    assert [(totals(game)[0], game["result"]["reason"]) for game in games] == [
        (164, "called"),
        (82, "called"),
    ]

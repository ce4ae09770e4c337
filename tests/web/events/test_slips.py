"""An organiser who goes Back, leaves a page open, or shares the work with a second phone."""

import pytest

from scorekeeper.files import backup
from tests.support.client import FIVE, Phone, soup, words
from tests.support.events import Organiser, people, teams
from tests.web.events.test_pages import card, only_event


@pytest.fixture
def other(app, book):
    return Phone(app, book.score_key)


def test_a_champion_who_goes_home_keeps_first_place_and_its_prize(api):
    event = Organiser(api, "spades", format="round_robin", fee_cents=1000, prizes=[70, 30])
    event.play()
    event.enter(event.draw(format="knockout", top=2)[0], {"kind": "totals", "points": [490, 500]})
    event.call("PATCH", "/entrants/1", {"active": False})
    placed = [(row["entrant"], row["prize_cents"]) for row in event.json["standings"][:2]]
    assert placed == [(1, 2800), (0, 1200)]


def test_a_team_that_leaves_before_the_final_comes_second(api):
    event = Organiser(api, "spades", format="round_robin")
    event.play()
    for table in event.draw(format="knockout"):
        event.enter(table, {"kind": "totals", "points": [100, 500]})
    event.call("PATCH", "/entrants/2", {"active": False})
    assert [row["entrant"] for row in event.json["standings"]] == [3, 2, 0, 1]


def test_someone_with_a_bye_who_fills_a_seat_has_that_game_in_place_of_the_bye(api):
    event = Organiser(api, "spades", FIVE)
    [table], [resting] = event.draw(), event.json["rounds"][0]["byes"]
    names = event.enter(table, {"kind": "totals", "points": [500, 100]})["players"]
    api.call("PATCH", f"/games/{table['game']}", {"players": [FIVE[resting], *names[1:]]})
    row = event.standing(resting)
    assert (row["wins"], row["by_round"], row["results"]) == (1, [500], ["win"])


def met(event):
    return sorted(sorted(t["entrants"]) for each in event.json["rounds"] for t in each["tables"])


def test_new_rules_in_the_middle_of_a_round_robin_do_not_start_it_again(api):
    event = Organiser(api, "spades", format="round_robin")
    event.finish(event.draw())
    event.finish(event.draw(rules={"target": 300}))
    assert event.json["last_round"] == 3
    event.play()
    assert met(event) == [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]]


def test_a_round_robin_after_a_whole_one_is_played_in_full(api):
    event = Organiser(api, "spades", teams(3), format="round_robin")
    event.play()
    event.finish(event.draw(format="round_robin"))
    event.finish(event.draw(minutes=20))
    event.play()
    assert met(event) == [[0, 1], [0, 1], [0, 2], [0, 2], [1, 2], [1, 2]]


def test_a_draw_that_changes_only_the_clock_keeps_the_rest_of_the_format(api):
    cup = Organiser(api, "spades", teams(5), format="knockout", lives=2, top=4)
    cup.draw(minutes=20)
    assert (cup.json["rounds"][0]["byes"], cup.json["last_round"]) == ([], 5)
    league = Organiser(api, "spades", teams(6), format="round_robin", rounds=3)
    league.finish(league.draw())
    league.draw(minutes=20)
    assert league.json["last_round"] == 3


def test_a_team_picked_after_a_no_contest_does_not_win_a_table_that_it_has_left(app, book, api):
    event = Organiser(api, "spades", format="knockout")
    table = event.draw()[0]
    entry = event.enter(table, {"kind": "end"})["entries"][0]["id"]
    event.call("PUT", "/rounds/1/tables/1/winner", {"entrant": 3})
    api.call("DELETE", f"/games/{table['game']}/entries/{entry}")
    event.call("POST", "/rounds/1/swap", {"entrants": [3, 2]})
    event.enter(table, {"kind": "end"})
    event.finish(event.tables[1:])
    assert "Table 1 was no contest" in event.json["waiting_for"]
    with app.app_context():
        backup.restore(backup.dump(book.id))


def test_two_organisers_who_make_the_same_swap_do_not_undo_it(api, scorer, other):
    event = Organiser(api)
    one, two = (table["entrants"][0] for table in event.draw())
    pages = [phone.get(f"{event.url}/rounds/1/swap") for phone in (scorer, other)]
    pair = [each.select_one("[name=entrant]")["value"] for each in soup(pages[0])("fieldset")]
    assert scorer.submit(pages[0], {"entrant": pair}).status_code == 303
    refusal = other.submit(pages[1], {"entrant": pair})
    assert refusal.status_code == 409
    assert [table["entrants"][0] for table in event.read()["rounds"][0]["tables"]] == [two, one]
    assert other.submit(refusal).status_code == 303


def test_two_organisers_can_swap_different_people(api, scorer, other):
    event = Organiser(api)
    event.draw()
    pages = [phone.get(f"{event.url}/rounds/1/swap") for phone in (scorer, other)]
    for seat, (phone, page) in enumerate(zip((scorer, other), pages, strict=True)):
        pair = [each.select("[name=entrant]")[seat]["value"] for each in soup(page)("fieldset")]
        assert phone.submit(page, {"entrant": pair}).status_code == 303


@pytest.mark.parametrize("ending", [{}, {"forfeit": []}, {"forfeit": [0]}])
def test_saving_one_card_does_not_reopen_a_table_that_was_ended(api, scorer, ending):
    event = Organiser(api)
    ended = event.draw()[0]
    event.enter(ended, {"kind": "end", **ending})
    page = scorer.get(f"{event.url}/rounds/1/cards")
    scorer.submit(page, card(page, 2, 4, -4, 0, 0, 0))
    assert event.read()["waiting_for"] is None
    assert "1 card saved" in words(scorer.get(event.url), ".notice")


def test_a_card_left_blank_does_not_contest_the_totals_from_another_phone(api, scorer, other):
    event = Organiser(api)
    for table in event.draw():
        event.enter(table, {"kind": "end"})
    pages = [phone.get(f"{event.url}/rounds/1/cards") for phone in (scorer, other)]
    assert scorer.submit(pages[0], card(pages[0], 1, 4, -4, 0, 0, 0)).status_code == 303
    assert other.submit(pages[1], card(pages[1], 2, 6, -6, 0, 0, 0)).status_code == 303
    assert [event.game(table)["entries"][0]["points"][0] for table in event.tables] == [4, 6]


def test_mending_the_form_after_back_keeps_the_code_that_people_have_scanned(app, api, scorer):
    page = scorer.get("/events/new?game=sheepshead")
    url = scorer.submit(page, {"entrants": "\n".join(people(5))}).location
    guest = Phone(app, only_event(api)["guest_key"])
    scorer.submit(page, {"entrants": "\n".join(people(6))})
    assert "6 players" in words(guest.get(url))


def test_mending_the_form_after_back_does_not_wipe_out_a_late_arrival(api, scorer):
    page = scorer.get("/events/new?game=sheepshead")
    url = scorer.submit(page, {"entrants": "\n".join(FIVE)}).location
    api.call("POST", f"{url}/entrants", {"name": "Zoe"})
    scorer.submit(page, {"entrants": "\n".join(FIVE), "name": "Fest"})
    assert api.call("GET", url).json["entrants"][-1]["name"] == "Zoe"


def test_same_as_last_time_still_sets_up_once_that_event_is_deleted(api, scorer):
    last = Organiser(api, "spades", rules={"target": 350})
    page = scorer.get(f"/events/new?like={last.json['id']}")
    last.call("DELETE")
    made = scorer.submit(page, {"entrants": soup(page).textarea.text})
    assert made.status_code == 303
    table = api.call("POST", f"{made.location}/rounds", {}).json["rounds"][0]["tables"][0]
    assert last.game(table)["rules"]["target"] == 350


@pytest.mark.parametrize(
    ("game", "entrants"),
    [
        ("sheepshead", ["Bo Lee, Jr.", "Ann", "Cy", "Di", "Ed"]),
        ("spades", [{"players": ["Al (Sr)", "Al (Jr)"]}, {"players": ["Cy", "Di"]}]),
    ],
)
def test_same_as_last_time_brings_back_the_same_people(api, scorer, game, entrants):
    last = Organiser(api, game, entrants)
    page = scorer.get(f"/events/new?like={last.json['id']}")
    assert scorer.submit(page, {"entrants": soup(page).textarea.text}).status_code == 303
    assert only_event(api)["entrants"] == last.json["entrants"]


def test_a_known_player_with_a_comma_arrives_as_one_person(api, scorer):
    api.start(players=["Lee, Ann", "W", "X", "Y"])
    event = Organiser(api, entrants=FIVE)
    scorer.submit(scorer.get(f"{event.url}/entrants"), {"entrants": "lee, ann"})
    assert [each["name"] for each in event.read()["entrants"]] == [*FIVE, "Lee, Ann"]


def test_rules_chosen_for_later_rounds_can_be_saved_as_a_preset(api, scorer):
    event = Organiser(api, "spades", format="round_robin")
    event.finish(event.draw())
    page = scorer.get(f"{event.url}/rounds/2/format")
    assert scorer.submit(page, {"target": "350", "save_as": "Finals"}).status_code == 303
    assert api.start(preset="Finals")["rules"]["target"] == 350

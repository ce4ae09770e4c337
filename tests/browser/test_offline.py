"""No tap is lost: not to a reload, the Wi-Fi, a restart or another phone."""

import pytest
from playwright.sync_api import expect

from tests.support.client import FIVE, FOUR, SHEEPSHEAD_HAND, SIX, SPADES_HAND


def pickers(server, game):
    return [entry["picker"] for entry in server.read(game)["entries"]]


def lose_the_answer(server, phone, route):
    path, request = f"/games/{phone.game_id}/entries", route.request
    headers = {**request.headers, "cookie": phone.cookie}
    assert server.request("POST", path, request.post_data, headers).status == 200
    route.abort()


def test_the_phone_has_none_of_the_features_of_https(phone):
    assert phone.page.evaluate("[isSecureContext, 'randomUUID' in crypto]") == [False, False]


def test_a_half_entered_hand_survives_reload_rotation_back_and_a_closed_page(server, phone):
    phone.open(game := server.start_game("spades", FOUR))
    phone.keys(2)
    phone.page.reload()
    phone.wait_for_script()
    phone.keys(4)
    phone.page.set_viewport_size({"width": 844, "height": 390})
    phone.keys(3)
    phone.follow("Menu")
    phone.page.go_back()
    phone.has_chosen("bid-3", 3)
    phone.page.close()  # As a locked phone may.
    phone.page = phone.context.new_page()
    phone.open(game)
    phone.spades_hand(4, 10)
    phone.shows_totals(82, -50)


def test_the_table_plays_on_with_the_network_cut(server, phone):
    phone.open(game := server.start_game("sheepshead", SIX))
    phone.context.set_offline(True)
    phone.picked_hand("Bo", "Cy")
    phone.says("Hand 2 · Bo deals, sits out")
    phone.picked_hand("Ann", "Cy")
    phone.picked_hand("Fay", "Alone")
    phone.says("3 not saved yet", "#status")
    phone.says("Not saved yet: Fay picked alone")
    assert pickers(server, game) == []
    phone.context.set_offline(False)
    phone.says("Saved", "#status")
    assert pickers(server, game) == [1, 0, 5]
    assert [entry["sitting_out"] for entry in server.read(game)["entries"]] == [[0], [1], [2]]


def test_a_hand_whose_answer_was_lost_is_stored_once(server, phone):
    phone.open(game := server.start_game("sheepshead", FIVE))
    sent = []

    def lose_the_first_answer(route):
        sent.append(route.request)
        return route.continue_() if len(sent) > 1 else lose_the_answer(server, phone, route)

    phone.page.route("**/entries", lose_the_first_answer)
    phone.picked_hand("Bo", "Cy")
    phone.shows_totals(-1, 2, 1, -1, -1)
    phone.says("Saved", "#status")
    assert len(sent) == 2
    assert pickers(server, game) == [1]


def test_waiting_hands_outlast_the_page_and_a_restart_of_the_server(server, phone):
    phone.open(game := server.start_game("spades", FOUR, preset="books"))
    server.kill()
    try:
        phone.spades_hand(8)
        phone.spades_hand(5, 7, 6)  # Hand 2 is bid, though the server has not seen hand 1.
        phone.says("2 not saved yet")
        phone.page.goto("about:blank")
    finally:
        server.start()
    phone.visit("/")
    phone.says("2 not saved yet: open this game")
    phone.open(game)
    phone.shows_totals(130, 120)


def test_undo_takes_a_waiting_hand_back_to_the_pad(server, phone):
    phone.open(game := server.start_game("sheepshead", FIVE))
    phone.context.set_offline(True)
    phone.picked_hand("Bo", "Cy")
    phone.says("1 not saved yet")
    phone.press("Undo")
    phone.has_chosen("picker", 1)
    phone.context.set_offline(False)
    phone.press("31–60 Lost")
    phone.shows_totals(1, -2, -1, 1, 1)
    assert pickers(server, game) == [1]


@pytest.mark.parametrize(
    ("choice", "kept"), [("Keep theirs", [1, 3]), ("Use mine", [4, 3]), ("Keep both", [1, 4, 3])]
)
def test_two_phones_that_differ_show_both_and_let_the_person_choose(
    server, new_phone, choice, kept
):
    mine, theirs = new_phone(320, 640), new_phone()
    game = server.start_game("sheepshead", FIVE)
    mine.open(game)
    theirs.open(game)
    mine.context.set_offline(True)
    mine.picked_hand("Ed", "Ann")
    mine.picked_hand("Di", "Ann")
    theirs.picked_hand("Bo", "Cy")
    theirs.shows_totals(-1, 2, 1, -1, -1)
    mine.context.set_offline(False)
    mine.says("Theirs: Bo picked with Cy and won.")
    mine.says("Yours: Ed picked with Ann")
    mine.press(choice)
    mine.says("Saved", "#status")
    assert pickers(server, game) == kept


def test_two_phones_that_agree_store_one_hand_and_ask_nothing(server, phone):
    phone.open(game := server.start_game("sheepshead", FIVE))
    phone.context.set_offline(True)
    phone.picked_hand("Bo", "Cy")
    server.add(game, {"kind": "hand", "picker": 1, "partner": 2, "outcome": "win"})
    phone.context.set_offline(False)
    phone.says("Saved", "#status")
    expect(phone.page.locator("#messages")).to_be_empty()
    assert pickers(server, game) == [1]


def test_an_impossible_hand_among_those_waiting_can_be_put_right(server, phone):
    phone.open(server.start_game("spades", FOUR))
    phone.context.set_offline(True)
    phone.spades_hand("Nil", 4, 5, 3, 6, 8)  # Bo took 6, but Bo and Di only 5.
    phone.spades_hand(3, 3, 3, 3, 7)
    phone.context.set_offline(False)
    phone.press("Put it right", "Bo 6")
    phone.spades_hand(0)
    phone.shows_totals(132, 210)


def test_a_hand_after_the_end_waits_until_the_game_is_reopened(server, phone):
    phone.open(game := server.start_game("spades", FOUR, rules={"target": 80}))
    phone.context.set_offline(True)
    phone.spades_hand(2, 4, 3, 4, 10)
    phone.spades_hand(3, 3, 3, 3, 7)
    phone.context.set_offline(False)
    phone.says("The game is over, so this hand was not saved.")
    server.call("PATCH", f"/games/{game}", {"rules": {"target": 500}})
    phone.shows_totals(143, 10)


def test_a_hand_after_one_that_was_undone_can_be_added_next(server, phone):
    phone.open(game := server.start_game("sheepshead", FIVE, [{**SHEEPSHEAD_HAND, "id": "first"}]))
    phone.context.set_offline(True)
    phone.picked_hand("Ed", "Ann")
    server.call("DELETE", f"/games/{game}/entries/first")
    phone.context.set_offline(False)
    phone.press("Add it as the next hand")
    phone.says("Saved", "#status")
    assert pickers(server, game) == [4]


def test_a_database_that_has_gone_keeps_the_hand_on_the_phone(server, phone):
    phone.open(game := server.start_game("spades", FOUR, [SPADES_HAND]))
    database = server.log.parent / "data" / "scorekeeper.sqlite"
    away = database.rename(database.with_suffix(".away"))
    try:
        phone.spades_hand(3, 3, 3, 3, 7)
        phone.says("Not saved: the database cannot be reached.")
        phone.says("1 not saved yet")
    finally:
        away.rename(database)
    phone.shows_totals(143, 10)
    expect(phone.page.locator("#messages")).to_be_empty()
    assert len(server.read(game)["entries"]) == 2


def test_undo_withdraws_a_hand_that_was_saved_without_an_answer(server, phone):
    phone.open(game := server.start_game("sheepshead", FIVE))
    phone.page.route("**/live", lambda route: route.abort())
    phone.page.route("**/entries", lambda route: lose_the_answer(server, phone, route))
    phone.picked_hand("Bo", "Cy")
    phone.says("1 not saved yet")
    assert pickers(server, game) == [1]
    with phone.page.expect_response("**/withdraw"):
        phone.press("Undo")
    phone.has_chosen("picker", 1)
    assert pickers(server, game) == []


@pytest.mark.parametrize(
    ("choice", "totals"), [("Theirs", (-2, 4, 2, -2, -2)), ("Mine", (-1, 2, 1, -1, -1))]
)
def test_a_doubler_that_crossed_with_a_hand_asks_which_came_first(server, phone, choice, totals):
    phone.open(game := server.start_game("sheepshead", FIVE))
    phone.context.set_offline(True)
    phone.picked_hand("Bo", "Cy")
    server.add(game, {"kind": "doubler"})
    phone.context.set_offline(False)
    phone.press(choice)
    phone.shows_totals(*totals)
    assert len(server.read(game)["entries"]) == 2


def test_a_hand_kept_after_anothers_takes_the_deal_of_its_new_place(server, phone):
    phone.open(game := server.start_game("sheepshead", SIX))
    phone.context.set_offline(True)
    phone.picked_hand("Ed", "Di")
    server.add(game, SHEEPSHEAD_HAND)
    phone.context.set_offline(False)
    phone.press("Keep both")
    phone.says("Saved", "#status")
    assert [entry["sitting_out"] for entry in server.read(game)["entries"]] == [[0], [1]]

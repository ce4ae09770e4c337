"""A save does little work however long the game is, and what is kept for it stays true."""

from random import Random

import pytest

from scorekeeper.games import GAMES
from scorekeeper.games.sheepshead.scoring import SheepsheadScorer
from scorekeeper.games.sheet import Setup
from scorekeeper.scorebook import batches, entries, just_saved, players, summary
from scorekeeper.scorebook.outbox import receipts
from scorekeeper.scorebook.scored import changing
from scorekeeper.store.models import new_id
from tests.support.client import SHEEPSHEAD_HAND, SIX, totals
from tests.support.routes import everything_stored
from tests.sync.hands import hand, hands


@pytest.fixture
def game(api):
    return api.start("sheepshead")


@pytest.fixture
def deliver(scorer, game):
    return lambda *sent: scorer.client.post(f"/games/{game['id']}/held", json={"operations": sent})


def adding(n):
    return {
        "id": new_id(),
        "key": f"{n}",
        "entry": SHEEPSHEAD_HAND,
        "after": f"{n - 1}" if n else None,
    }


def test_each_hand_is_scored_once(api, game, deliver, monkeypatch):
    played, play = [], SheepsheadScorer.play
    monkeypatch.setattr(SheepsheadScorer, "play", lambda *a: played.append(1) or play(*a))
    deliver(*map(adding, range(150)))
    deliver(adding(150))
    assert (totals(api.read(game))[1], len(played)) == (302, 151)


def test_an_answer_leaves_out_only_rows_that_the_phone_holds_as_they_are(app, book, table):
    tab, other = table(SIX, hands(1, 2))

    def rows_in_answer():
        reply = tab.serve(request := tab.ask())
        tab.hear(request, reply)
        whole = tab.client.get(f"/games/{tab.game_id}/held").json["game"]
        assert tab.phone("kept", tab.game_id)["game"] == whole
        return len(reply["game"]["rows"])

    tab.add(hand(3))
    assert rows_in_answer() == 1
    tab.replace(0, hand(1, card_points=70))
    assert rows_in_answer() == 3
    other.sync().replace(1, hand(2, card_points=71))
    other.sync()
    tab.add(hand(4))
    assert rows_in_answer() == 4
    with app.app_context():
        players.rename(book.id, min(players.names(book.id)), "Annie")
    tab.add(hand(5))
    assert rows_in_answer() == 5
    tab.add(hand(6))
    assert rows_in_answer() == 1


@pytest.mark.parametrize("card_game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize("seed", range(5))
def test_sums_carried_from_hand_to_hand_are_those_of_the_whole_sheet(card_game, seed):
    size, options, played = card_game.imagine(Random(seed))
    setup = Setup(SIX[:size], card_game.rules.parse(options), size)
    written, sheet, sums = [*map(card_game.parse_entry, played)], None, None
    for length in (*range(len(written) + 1), 3, 5):
        sheet = card_game.score(setup, written[:length], earlier=sheet)
        sums = summary.add_up(sheet, sums)
        assert sums == summary.add_up(card_game.score(setup, written[:length]))
    assert any(sums.tallies)


def test_another_servers_change_is_not_hidden_by_what_this_one_kept(api, game, monkeypatch):
    api.add(game, SHEEPSHEAD_HAND)
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(just_saved, "keep", lambda *_: None)
        api.add(game, SHEEPSHEAD_HAND)
    assert totals(api.add(game, SHEEPSHEAD_HAND).json)[1] == 6


def test_a_save_that_was_rolled_back_leaves_no_trace(app, book, api, game):
    saved = api.add(game, SHEEPSHEAD_HAND).json

    def fail_at_the_last():
        with changing(book.id, game["id"]) as scored:
            entries.record(scored, SHEEPSHEAD_HAND)
            scored.save_changes()
            raise OSError

    with app.app_context(), pytest.raises(OSError):  # noqa: PT011
        fail_at_the_last()
    assert api.read(game) == saved


def test_old_receipts_go_and_recent_ones_stay(app, api, game, deliver, monkeypatch):
    monkeypatch.setattr(receipts, "MOST_KEPT", 10)
    for n in range(40):
        slip = {"id": new_id(), "key": f"{n}", "was": SHEEPSHEAD_HAND}
        deliver(late := adding(n))
        deliver(slip)
        deliver(late)
    assert 5 <= len(everything_stored(app)["delivered"]) <= 11
    assert api.read(game)["entries"] == []


def test_a_game_full_of_deleted_entries_can_only_be_mended_or_ended(api, game, monkeypatch):
    monkeypatch.setattr(batches, "MOST_WRITTEN", 3)
    path = f"/games/{game['id']}/entries"
    for key in "abc":
        api.add(game, {**SHEEPSHEAD_HAND, "id": key})
    assert "end it" in api.add(game, SHEEPSHEAD_HAND).json["error"]
    assert api.add(game, {"kind": "end"}).status_code == 201
    assert api.call("DELETE", f"{path}/a").status_code == 200


def test_ending_and_reopening_cannot_grow_a_full_game_for_ever(api, game, monkeypatch):
    monkeypatch.setattr(batches, "MOST_WRITTEN", 1)
    monkeypatch.setattr(batches, "MOST_ENDINGS", 3)
    path = f"/games/{game['id']}/entries"
    for key in "abc":
        assert api.add(game, {"kind": "end", "id": key}).status_code == 201
        api.call("DELETE", f"{path}/{key}")
    assert api.add(game, {"kind": "end"}).status_code == 422
    assert api.call("POST", f"{path}/c/bring-back").json["result"]["reason"] == "called"


def test_an_arrival_undone_before_it_was_sent_is_in_the_kept_sheet(scorer, game, deliver):
    deliver(adding(0))
    seating, fay = {"kind": "seating", "seats": [*range(6)]}, {"newcomers": {"5": "Fay"}}
    arrival = {"id": new_id(), "key": "fay", "entry": seating, "after": "0", **fay}
    answer = deliver(arrival, {"id": new_id(), "key": "fay", "was": seating, **fay}).json["game"]
    assert answer["players"][5:] == ["Fay"]
    assert answer == scorer.client.get(f"/games/{game['id']}/held").json["game"]


def test_a_refusal_after_scoring_leaves_the_sheet_as_it_was(app, book, game, monkeypatch):
    monkeypatch.setattr(batches, "_store", lambda *_: 1 / 0)
    with app.app_context(), changing(book.id, game["id"]) as scored:
        with pytest.raises(ZeroDivisionError):
            entries.record(scored, SHEEPSHEAD_HAND)
        assert (scored.entries, scored.sheet.lines) == ([], [])

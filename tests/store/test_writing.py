"""The safe way to write is the only way."""

from datetime import date

import pytest
from sqlalchemy import update

from scorekeeper.scorebook import books, entries, games, players
from scorekeeper.scorebook.scored import changing, load
from scorekeeper.store.database import NotWriting, db, writing
from scorekeeper.store.models import Game
from tests.support.client import SPADES_HAND
from tests.support.routes import everything_stored

CHANGES = {
    "record": lambda scored: entries.record(scored, SPADES_HAND),
    "correct": lambda scored: entries.correct(scored, "first", {"kind": "end"}),
    "delete": lambda scored: entries.delete(scored, "first"),
    "note": lambda scored: games.amend(scored, note="Rained"),
    "rules": lambda scored: games.amend(scored, options={"target": 50}),
    "bids": lambda scored: games.share_bids(scored, {"bids": [3, 3, 3, 3]}),
    "column": lambda scored: setattr(scored.game, "played_on", date(2001, 2, 3)),
}
each_change = pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)


@pytest.fixture
def game_id(app, api):
    game = api.start(entries=[{**SPADES_HAND, "id": "first"}])
    with app.app_context():
        yield game["id"]


def stamp_of(book, game_id):
    db.session.close()
    return load(book.id, game_id).game.stamp


@each_change
def test_a_change_outside_a_transaction_raises(app, book, game_id, change):
    before = everything_stored(app)
    with pytest.raises(NotWriting):
        change(load(book.id, game_id))
    assert everything_stored(app) == before


@each_change
def test_a_game_read_before_the_transaction_cannot_be_changed_in_it(app, book, game_id, change):
    before, stale = everything_stored(app), load(book.id, game_id)
    with pytest.raises(NotWriting), writing(book.id):
        change(stale)
    assert everything_stored(app) == before


@each_change
def test_leaving_any_transaction_renews_the_stamp(book, game_id, change):
    before = stamp_of(book, game_id)
    with writing(book.id):
        change(load(book.id, game_id))
    assert stamp_of(book, game_id) != before


def test_a_column_set_by_hand_reaches_the_summary(app, book, game_id):
    with changing(book.id, game_id) as scored:
        scored.game.played_on = date(2001, 2, 3)
    assert {seat.played_on for seat in everything_stored(app)["seats"]} == {date(2001, 2, 3)}


def test_a_transaction_that_changes_nothing_wakes_no_phone(book, game_id):
    before = stamp_of(book, game_id)
    with changing(book.id, game_id) as scored:
        assert not entries.record(scored, SPADES_HAND, key="first")
    assert stamp_of(book, game_id) == before


def test_a_game_that_ends_within_a_transaction_takes_no_more_hands(book, game_id):
    with changing(book.id, game_id) as scored:
        entries.record(scored, {"kind": "end"})
        with pytest.raises(Exception, match="This game is over"):
            entries.record(load(book.id, game_id), SPADES_HAND)


def test_other_rows_and_statements_are_guarded_too(book, game_id):
    with pytest.raises(NotWriting):
        books.get(book.id).name = "Lost"
    with pytest.raises(NotWriting):
        players.find_or_add(book.id, ["Lost"])
    db.session.rollback()
    with pytest.raises(NotWriting):
        db.session.connection().execute(update(Game).values(note="Lost"))


def test_the_released_keep_still_works(book, game_id):
    before = stamp_of(book, game_id)
    with changing(book.id, game_id) as scored:
        scored.game.note = "Rained"
        with pytest.deprecated_call():
            scored.keep()
        assert scored.game.stamp != before

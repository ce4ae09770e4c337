"""Every column of the models comes through a backup, unless it is listed here with a reason."""

from collections import Counter
from datetime import date

import pytest

from scorekeeper.files import backup, importing
from scorekeeper.games import GAMES
from scorekeeper.scorebook import books, games, house_rules, players, presets
from scorekeeper.scorebook.scored import changing
from scorekeeper.store.models import Base
from tests.support.client import FOUR, SHEEPSHEAD_HAND, SPADES_HAND
from tests.support.events import Organiser, teams
from tests.support.routes import everything_stored

LEFT_OUT = {
    # A restore makes new keys and stamps.
    *("books.score_key", "books.watch_key", "events.guest_key", "event_tables.key"),
    *("books.stamp", "games.stamp", "events.stamp", "books.published_key"),
    # About phones, which know a restored game by no id and hold no key to it.
    *("books.on_one_device", "entries.device"),
    *("delivered.game_id", "delivered.key", "delivered.same_as", "delivered.follows"),
    "delivered.turn",
    *("erased_games.public_id", "erased_games.book_id", "erased_games.at"),
    *("receipts.form", "receipts.number", "receipts.book_id"),
    *("receipts.content", "receipts.answer", "receipts.at"),
    # Only a table whose hands have come is restored: see tests/sync/test_event_tables.py.
    *(str(column) for column in Base.metadata.tables["former_tables"].c),
    # Set only during a long write, when no backup can be taken.
    "books.leftovers",
}
# These hold public ids, which are made anew as row ids are.
PUBLIC_IDS = {"games.public_id", "games.rematch_id", "games.event_id", "events.public_id"}
PUBLIC_IDS |= {"import_steps.data"}
COLUMNS = [column for table in Base.metadata.tables.values() for column in table.c]


@pytest.fixture
def _every_column_in_use(app, book, api):
    won = api.start(entries=[SPADES_HAND], rules={"target": 80}, side_names=["Owls", None])
    api.call("PATCH", f"/games/{won['id']}", {"note": "Close"})
    first = f"/games/{won['id']}/entries/{won['entries'][0]['id']}"
    api.call("PUT", first, {**SPADES_HAND, "dealer": 1})
    api.call("DELETE", first)
    api.call("PUT", f"/games/{won['id']}/bids", {"bids": [3, 3, 3, 3]})
    tied = api.start(entries=[{"kind": "totals", "points": [5, 5]}], first_dealer=1)
    api.start("sheepshead", entries=[SHEEPSHEAD_HAND, {"kind": "pot"}], rules={"stake_cents": 5})
    api.call("DELETE", f"/games/{api.start(players=[*FOUR[1:], 'Dee'])['id']}")

    api.call("PATCH", "/scorebook", {"currency": "EUR"})
    season = {"name": "2024", "since": "2024-01-01", "until": "2024-12-31"}
    api.call("POST", "/seasons", {**season, "least": 2, "nights": 3, "best": 4})

    cup = Organiser(api, "spades", teams(4), format="knockout")
    cup.call("POST", "/entrants", teams(5)[4])
    cup.call("POST", "/entrants", teams(6)[5])
    cup.call("PATCH", "/entrants/5", {"active": False, "paid": True})
    [table] = cup.draw()
    cup.enter(table, {"kind": "end"})
    cup.call("PUT", "/rounds/1/clock", {"minutes": 40})
    cup.call("PUT", "/rounds/1/tables/1/winner", {"entrant": table["entrants"][0]})
    cup.call("PATCH", "", {"locked": True})

    double = Organiser(api, "spades", teams(4), format="knockout", lives=2)
    double.finish(double.draw())
    double.draw(played_on="2024-01-09")

    with app.app_context():
        books.set_time_zone(book.id, "America/Chicago")
        house_rules.save(book.id, {"spades": "Jokers are in."})
        presets.save(book.id, GAMES["spades"], "Ours", GAMES["spades"].rules())
        games.rematch(book.id, tied["id"], date(2024, 1, 1), swap_partners=False)
        with changing(book.id, won["id"]) as scored:
            games.amend(scored, options={"target": 250}, play_on=True)
        sheet = b"Date,Ann,Bo,Cy\n2024-01-05,2,-1,-1\n"
        for version in (sheet, sheet.replace(b"2,-1,-1", b"3,-2,-1")):
            source = importing.read(GAMES["sheepshead"], "club.csv", version)
            importing.store(book.id, GAMES["sheepshead"], [source], [importing.UPDATE])
        ids = {name: player for player, name in players.names(book.id).items()}
        players.set_nickname(book.id, ids["Ann"], "Nana")
        players.merge(book.id, ids["Dee"], ids["Di"])


def held(stored, column):
    """Count a column's values; of ids, only how often each is used."""
    values = [row._mapping[column] for row in stored[column.table.name]]
    if column.name == "id" or column.foreign_keys or str(column) in PUBLIC_IDS:
        return sorted(Counter(map(str, filter(None, values))).values())
    usual = (None, column.default and column.default.arg)
    return Counter(repr(value) for value in values if value not in usual)


@pytest.mark.usefixtures("_every_column_in_use")
def test_every_column_is_restored_or_left_out_on_purpose(app, book):
    assert {*map(str, COLUMNS)} >= LEFT_OUT | PUBLIC_IDS
    before = everything_stored(app, book.id)
    with app.app_context():
        after = everything_stored(app, backup.restore(backup.dump(book.id), beside=[]).id)
    for column in COLUMNS:
        if str(column) not in LEFT_OUT:
            assert held(before, column), f"Give {column} a value above, or list it in LEFT_OUT."
            assert held(after, column) == held(before, column), f"The backup loses {column}."

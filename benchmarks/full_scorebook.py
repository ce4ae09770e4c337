"""How long the writes that touch a whole scorebook hold the lock, when it has all that it may."""

from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from random import Random

from sqlalchemy import insert, update

from benchmarks.locks import transactions
from scorekeeper.files import importing
from scorekeeper.games import GAMES
from scorekeeper.games.sheet import Setup
from scorekeeper.scorebook import books, games, long_writes, players
from scorekeeper.scorebook.bounds import MOST
from scorekeeper.scorebook.events import organising
from scorekeeper.scorebook.events.shapes import NewEvent
from scorekeeper.store.database import close, db, writing
from scorekeeper.store.event_models import StoredEvent
from scorekeeper.store.models import Game, new_id
from scorekeeper.web.app import create_app
from scorekeeper.web.settings import Settings

SPADES, TODAY = GAMES["spades"], date(2026, 1, 1)
UPDATED = 2_000  # Each is a step of its own, so more would only take longer.


def longest(data: Path) -> dict[str, float]:
    """Give the seconds of each write's longest transaction."""
    app, found = create_app(Settings(data)), {}
    held = transactions(app)
    with app.app_context():
        for name in _writes(books.add("Full").id, held):
            found[f"A full scorebook: {name}"] = max(held)
            held.clear()
        close()
    return found


def _writes(book_id: int, held: list[float]) -> Iterator[str]:
    """Make each write, and then name it. The same four play every game."""
    _import(book_id, "Ann", [])
    yield "importing it"
    _name_teams_and_add_events(book_id)
    held.clear()
    games.start(book_id, SPADES, Setup(["Anne", "Bo", "Cy", "Di"], SPADES.rules(), 4), TODAY)
    yield "starting a game"
    ids = {name: player for player, name in players.names(book_id).items()}
    players.set_nickname(book_id, ids["Bo"], "B")
    books.set_currency(book_id, "EUR")
    yield "a nickname and a currency"
    with long_writes.removing(book_id) as leftovers:
        leftovers.passes = "score"
    yield "replacing its score key"
    _import(book_id, "Anne", ["ann anne", importing.UPDATE], note="Rain")
    yield "an import that merges a player and updates games"
    importing.undo(book_id, importing.listed(book_id)[0].id)
    yield "undoing that"
    long_writes.merge_players(book_id, ids["Ann"], ids["Anne"])
    yield "merging a player"
    importing.undo(book_id, importing.listed(book_id)[0].id)
    yield "undoing the first import"


def _import(book_id: int, first_player: str, ticked: list[str], note: str = "") -> None:
    random, rows = Random(1), [f"Date,{first_player} & Cy,Bo & Di,Note"]
    for n in range(MOST[Game]):
        day, lost = date(1950, 1, 1) + timedelta(n // 5), random.randrange(1, 500)
        rows.append(f"{day},{random.randrange(500, 600)},{lost},{note * (n < UPDATED)}")
    source = importing.read(SPADES, "club.csv", "\n".join(rows).encode())
    [plan] = importing.store(book_id, SPADES, [source], ticked)
    if (len(plan.new_rows), len(plan.updates)) != ((0, UPDATED) if note else (MOST[Game], 0)):
        raise SystemExit("The full scorebook's import did not do what it is to measure.")


def _name_teams_and_add_events(book_id: int) -> None:
    new = NewEvent.parse({"game": "spades", "entrants": ["Ed", "Fay", "Gus", "Hal"]})
    with writing(book_id):
        db.session.execute(update(Game).values(side_names=["Owls", "Hawks"]))
        first = organising.create(book_id, new, TODAY).row
        same = {
            name: getattr(first, name) for name in ("book_id", "name", "kind", "played_on", "plan")
        }
        own = ({"public_id": new_id(), "guest_key": new_id()} for _ in range(MOST[StoredEvent] - 1))
        db.session.execute(insert(StoredEvent), [same | each for each in own])

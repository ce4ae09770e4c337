"""Events in a backup. Their keys are left out, as a scorebook's are."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import Field
from sqlalchemy import select, update

from scorekeeper.errors import Malformed
from scorekeeper.events import bracket, draws, upsets
from scorekeeper.events.plan import FORMATS, MAX_ENTRANTS, MAX_ROUNDS, Plan, RoundCount
from scorekeeper.files.backup.games import Parts
from scorekeeper.files.backup.shapes import Index, Moment, Text
from scorekeeper.games import card_game
from scorekeeper.games.shapes import Name, Shape
from scorekeeper.scorebook import books, bulk, scored
from scorekeeper.scorebook.days import Day
from scorekeeper.scorebook.events import former
from scorekeeper.scorebook.events.scored import load
from scorekeeper.scorebook.pauses import pause_if_due
from scorekeeper.store.database import db
from scorekeeper.store.event_models import StoredEntrant, StoredEvent, StoredRound, StoredTable
from scorekeeper.store.models import Game, Json, new_id

Entrants = Annotated[list[Index], Field(max_length=MAX_ENTRANTS)]
Lines = Annotated[list[Index | None], Field(max_length=2 * MAX_ENTRANTS)]


class SavedEntrant(Shape):
    players: Annotated[list[Index], Field(min_length=1, max_length=2)]
    team_name: Name | None = None
    active: bool = True
    paid: bool = False


class SavedTable(Shape):
    game: Index
    entrants: Entrants
    picked: Index | None = None


class SavedRound(Shape):
    tables: Annotated[list[SavedTable], Field(min_length=1, max_length=MAX_ENTRANTS)]
    byes: Entrants = Field(default_factory=list)
    bracket: Lines
    lower: Annotated[list[Lines], Field(min_length=1, max_length=MAX_ROUNDS)] | None = None
    played_on: Day | None = None
    clock_ends_at: Moment | None = None


class KeptGame(Shape):
    """A game that was played offline while its draw was changed, and does not count yet."""

    game: Index
    round: RoundCount
    number: Annotated[int, Field(ge=1, le=MAX_ENTRANTS)]


class SavedEvent(Shape):
    name: Name
    game: Text
    played_on: Day
    plan: Plan
    entrants: Annotated[list[SavedEntrant], Field(min_length=2, max_length=MAX_ENTRANTS)]
    rounds: Annotated[list[SavedRound], Field(max_length=MAX_ROUNDS)]
    locked: bool = False
    kept: list[KeptGame] = Field(default_factory=list)


def dump_events(book_id: int, player_at: Mapping[int, int]) -> list[Json]:
    """Write a scorebook's events. A table names its game by position in the backup."""
    query = select(StoredEvent).filter_by(book_id=book_id).order_by(StoredEvent.id)
    events = db.session.scalars(query).all()
    if not events:
        return []
    games = select(Game.id, Game.public_id).filter_by(book_id=book_id).order_by(Game.id)
    game_at = {either: n for n, ids in enumerate(db.session.execute(games)) for either in ids}
    entrants, rounds, tables = defaultdict(list), defaultdict(list), defaultdict(list)
    for row in _rows(StoredEntrant, book_id):
        marks = {"team_name": row.team_name, "active": row.active, "paid": row.paid}
        entrants[row.event_id].append({"players": [player_at[p] for p in row.player_ids], **marks})
    for row in _rows(StoredTable, book_id):
        table = {"game": game_at[row.game_id], "entrants": row.entrants, "picked": row.picked}
        tables[row.event_id, row.round].append(table)
    for row in _rows(StoredRound, book_id):
        drawn = {name: getattr(row, name) for name in SavedRound.model_fields if name != "tables"}
        rounds[row.event_id].append({"tables": tables[row.event_id, row.number], **drawn})
    return [
        {
            "name": event.name,
            "game": event.kind,
            "played_on": event.played_on,
            "plan": event.plan,
            "entrants": entrants[event.id],
            "rounds": rounds[event.id],
            "locked": event.locked,
            "kept": [
                {"game": game_at[game], "round": table.round, "number": table.number}
                for game, table in former.kept(event).items()
            ],
        }
        for event in events
    ]


def _rows(model: Any, book_id: int) -> Sequence[Any]:
    query = select(model).join(StoredEvent, StoredEvent.id == model.event_id)
    query = query.where(StoredEvent.book_id == book_id).order_by(*model.__table__.primary_key)
    return db.session.scalars(query).all()


def restore_event(book_id: int, saved: SavedEvent, parts: Parts) -> str:
    """Add one event, once its players and games are stored, and give its id."""
    _check(saved)
    event = StoredEvent(
        public_id=new_id(),
        book_id=book_id,
        name=saved.name,
        kind=saved.game,
        played_on=saved.played_on,
        plan=saved.plan.model_dump(),
        guest_key=books.new_key(),
        locked=saved.locked,
    )
    db.session.add(event)
    db.session.flush()
    entrants = []
    for position, entrant in enumerate(saved.entrants):
        one, other = [*(parts.players[player].id for player in entrant.players), None][:2]
        row = {"event_id": event.id, "position": position, "player_id": one, "partner_id": other}
        entrants.append(row | entrant.model_dump(exclude={"players"}))
    bulk.add_rows(StoredEntrant, entrants)
    for number, drawn in enumerate(saved.rounds, 1):
        pause_if_due()
        columns = {name: value for name, value in drawn if name != "tables"}
        bulk.add_rows(StoredRound, [{"event_id": event.id, "number": number, **columns}])
        bulk.add_rows(StoredTable, _tables(event, saved, number, parts.game_ids))
    for kept in saved.kept:
        pause_if_due()
        _keep(event, kept, parts.game_ids[kept.game])
    return event.public_id


def _keep(event: StoredEvent, kept: KeptGame, game_id: str) -> None:
    game = scored.find_game(event.book_id, game_id)
    if not game or game.event_id or game.deleted or game.kind != event.kind:
        raise Malformed(f"Round {kept.round}, table {kept.number} keeps the wrong game.")
    game.event_id = event.public_id
    place = {"event_id": event.id, "round": kept.round, "number": kept.number}
    former.add(scored.load(event.book_id, game_id), kept_as=game_id, key=books.new_key(), **place)


def _tables(
    event: StoredEvent, saved: SavedEvent, round_number: int, game_ids: Sequence[str]
) -> list[Json]:
    """Give a round's games to the event, and make the rows of its tables."""
    tables, rows = saved.rounds[round_number - 1].tables, []
    named = Game.public_id.in_([game_ids[table.game] for table in tables])
    free = update(Game).where(named, ~Game.deleted).filter_by(kind=event.kind, event_id=None)
    claim = free.values(event_id=event.public_id).returning(Game.public_id, Game.id, Game.starters)
    games = {game.public_id: game for game in db.session.connection().execute(claim)}
    for number, table in enumerate(tables, 1):
        game = games.pop(game_ids[table.game], None)
        if not game or game.starters != len(table.entrants) * len(saved.entrants[0].players):
            raise Malformed(f"Round {round_number}, table {number} names the wrong game.")
        place = {"event_id": event.id, "round": round_number, "number": number}
        seated = table.model_dump(exclude={"game"})
        rows.append({**place, **seated, "game_id": game.id, "key": books.new_key()})
    return rows


def try_out(book_id: int, event_id: str) -> None:
    """Work out whatever the event's pages will, while a fault can still be refused."""
    state = load(book_id, event_id).state
    draws.check_format(state)
    upsets.upsets(state)
    bracket.sections(state)


def _check(saved: SavedEvent) -> None:
    for stage in saved.plan.stages:
        card_game(saved.game).rules.parse(stage.rules)
    starts = [stage.first_round for stage in saved.plan.stages]
    knockouts = [stage.format == "knockout" for stage in saved.plan.stages]
    is_in_order = starts == sorted({1, *starts}) and knockouts == sorted(knockouts)
    if not is_in_order or starts[-1] > max(len(saved.rounds), 1):
        raise Malformed("Its formats do not follow its rounds.")
    players = [player for entrant in saved.entrants for player in entrant.players]
    if len(set(players)) != len(saved.entrants) * max(len(e.players) for e in saved.entrants):
        raise Malformed("A player is entered twice, or a team is one short.")
    for number, drawn in enumerate(saved.rounds, 1):
        named = [*(entrant for table in drawn.tables for entrant in table.entrants), *drawn.byes]
        format = saved.plan.stage_of(number).format
        is_knockout = format == "knockout"
        parts = [drawn.bracket, *(drawn.lower or ())]
        placed = [team for lines in parts for team in lines if team is not None]
        if (
            len(set(named) & set(range(len(saved.entrants)))) < len(named)
            or any(table.picked not in (None, *table.entrants) for table in drawn.tables)
            or (FORMATS[format].needs_teams and any(len(t.entrants) != 2 for t in drawn.tables))
            or len(set(placed) & set(named)) < len(placed)
            or any(len(lines).bit_count() != is_knockout for lines in parts)
            or (drawn.lower and len(placed) < len(named))
        ):
            raise Malformed(f"Round {number} seats someone twice, or someone who did not enter.")

"""Drawing a round and starting its games, and what an organiser can do to it afterwards."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import delete, select

from scorekeeper.errors import Conflict, Illegal
from scorekeeper.events import draws
from scorekeeper.events.plan import MAX_ROUNDS, Stage
from scorekeeper.events.state import Round, State
from scorekeeper.games.sheet import Setup
from scorekeeper.scorebook import books, entries, games, lineup
from scorekeeper.scorebook import scored as scored_games
from scorekeeper.scorebook.events.organising import stage_from
from scorekeeper.scorebook.events.results import ScoredRound
from scorekeeper.scorebook.events.scored import ScoredEvent, changing, load
from scorekeeper.scorebook.events.shapes import NewStage, NextRound
from scorekeeper.store.database import db, open_transaction
from scorekeeper.store.event_models import StoredEvent, StoredRound, StoredTable
from scorekeeper.store.models import Game, now
from scorekeeper.text import listed

DRAW_ATTEMPTS = 3


class AlreadyDrawn(Conflict):
    """Another organiser got there first."""


def draw(
    book_id: int,
    event_id: str,
    wanted: NextRound,
    next_round: Callable[[State], Round] = draws.next_round,
) -> int:
    """Draw the next round and start its games; return its number.

    The draw can take seconds, so it is made outside any transaction, and stored only if the
    event is still as it was.
    """
    number = wanted.number
    for _ in range(DRAW_ATTEMPTS):
        seen = load(book_id, event_id)
        number = number or len(seen.rounds) + 1
        if number <= len(seen.rounds):
            raise AlreadyDrawn(f"Round {number} is already drawn.")
        if number > len(seen.rounds) + 1:
            raise Conflict(f"Round {len(seen.rounds) + 1} comes first; draw that one.")
        state = _with_format(seen, wanted)
        if not open_transaction():
            db.session.close()  # Give the connection back meanwhile.
        drawn = next_round(state)
        with changing(book_id, event_id) as event:
            if event.state == seen.state:
                event.row.plan = state.plan.model_dump()
                _store(event, state.stage, number, drawn)
                return number
    raise Conflict("The event kept changing during the draw; try again.")


def _with_format(event: ScoredEvent, wanted: NewStage) -> State:
    state = event.state
    if not wanted.model_fields_set & NewStage.model_fields.keys():
        return state
    if sentence := draws.waiting_for(state):
        raise Conflict(sentence)
    if state.stage.format == "knockout" and state.stage_rounds:
        raise Conflict("No other format can follow a knockout; take its rounds back to change it.")
    if len(state.rounds) == MAX_ROUNDS:
        raise Conflict(f"An event holds {MAX_ROUNDS} rounds; start another event.")
    stage = stage_from(event.row.book_id, state.game, wanted, event)
    changed = replace(state, plan=state.plan.followed_by(stage))
    if changed.layout().team_size != state.layout().team_size:
        raise Illegal("An event cannot change between partners and solo play; keep that rule.")
    draws.check(changed)
    return changed


def _store(event: ScoredEvent, stage: Stage, number: int, drawn: Round) -> None:
    row = StoredRound(event_id=event.row.id, number=number, byes=drawn.byes, bracket=drawn.bracket)
    db.session.add(row)
    for table_number, table in enumerate(drawn.tables, 1):
        db.session.add(
            StoredTable(
                event_id=event.row.id,
                round=number,
                number=table_number,
                game_id=_start_game(event, stage, table.entrants).id,
                key=books.new_key(),
                entrants=table.entrants,
            )
        )


def _start_game(event: ScoredEvent, stage: Stage, entrants: Sequence[int]) -> Game:
    layout, names = event.state.layout(stage), _seat_names(event, entrants)
    rules = layout.table_rules(len(names), stage.hands_per_player)
    teams = event.team_names(entrants) if layout.teams else ()
    setup = Setup(names, rules, len(names), side_names=teams)
    game = games.start(event.row.book_id, layout.game, setup, event.row.played_on).game
    game.event_id = event.row.public_id
    return game


def _seat_names(event: ScoredEvent, entrants: Sequence[int]) -> list[str]:
    by_seat = {
        seat: name
        for entrant, seats in zip(
            entrants, event.state.layout().seats_of(len(entrants)), strict=True
        )
        for seat, name in zip(seats, event.entrants[entrant].players, strict=True)
    }
    return [by_seat[seat] for seat in sorted(by_seat)]


def take_back(book_id: int, event_id: str, number: int) -> None:
    """Remove the last round with its games, and any change of format that began with it."""
    with changing(book_id, event_id) as event:
        last = _latest(event, number)
        if played := [str(table.number) for table in last.tables if table.has_entry]:
            raise Conflict(
                f"Round {number} has scores at table {listed(played)}; undo those first."
            )
        if number > 1:
            stages = [each for each in event.state.plan.stages if each.first_round < number]
            event.row.plan = event.state.plan.with_stages(stages).model_dump()
        db.session.execute(delete(StoredRound).filter_by(event_id=event.row.id, number=number))
        db.session.execute(delete(Game).where(Game.public_id.in_(t.game_id for t in last.tables)))


def swap(book_id: int, event_id: str, number: int, one: int, other: int) -> None:
    """Exchange the seats of two entrants whose tables have not begun.

    Either may have a bye. Outside a knockout one may also be a late arrival, who then takes the
    place of the other. The tables keep their games and codes.
    """
    with changing(book_id, event_id) as event:
        last, pair = _latest(event, number), {one, other}
        names = listed(event.entrant(each).name for each in (one, other))
        drawn = last.result
        if len(pair) < 2 or not pair & set(drawn.entrants):
            raise Illegal("Choose two different entrants, at least one of them in this round.")
        if drawn.bracket and (pair - set(drawn.entrants) or len(pair & set(drawn.bracket)) == 1):
            raise Illegal(f"{names} are not in the same part of the knockout; choose two who are.")
        swapped = drawn.relabelled({one: other, other: one})
        row = db.session.get_one(StoredRound, (event.row.id, number))
        row.byes, row.bracket = list(swapped.byes), list(swapped.bracket)
        for table, new in zip(last.tables, swapped.tables, strict=True):
            if new.entrants != table.result.entrants:
                if table.has_entry:
                    raise Conflict(f"Table {table.number} has begun; undo its scores first.")
                stored = db.session.get_one(StoredTable, (event.row.id, number, table.number))
                stored.entrants, stored.picked = list(new.entrants), None
                _reseat(event, table.game_id, new.entrants)


def _reseat(event: ScoredEvent, game_id: str, entrants: Sequence[int]) -> None:
    scored, names = scored_games.load(event.row.book_id, game_id), _seat_names(event, entrants)
    lineup.replace_players(scored, [*names, *scored.setup.players[len(names) :]])
    if event.state.teams:
        lineup.rename_sides(scored, event.team_names(entrants))


def pick_winner(book_id: int, event_id: str, number: int, table_number: int, team: int) -> None:
    """Send one team through from a knockout game that was no contest."""
    with changing(book_id, event_id) as event:
        last, table = _latest(event, number), event.table(number, table_number)
        if not last.result.bracket or not table.result.is_no_contest:
            raise Conflict(f"Table {table_number} is not a knockout game that was no contest.")
        if team not in table.result.entrants:
            raise Illegal(f"Pick {listed(event.names(table.result.entrants), 'or')}.")
        db.session.get_one(StoredTable, (event.row.id, number, table_number)).picked = team


def set_clock(book_id: int, event_id: str, number: int, minutes: int | None) -> None:
    """Have a round's time run out so many minutes from now. None stops its clock."""
    with changing(book_id, event_id) as event:
        row = db.session.get_one(StoredRound, (event.row.id, _latest(event, number).number))
        row.clock_ends_at = None if minutes is None else now() + timedelta(minutes=minutes)


def latest_clock(event_id: str) -> tuple[int, datetime | None]:
    """Find the latest round and when its time runs out, without reading the whole event."""
    query = select(StoredRound.number, StoredRound.clock_ends_at).join(StoredEvent)
    query = query.filter_by(public_id=event_id).order_by(StoredRound.number.desc()).limit(1)
    number, ends_at = db.session.execute(query).first() or (0, None)
    return number, ends_at


def end_games(book_id: int, event_id: str, number: int) -> None:
    """End every game of a round that is still being played, as it stands."""
    with changing(book_id, event_id) as event:
        for table in _latest(event, number).tables:
            if not table.result.finished:
                entries.record(scored_games.load(book_id, table.game_id), {"kind": "end"})


def _latest(event: ScoredEvent, number: int) -> ScoredRound:
    found = event.round(number)
    if number < len(event.rounds):
        raise Conflict(f"Round {len(event.rounds)} is already drawn; take that back first.")
    return found

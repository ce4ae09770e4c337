"""Drawing a round and starting its games, and what an organiser can do to it afterwards."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import delete, select

from scorekeeper.errors import Conflict, Illegal
from scorekeeper.events import draws
from scorekeeper.events.plan import MAX_ROUNDS
from scorekeeper.events.state import Round, State
from scorekeeper.scorebook import entries, lineup
from scorekeeper.scorebook import scored as scored_games
from scorekeeper.scorebook.events import former, starting
from scorekeeper.scorebook.events.entrants import forfeit_unplayed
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
        if sentence := draws.waiting_for(state, wanted.postpone):
            raise Conflict(sentence)
        if not open_transaction():
            db.session.close()  # Give the connection back meanwhile.
        drawn = next_round(state)
        with changing(book_id, event_id) as event:
            if replace(event.state, paid=state.paid) == seen.state:
                event.row.plan = state.plan.model_dump()
                starting.store_round(event, state.stage, drawn, wanted.played_on)
                if state.stage.format == "round_robin":
                    forfeit_unplayed(event, event.rounds, state.present)
                return number
    raise Conflict("The event kept changing during the draw; try again.")


def _with_format(event: ScoredEvent, wanted: NewStage) -> State:
    state, sent = event.state, wanted.model_fields_set & NewStage.model_fields.keys()
    if not sent & {"format", "rounds"}:
        state = draws.going_on(state)
    if not sent:
        return state
    if state.in_knockout:
        _check_same_bracket(state, wanted)
    if len(state.rounds) == MAX_ROUNDS:
        raise Conflict(f"An event holds {MAX_ROUNDS} rounds; start another event.")
    stage = stage_from(event.row.book_id, state.game, wanted, replace(event, state=state))
    changed = state.followed_by(stage)
    if sentence := draws.waiting_for(changed, postpone=True):
        raise Conflict(sentence)
    draws.check(changed)
    if not state.in_knockout:
        draws.check_top(changed, wanted.top)
    return changed


def _check_same_bracket(state: State, wanted: NewStage) -> None:
    given = wanted.model_dump(include={"format", "top", "lives"}, exclude_unset=True)
    if any(value not in (None, getattr(state.stage, name)) for name, value in given.items()):
        raise Conflict("No other format can follow a knockout; take its rounds back to change it.")


def take_back(book_id: int, event_id: str, number: int) -> None:
    """Remove the last round with its games, and any change of format that began with it."""
    with changing(book_id, event_id) as event:
        last = _latest(event, number)
        if played := [str(table.number) for table in last.tables if table.has_entry]:
            raise Conflict(
                f"Round {number} has scores at table {listed(played)}; undo those first."
            )
        event.row.plan = event.state.before(max(number - 1, 1)).plan.model_dump()
        for table in last.tables:
            former.remember(book_id, table.game_id)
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
        is_across = any(len(pair & set(part)) == 1 for part in (drawn.bracket, *drawn.lower))
        if drawn.bracket and (pair - set(drawn.entrants) or is_across):
            raise Illegal(f"{names} are not in the same part of the knockout; choose two who are.")
        swapped = drawn.relabelled({one: other, other: one})
        row = db.session.get_one(StoredRound, (event.row.id, number))
        row.byes, row.bracket = list(swapped.byes), list(swapped.bracket)
        row.lower = [list(lines) for lines in swapped.lower] or None
        for table, new in zip(last.tables, swapped.tables, strict=True):
            if new.entrants != table.result.entrants:
                if table.has_entry:
                    raise Conflict(f"Table {table.number} has begun; undo its scores first.")
                stored = db.session.get_one(StoredTable, (event.row.id, number, table.number))
                stored.entrants, stored.picked = list(new.entrants), None
                _reseat(event, table.game_id, new.entrants)


def _reseat(event: ScoredEvent, game_id: str, entrants: Sequence[int]) -> None:
    former.remember(event.row.book_id, game_id, game_stays=True)
    scored, names = scored_games.load(event.row.book_id, game_id), event.seat_names(entrants)
    scored.game.bids = None
    # An arrival that was undone keeps its position, which one who now has a seat must give up.
    gone = (name for name in scored.setup.players if name not in names)
    undone = [next(gone) if name in names else name for name in scored.setup.players[len(names) :]]
    lineup.replace_players(scored, [*names, *undone])
    if event.state.teams:
        lineup.rename_sides(scored, event.team_names(entrants))


def pick_winner(
    book_id: int,
    event_id: str,
    number: int,
    table_number: int,
    team: int,
    replacing: Collection[int | None] | None = None,
) -> None:
    """Send one team through from a knockout game that was no contest.

    With `replacing`, refuse to overrule any pick but one of those.
    """
    with changing(book_id, event_id) as event:
        last, table = _latest(event, number), event.table(number, table_number)
        if not last.result.bracket or not table.result.is_no_contest:
            raise Conflict(f"Table {table_number} is not a knockout game that was no contest.")
        if team not in table.result.entrants:
            raise Illegal(f"Pick {listed(event.names(table.result.entrants), 'or')}.")
        picked = table.result.picked
        if picked is not None and replacing is not None and picked not in (team, *replacing):
            raise Conflict(
                f"Another phone has already picked {event.entrants[picked].name}; "
                "pick again to overrule it."
            )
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
        for table in event.round(number).tables:
            if not table.result.finished:
                entries.record(scored_games.load(book_id, table.game_id), {"kind": "end"})


def _latest(event: ScoredEvent, number: int) -> ScoredRound:
    found = event.round(number)
    if number < len(event.rounds):
        raise Conflict(f"Round {len(event.rounds)} is already drawn; take that back first.")
    return found

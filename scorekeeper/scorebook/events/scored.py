"""A stored event together with its results, read from the summaries of its games."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import cache, cached_property
from itertools import chain
from typing import Any, NamedTuple

from sqlalchemy import select

from scorekeeper.errors import NotFound
from scorekeeper.events import draws, leaderboard, prizes
from scorekeeper.events.layout import Layout
from scorekeeper.events.leaderboard import Standing
from scorekeeper.events.plan import Plan, Stage
from scorekeeper.events.state import Outcome, Round, Score, State, Table
from scorekeeper.games import GAMES
from scorekeeper.scorebook import players
from scorekeeper.store.database import db, writing
from scorekeeper.store.event_models import StoredEntrant, StoredEvent, StoredRound, StoredTable
from scorekeeper.store.models import Game, Seat, StoredEntry, new_id
from scorekeeper.text import count, listed, name_key

NO_SUCH_EVENT = "There is no such event in this scorebook."
MOST_WINNERS_NAMED = 4

_HAS_ENTRY = select(StoredEntry.id).where(StoredEntry.game_id == Game.id, ~StoredEntry.deleted)
_TABLES = (
    select(
        *StoredTable.__table__.columns,
        *(Game.public_id, Game.starters, Game.finished, Game.ending, Game.hands),
        Game.rules["max_hands"].as_integer().label("max_hands"),
        _HAS_ENTRY.exists().label("has_entry"),
    )
    .join(Game)
    .order_by(StoredTable.round, StoredTable.number)
)
_SEATS = (
    select(
        *(Seat.game_id, Seat.position, Seat.player_id, Seat.side, Seat.counts_in),
        *(Seat.total, Seat.against, Seat.won, Seat.tied),
    )
    .join(StoredTable, StoredTable.game_id == Seat.game_id)
    .order_by(Seat.game_id, Seat.position)
)


class Entrant(NamedTuple):
    position: int
    name: str
    players: Sequence[str]
    player_ids: Sequence[int]
    team_name: str | None
    active: bool
    paid: bool


class ScoredTable(NamedTuple):
    number: int
    game_id: str
    key: str
    sides: Mapping[int, int]  # Of those who really sat there: as drawn, unless the game differs.
    totals: Mapping[int, int]  # By entrant, as the game stands.
    has_entry: bool
    hands: int
    max_hands: int | None
    ending: str | None
    result: Table

    @property
    def entrants(self) -> list[int]:
        return list(self.sides)

    @property
    def lineup(self) -> list[list[int]]:
        """The entrants of each side."""
        sides = sorted(set(self.sides.values()))
        return [[entrant for entrant, own in self.sides.items() if own == side] for side in sides]


class ScoredRound(NamedTuple):
    number: int
    stage: Stage
    tables: Sequence[ScoredTable]
    clock_ends_at: datetime | None
    result: Round

    @property
    def has_entry(self) -> bool:
        return any(table.has_entry for table in self.tables)

    @property
    def has_begun(self) -> bool:
        return self.has_entry or self.clock_ends_at is not None

    def table_of(self, entrant: int) -> ScoredTable | None:
        return next((table for table in self.tables if entrant in table.entrants), None)


@dataclass
class ScoredEvent:
    """An event's row, and all that follows from its games."""

    row: StoredEvent
    entrants: Sequence[Entrant]
    rounds: Sequence[ScoredRound]
    state: State

    @cached_property
    def standings(self) -> list[Standing]:
        return leaderboard.standings(self.state)

    @cached_property
    def finished(self) -> bool:
        return draws.is_over(self.state)

    @cached_property
    def last_round(self) -> int:
        return len(self.rounds) if self.finished else draws.last_round(self.state)

    @cached_property
    def prizes(self) -> Mapping[int, int]:
        return prizes.won(self.state, self.standings, self.finished)

    @property
    def by_wins(self) -> bool:
        return leaderboard.ranks_by_wins(self.state)

    @property
    def winners(self) -> list[Entrant]:
        leaders = [self.entrants[row.entrant] for row in self.standings if row.place == 1]
        return leaders if self.finished else []

    @property
    def verdict(self) -> str:
        names = [entrant.name for entrant in self.winners]
        if len(names) > MOST_WINNERS_NAMED:
            return f"{len(names)} share first place"
        ending = "tie" if names[1:] else "win" if self.state.teams else "wins"
        return f"{listed(names)} {ending}" if names else ""

    @property
    def about(self) -> str:
        """The event in a few words: "11 teams · Round robin, then knockout"."""
        first, *later = (stage.title for stage in self.state.plan.stages)
        formats = [first, *(title.lower() for title in dict.fromkeys(later) if title != first)]
        entrants = count(len(self.entrants), "team" if self.state.teams else "player")
        return f"{entrants} · {', then '.join(formats)}"

    @property
    def progress(self) -> str:
        if self.finished or not self.rounds:
            return "Finished" if self.rounds else "Not started"
        is_open_ended = self.state.stage.lives > 1
        return f"Round {len(self.rounds)}{'' if is_open_ended else f' of {self.last_round}'}"

    @cached_property
    def warnings(self) -> list[str]:
        """Say where corrections have changed who should have gone through."""
        return [
            f"A correction changes who should have gone through to round {number}: "
            f"{listed(self.names(right)) or 'nobody'} in place of {listed(self.names(wrong))}. "
            "The draw stands unless you take it back."
            for number, wrong, right in draws.upsets(self.state)
        ]

    @property
    def entrants_drawn(self) -> int:
        """How many entrants had come by the latest draw. The rest can still be removed."""
        return 1 + max((e for each in self.state.rounds for e in each.entrants), default=-1)

    @property
    def players(self) -> list[tuple[str, int]]:
        """Everyone's name and id, from A to Z."""
        pairs = (zip(each.players, each.player_ids, strict=True) for each in self.entrants)
        return sorted(chain.from_iterable(pairs), key=lambda pair: name_key(pair[0]))

    def prizes_for(self, row: Standing) -> list[str]:
        """Say what an entrant's prize money is for."""
        plan = self.state.plan
        rounds = [
            f"best of round {index + 1}"
            for index in range(len(self.rounds) if plan.round_prize else 0)
            if row.entrant in prizes.best_of_round(self.state, self.standings, index)
        ]
        return [f"place {row.place}"] * (row.place <= len(plan.prizes)) + rounds

    def names(self, entrants: Sequence[int]) -> list[str]:
        return [self.entrants[position].name for position in entrants]

    def team_names(self, entrants: Sequence[int]) -> list[str | None]:
        return [self.entrants[position].team_name for position in entrants]

    def entrant(self, position: int) -> Entrant:
        if not 0 <= position < len(self.entrants):
            raise NotFound("There is no such entrant in this event.")
        return self.entrants[position]

    def entrant_with(self, player_id: int | None) -> Entrant | None:
        return next((each for each in self.entrants if player_id in each.player_ids), None)

    def round(self, number: int) -> ScoredRound:
        if not 1 <= number <= len(self.rounds):
            raise NotFound(f"This event has no round {number}; it may have been taken back.")
        return self.rounds[number - 1]

    def table(self, round_number: int, number: int) -> ScoredTable:
        tables = self.round(round_number).tables
        if not 1 <= number <= len(tables):
            raise NotFound(f"Round {round_number} has no table {number}.")
        return tables[number - 1]


def find_event(book_id: int, event_id: str) -> StoredEvent | None:
    return db.session.scalar(select(StoredEvent).filter_by(book_id=book_id, public_id=event_id))


def load(book_id: int, event_id: str) -> ScoredEvent:
    row = find_event(book_id, event_id)
    if row is None:
        raise NotFound(NO_SUCH_EVENT)
    return read(row, players.names(book_id))


@contextmanager
def changing(book_id: int, event_id: str) -> Iterator[ScoredEvent]:
    """Open an event to change its rows. When the block ends, open pages see the change."""
    with writing(book_id):
        event = load(book_id, event_id)
        yield event
        event.row.stamp = new_id()


def read(row: StoredEvent, names: Mapping[int, str]) -> ScoredEvent:
    """Fetch the rest of an event, in four queries whatever its size."""
    session, plan = db.session, Plan.parse(row.plan)
    stored = select(StoredEntrant).filter_by(event_id=row.id).order_by(StoredEntrant.position)
    entrants = [_entrant(each, names) for each in session.scalars(stored)]
    teams = any(len(each.players) > 1 for each in entrants)
    state = State(GAMES[row.kind], plan, teams, tuple(each.active for each in entrants))
    tables, seats = defaultdict(list), defaultdict(list)
    for table in session.execute(_TABLES.where(StoredTable.event_id == row.id)):
        tables[table.round].append(table)
    for seat in session.execute(_SEATS.where(StoredTable.event_id == row.id)):
        seats[seat.game_id].append(seat)
    reader = _TableReader(state.layout(), entrants, seats)
    rounds = []
    for each in session.scalars(
        select(StoredRound).filter_by(event_id=row.id).order_by(StoredRound.number)
    ):
        scored = reader.read(tables[each.number])
        result = Round(tuple(t.result for t in scored), tuple(each.byes), tuple(each.bracket))
        stage = plan.stage_of(each.number)
        rounds.append(ScoredRound(each.number, stage, scored, each.clock_ends_at, result))
    state = State(state.game, plan, teams, state.active, tuple(each.result for each in rounds))
    return ScoredEvent(row, entrants, rounds, state)


def _entrant(row: StoredEntrant, names: Mapping[int, str]) -> Entrant:
    members = [names[player] for player in row.player_ids]
    name = row.team_name or " & ".join(members)
    return Entrant(row.position, name, members, row.player_ids, row.team_name, row.active, row.paid)


class _TableReader:
    """Works out whom each side of a game scored for, since its seats may have been corrected."""

    def __init__(
        self, layout: Layout, entrants: Sequence[Entrant], seats: Mapping[int, Sequence[Any]]
    ) -> None:
        self.teams, self.sides, self.seats = layout.teams, cache(layout.sides), seats
        self.entrant_of = {player: e.position for e in entrants for player in e.player_ids}

    def read(self, tables: Sequence[Any]) -> list[ScoredTable]:
        """Read the tables of one round."""
        seats = (seat for table in tables for seat in self.seats[table.game_id])
        playing = {self.entrant_of.get(seat.player_id) for seat in seats}
        return [self._table(table, playing) for table in tables]

    def _table(self, table: Any, playing: set[int | None]) -> ScoredTable:
        seats = self.seats[table.game_id]
        side_of = self._sides_of_teams(table) if self.teams else self._sides(table, playing)
        present = {seat.side: seat for seat in seats if seat.side is not None}
        counting = {seat.side: seat for seat in seats if seat.counts_in}
        scores = {
            entrant: _score(counting[side], table.ending)
            for entrant, side in side_of.items()
            if side in counting
        }
        return ScoredTable(
            table.number,
            table.public_id,
            table.key,
            side_of,
            {e: present[side].total for e, side in side_of.items() if side in present},
            table.has_entry,
            table.hands,
            table.max_hands,
            table.ending,
            Table(tuple(table.entrants), scores, table.finished, table.picked),
        )

    def _sides_of_teams(self, table: Any) -> dict[int, int]:
        seats = self.seats[table.game_id]
        found: list[Any] = [
            self.entrant_of.get(seats[side[0]].player_id) for side in self.sides(table.starters)
        ]
        order = found if set(found) == set(table.entrants) else table.entrants
        return {team: side for side, team in enumerate(order)}

    def _sides(self, table: Any, playing: set[int | None]) -> dict[int, int]:
        """An entrant scores wherever they sit. Someone else in their seat stands in for them."""
        starts_in = {seat: n for n, side in enumerate(self.sides(table.starters)) for seat in side}
        side_of = {}
        for seat in self.seats[table.game_id]:
            entrant = self.entrant_of.get(seat.player_id)
            if seat.position in starts_in:
                drawn = table.entrants[seat.position]
                if entrant is not None or drawn not in playing:
                    side_of[drawn if entrant is None else entrant] = starts_in[seat.position]
            elif entrant is not None and seat.side not in (None, *starts_in.values()):
                side_of[entrant] = seat.side  # A newcomer with a total of their own.
        return side_of


def _score(seat: Any, ending: str | None) -> Score:
    outcome: Outcome = "win" if seat.won else "tie" if seat.tied else "loss"
    return Score(seat.total, seat.against, outcome if ending else None, ending == "forfeit")

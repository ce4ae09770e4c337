"""Load an event with its results and standings, or open it to change it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from sqlalchemy import select

from scorekeeper.errors import NotFound
from scorekeeper.events import draws, leaderboard, prizes, round_robin, upsets
from scorekeeper.events.leaderboard import Standing
from scorekeeper.events.plan import Plan
from scorekeeper.events.state import State
from scorekeeper.games import GAMES
from scorekeeper.scorebook import players
from scorekeeper.scorebook.events.results import ScoredRound, ScoredTable, read_rounds
from scorekeeper.scorebook.scored import read_ahead
from scorekeeper.store.database import db, open_transaction, writing
from scorekeeper.store.event_models import StoredEntrant, StoredEvent
from scorekeeper.store.models import new_id
from scorekeeper.text import count, listed, name_key, number, signed

NO_SUCH_EVENT = "There is no such event in this scorebook."
MOST_WINNERS_NAMED = 4


class Entrant(NamedTuple):
    position: int
    name: str
    players: Sequence[str]
    player_ids: Sequence[int]
    team_name: str | None
    active: bool
    paid: bool


@dataclass
class ScoredEvent:
    """An event's row, and all that follows from its games."""

    row: StoredEvent
    entrants: Sequence[Entrant]
    rounds: Sequence[ScoredRound]
    state: State

    @cached_property
    def standings(self) -> list[Standing]:
        return leaderboard.standings(self.state, self.finished)

    @cached_property
    def finished(self) -> bool:
        return draws.is_over(self.state)

    @cached_property
    def last_round(self) -> int:
        return draws.last_round(self.state)

    @cached_property
    def prizes(self) -> Mapping[int, int]:
        return prizes.won(self.state, self.standings, self.finished)

    @property
    def fund(self) -> int:
        return prizes.fund(self.state)

    @property
    def fees(self) -> int:
        """How many fees are in the fund."""
        return len(prizes.payers(self.state))

    @property
    def accounts(self) -> list[tuple[str, int]]:
        """The fund, what is paid out of it, and what is left."""
        paid_out = sum(self.prizes.values())
        words = ("Paid out", "Left over") if self.finished else ("Won so far", "Still in the fund")
        return [("Fund", self.fund), *zip(words, (paid_out, self.fund - paid_out), strict=True)]

    @cached_property
    def schedule(self) -> list[round_robin.Fixtures]:
        return round_robin.schedule(self.state)

    @property
    def postponed(self) -> list[tuple[ScoredRound, ScoredTable]]:
        """A round robin's unfinished games, other than those of the latest round."""
        earlier = [each for each in self.rounds[:-1] if each.stage.format == "round_robin"]
        return [(each, t) for each in earlier for t in each.tables if not t.result.finished]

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
        if len(names) == 1 and all(cell.points is None for cell in self.standings[0].rounds):
            ending += " by a walkover"
        return f"{listed(names)} {ending}" if names else ""

    @property
    def about(self) -> str:
        """The event in a few words: "11 teams · Round robin, then knockout"."""
        first, *later = (stage.title for stage in (*self.state.plan.stages, self.state.upcoming))
        formats = [first, *(title.lower() for title in dict.fromkeys(later) if title != first)]
        entrants = count(len(self.entrants), "team" if self.state.teams else "player")
        return f"{entrants} · {', then '.join(formats)}"

    @property
    def progress(self) -> str:
        if self.finished or not self.rounds:
            return "Finished" if self.rounds else "Not started"
        is_open_ended = self.state.upcoming.lives > 1
        return f"Round {len(self.rounds)}{'' if is_open_ended else f' of {self.last_round}'}"

    @cached_property
    def warnings(self) -> list[str]:
        """Say where corrections have changed who should have gone through."""
        return [
            f"A correction changes who should have gone through to round {drawn}: "
            f"{listed(self.names(right)) or 'nobody'} in place of {listed(self.names(wrong))}. "
            "The draw stands unless you take it back."
            for drawn, wrong, right in upsets.upsets(self.state)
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

    def drawn(self, fixtures: round_robin.Fixtures) -> ScoredRound | None:
        return next((each for each in self.rounds if each.number == fixtures.number), None)

    def resting(self, fixtures: round_robin.Fixtures) -> list[int]:
        """List those who have no opponent in a round of the schedule."""
        drawn, paired = self.drawn(fixtures), set(chain(*fixtures.pairs))
        teams = drawn.result.byes if drawn else self.state.present if fixtures.number else ()
        return [team for team in teams if team not in paired]

    def won_by_forfeit(self, number: int) -> list[int]:
        """List those who had no game in a round because their opponent had left."""
        forfeits = (f for each in self.schedule if each.number == number for f in each.forfeits)
        return [each.winner for each in forfeits if each.winner is not None]

    def tie_break(self, row: Standing) -> list[str]:
        """Say what parts an entrant from a neighbour, where the leaderboard's figures do not."""
        shown = "points" if self.state.plan.tie_break == "points" else "difference"
        words = {
            "lasted": "further in the knockout",
            "head_to_head": f"{count(row.head_to_head, 'win')} head to head",
            "difference": f"difference {signed(row.difference)}",
            "points": f"{number(row.points)} points for",
        }
        return [words[name] for name in words if self.by_wins and name in row.parted_by - {shown}]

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

    def seat_names(self, entrants: Sequence[int]) -> list[str]:
        """List the players of a table, clockwise. Partners in a team sit across from each other."""
        return list(chain(*zip(*(self.entrants[each].players for each in entrants), strict=True)))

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
    return read(_row(book_id, event_id), players.names(book_id))


def _row(book_id: int, event_id: str) -> StoredEvent:
    row = find_event(book_id, event_id)
    if row is None:
        raise NotFound(NO_SUCH_EVENT)
    return row


@contextmanager
def changing(book_id: int, event_id: str, games_of: int | None = None) -> Iterator[ScoredEvent]:
    """Open an event to change its rows. When the block ends, open pages see the change.

    A large event is slow to read. So it is read before the lock is taken, and under the lock only
    as far as it has changed since then, or since an outer block read it. The outermost block
    can have the games of one round read ahead too, by giving its number as `games_of`.
    """
    readings = db.session.info.setdefault("events", {})
    seen = readings.get(event_id) if open_transaction() else load(book_id, event_id)
    tables = seen.round(games_of).tables if games_of and not open_transaction() else ()
    scored_already = read_ahead(book_id, (table.game_id for table in tables))
    with scored_already, writing(book_id):
        event = readings[event_id] = read(_row(book_id, event_id), players.names(book_id), seen)
        try:
            yield event
        finally:
            readings.pop(event_id, None)
        event.row.stamp = new_id()


def read(
    row: StoredEvent, names: Mapping[int, str], earlier: ScoredEvent | None = None
) -> ScoredEvent:
    """Fetch the rest of an event, in four queries whatever its size."""
    stored = select(StoredEntrant).filter_by(event_id=row.id).order_by(StoredEntrant.position)
    entrants = [_entrant(each, names) for each in db.session.scalars(stored)]
    state = State(
        GAMES[row.kind],
        Plan.parse(row.plan),
        teams=any(len(each.players) > 1 for each in entrants),
        active=tuple(each.active for each in entrants),
        paid=frozenset(each.position for each in entrants if each.paid),
    )
    entrant_of = {player: each.position for each in entrants for player in each.player_ids}
    reusable = earlier.rounds if earlier and earlier.entrants == entrants else ()
    rounds = read_rounds(row.id, state, entrant_of, reusable)
    return ScoredEvent(
        row, entrants, rounds, replace(state, rounds=tuple(r.result for r in rounds))
    )


def _entrant(row: StoredEntrant, names: Mapping[int, str]) -> Entrant:
    members = [names[player] for player in row.player_ids]
    name = row.team_name or " & ".join(members)
    return Entrant(row.position, name, members, row.player_ids, row.team_name, row.active, row.paid)

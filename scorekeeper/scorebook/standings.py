"""Who is ahead over a period, added up by the database from the games' summaries."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import accumulate
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Integer, cast, func, select
from sqlalchemy.orm import aliased

from scorekeeper.games import GAMES
from scorekeeper.games.ranking import ranked
from scorekeeper.scorebook import players
from scorekeeper.scorebook.history import Filter
from scorekeeper.store.database import db
from scorekeeper.store.models import Game, Json, Seat

COLUMNS = (
    *("rank", "player", "games", "points", "wins", "losses", "hands"),
    *("points_per_game", "points_per_hand", "cents"),
)
RACERS = 6
RACE_STEPS = 24


class Standing(NamedTuple):
    """A player's, or a partnership's."""

    player_ids: Sequence[int]
    name: str
    games: int
    wins: int
    points: int
    hands: int = 0
    hand_points: int = 0
    cents: int | None = None
    rank: int | None = None  # None with too few games to be ranked.
    ties: int = 0

    @property
    def losses(self) -> int:
        return self.games - self.wins - self.ties

    @property
    def per_game(self) -> float:
        return self.points / self.games

    @property
    def per_hand(self) -> float | None:
        """Games recorded as totals alone have no hands, and stay out of this."""
        return self.hand_points / self.hands if self.hands else None

    def as_json(self) -> Json:
        averages = [None if n is None else round(n, 2) for n in (self.per_game, self.per_hand)]
        record = [self.games, self.points, self.wins, self.losses, self.hands]
        return dict(
            zip(COLUMNS, [self.rank, self.name, *record, *averages, self.cents], strict=True)
        )


class Race(NamedTuple):
    days: Sequence[date]
    totals: Sequence[tuple[str, Sequence[int]]]  # A name, and its total on each of the days.


def _counted(player_ids: Iterable[int], period: Filter) -> list[ColumnElement[bool]]:
    """Players belong to one scorebook, so naming them keeps a query within it."""
    conditions = [Seat.player_id.in_(player_ids), Seat.counts_in == period.kind]
    if period.since:
        conditions.append(Seat.played_on >= period.since)
    if period.until:
        conditions.append(Seat.played_on <= period.until)
    return conditions


_WINS, _TIES = (func.sum(cast(column, Integer)) for column in (Seat.won, Seat.tied))
_RECORD = (func.count(), _WINS, _TIES, func.sum(Seat.total))


def of_players(book_id: int, period: Filter, least_games: int = 1) -> list[Standing]:
    names = players.names(book_id)
    sums = (func.sum(Seat.hands), func.sum(Seat.hand_points), func.sum(Seat.cents))
    query = select(Seat.player_id, *_RECORD, *sums).where(*_counted(names, period))
    standings = []
    for player, *figures, cents in db.session.execute(query.group_by(Seat.player_id)):
        games, wins, ties, points, hands, hand_points = map(int, figures)
        standing = Standing(
            [player], names[player], games, wins, points, hands, hand_points, ties=ties
        )
        standings.append(standing if cents is None else standing._replace(cents=int(cents)))
    return _ranked(standings, period, least_games)


def of_partnerships(book_id: int, period: Filter, least_games: int = 1) -> list[Standing]:
    names, other = players.names(book_id), aliased(Seat)
    query = (
        select(Seat.player_id, other.player_id, *_RECORD)
        .where(*_counted(names, period), other.game_id == Seat.game_id)
        .where(other.side == Seat.side, other.player_id > Seat.player_id)
        .group_by(Seat.player_id, other.player_id)
    )
    standings = [
        Standing(
            [a, b],
            " & ".join(sorted([names[a], names[b]])),
            games,
            int(wins),
            int(points),
            ties=int(ties),
        )
        for a, b, games, wins, ties, points in db.session.execute(query)
    ]
    return _ranked(standings, period, least_games)


def _ranked(standings: list[Standing], period: Filter, least_games: int) -> list[Standing]:
    """Put the best first. Equals share a rank, and those with too few games come last."""
    measures = GAMES[period.kind or ""].ranking.standings
    standings.sort(key=lambda standing: standing.name.casefold())
    enough = ranked((s for s in standings if s.games >= least_games), measures)
    too_few = ranked((s for s in standings if s.games < least_games), measures)
    return [s._replace(rank=rank) for rank, s in enough] + [s for _, s in too_few]


def race(period: Filter, standings: Sequence[Standing]) -> Race:
    """The leaders' running totals, on days spread through the period."""
    leaders = {s.player_ids[0]: s.name for s in standings[:RACERS] if s.rank}
    query = select(Seat.played_on, Seat.player_id, Seat.total).where(*_counted(leaders, period))
    gains: dict[Any, dict[int, int]] = defaultdict(lambda: dict.fromkeys(leaders, 0))
    for day, player, total in db.session.connection().execute(query).all():
        gains[day][player] += total
    days = sorted(gains)
    shown = range(len(days) - 1, -1, -(len(days) // RACE_STEPS + 1))[::-1]
    totals = []
    for player, name in leaders.items():
        running = list(accumulate(gains[day][player] for day in days))
        totals.append((name, [running[n] for n in shown]))
    return Race([days[n] for n in shown], totals)


def years(book_id: int) -> range:
    """From the latest year with a game back to the earliest."""
    days = select(Game.played_on).where(Game.book_id == book_id).limit(1)
    ends = [days.order_by(way).scalar_subquery() for way in (Game.played_on, Game.played_on.desc())]
    first, last = db.session.execute(select(ends[0], ends[1])).one()
    return range(last.year, first.year - 1, -1) if first else range(0)

"""Lists of events, for History, Home and a player's page."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from functools import lru_cache
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached
from sqlalchemy import Select, bindparam, select

from scorekeeper.games.card_game import CardGame
from scorekeeper.scorebook import players
from scorekeeper.scorebook.events.scored import ScoredEvent, read
from scorekeeper.scorebook.history import Filter
from scorekeeper.store.database import db
from scorekeeper.store.event_models import StoredEntrant, StoredEvent, StoredRound
from scorekeeper.store.models import Game

EVENTS_REMEMBERED = 2000
CURRENT_FOR = timedelta(weeks=1)
LEAGUE_BREAK = timedelta(weeks=6)

_BEING_PLAYED = select(Game.event_id).filter_by(book_id=bindparam("book"), finished=False)
_ROUNDS = select(StoredRound.event_id).where(StoredRound.event_id == StoredEvent.id)
_CURRENT = (
    select(StoredEvent)
    .filter_by(book_id=bindparam("book"))
    .where(
        (StoredEvent.played_on >= bindparam("since"))
        | _ROUNDS.where(StoredRound.played_on >= bindparam("since")).exists()
        | StoredEvent.public_id.in_(_BEING_PLAYED)
    )
    .order_by(StoredEvent.played_on.desc(), StoredEvent.id.desc())
)


class ListedEvent(NamedTuple):
    id: str
    name: str
    card_game: CardGame
    played_on: date
    about: str
    progress: str
    finished: bool
    verdict: str
    entrants: int
    places: dict[int, int]  # By player; empty until a round is drawn.
    games: Mapping[date, Sequence[int]] = {}  # The round of each, by its day.
    current_until: date = date.max


def listed(book_id: int, chosen: Filter, limit: int | None = None) -> list[ListedEvent]:
    """List the events that fit a filter, newest first."""
    rows = [] if chosen.deleted else db.session.scalars(_query(book_id, chosen, limit)).all()
    return [_summary(row) for row in rows]


def by_day(book_id: int, chosen: Filter) -> list[ListedEvent]:
    """List an event once for each day on which it has games. Only the last has its result."""
    return [
        event._replace(played_on=day) if day >= max(event.games, default=day) else _on(event, day)
        for event in listed(book_id, chosen)
        for day in event.games or [event.played_on]
        if chosen.covers(day)
    ]


def _on(event: ListedEvent, day: date) -> ListedEvent:
    first, last = min(event.games[day]), max(event.games[day])
    rounds = f"Rounds {first} to {last}" if last > first else f"Round {first}"
    return event._replace(played_on=day, progress=rounds, finished=False, places={})


@lru_cache(maxsize=32)  # Building this query takes longer than running it.
def _query(book_id: int, chosen: Filter, limit: int | None) -> Select[StoredEvent]:
    query = select(StoredEvent).filter_by(book_id=book_id)
    if chosen.kind:
        query = query.filter_by(kind=chosen.kind)
    if chosen.event_id:
        query = query.filter_by(public_id=chosen.event_id)
    if chosen.since or chosen.until:
        dates = chosen.since or date.min, chosen.until or date.max
        played = select(Game.event_id).where(
            Game.book_id == book_id, Game.played_on.between(*dates)
        )
        query = query.where(
            StoredEvent.played_on.between(*dates) | StoredEvent.public_id.in_(played)
        )
    if chosen.player_id:
        query = query.where(StoredEvent.id.in_(StoredEntrant.events_of(chosen.player_id)))
    return query.order_by(StoredEvent.played_on.desc(), StoredEvent.id.desc()).limit(limit)


def current(book_id: int, today: date) -> list[ListedEvent]:
    """List the events that are not over, unless they seem to have been given up."""
    rows = db.session.scalars(_CURRENT, {"book": book_id, "since": today - LEAGUE_BREAK}).all()
    return [e for e in map(_summary, rows) if not e.finished and today <= e.current_until]


def _current_until(event: ScoredEvent) -> date:
    if not all(each.result.finished for each in event.rounds):
        return date.max
    days = {event.row.played_on, *(each.played_on for each in event.rounds)}
    is_league = len(days) > 1 or (event.rounds and event.state.stage.format == "round_robin")
    return max(days) + (LEAGUE_BREAK if is_league else CURRENT_FOR)


# A stamp is random and new at each change, so what was worked out under one never goes stale.
@cached(LRUCache(EVENTS_REMEMBERED), key=lambda row: (row.id, row.stamp), lock=Lock())
def _summary(row: StoredEvent) -> ListedEvent:
    event = read(row, players.names(row.book_id))
    places = {
        player: standing.place
        for standing in (event.standings if event.rounds else ())
        for player in event.entrants[standing.entrant].player_ids
    }
    games = defaultdict(list)
    for each in event.rounds:
        for table in each.tables:
            games[table.played_on].append(each.number)
    return ListedEvent(
        row.public_id,
        row.name,
        event.state.game,
        row.played_on,
        event.about,
        event.progress,
        event.finished,
        event.verdict,
        len(event.entrants),
        places,
        dict(games),
        _current_until(event),
    )

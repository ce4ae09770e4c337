"""A game as the API gives it."""

from datetime import date
from typing import Annotated, NotRequired, cast

from pydantic import ConfigDict, Field, with_config

from scorekeeper.games import sheet
from scorekeeper.scorebook.answers import Answer, GameKey, WholeRules
from scorekeeper.scorebook.events.tables import place_of
from scorekeeper.scorebook.scored import EntryRecord, ScoredGame
from scorekeeper.store import models
from scorekeeper.store.models import Json


class Side(Answer):
    players: list[int]
    total: int
    name: str
    """The team's, or its players'."""
    bags: NotRequired[int | None]
    cents: NotRequired[int | None]


@with_config(ConfigDict(extra="allow"))
class ScoredEntry(Answer):
    """An entry as it was sent, with what it scored."""

    id: str
    kind: str
    revision: int
    points: list[int]
    counted: bool
    explanation: list[str]


class Result(Answer):
    winners: list[int]
    reason: str


class NextHand(Answer):
    hand: int
    dealer: int
    sitting_out: list[int]


class Payment(Answer):
    payer: int
    payee: int
    cents: int


class GameHeading(Answer):
    id: str
    game: GameKey
    played_on: date
    note: str
    players: list[str]


class Setup(Answer):
    """A game before its first entry, with the rules as they were chosen."""

    players: list[str]
    rules: WholeRules
    starters: int
    first_dealer: int
    side_names: list[str | None]
    nicknames: list[str | None]


class PlaceInEvent(Answer):
    id: str
    name: str
    round: int
    table: int


class GameState(GameHeading):
    rules: WholeRules
    setup: Setup
    rules_summary: list[str]
    side_names: list[str | None]
    labels: Annotated[  # `Game` would not inherit a docstring.
        dict[str, list[list[str]]],
        Field(description="Ways to write each of the `players` and `sides`, longest first."),
    ]
    sides: list[Side]
    result: Result | None
    seats: list[int]
    next: NextHand | None
    bids: Json | None
    payments: list[Payment]
    rematch: str | None
    rematch_rules: WholeRules


class Game(GameState):
    """A whole game. Players and sides are named by their position, from 0."""

    pot: NotRequired[int | None]
    event: PlaceInEvent | None
    entries: list[ScoredEntry]


def game_json(scored: ScoredGame) -> Game:
    entries, place = [_entry(*row) for row in scored.rows], place_of(scored.game)
    event = place and place.counts and {n: getattr(place, n) for n in PlaceInEvent.__annotations__}
    return cast(Game, {**_state(scored), "event": event or None, "entries": entries})


def held_json(scored: ScoredGame, first_row: int = 0) -> Json:
    """Give the game as a phone holds it: each entry as it was entered, the deleted ones too."""
    explanations = {record.id: line.explanation for record, line in scored.rows}
    rows = [
        {"id": r.key, "entry": r.entry.as_json(), "revision": r.revision, "device": r.device}
        | ({"deleted": True} if r.deleted else {"explanation": explanations[r.id]})
        for r in scored.written[first_row:]
    ]
    place = place_of(scored.game)
    return {**_state(scored), "event": place and place._asdict(), "rows": rows}


def _state(scored: ScoredGame) -> GameState:
    game, sheet, setup = scored.game, scored.sheet, scored.setup
    result, (dealer, out) = sheet.result, sheet.deals[0]
    next_hand = NextHand(hand=sheet.hands + 1, dealer=dealer, sitting_out=[*out])
    state = GameState(
        **heading(game, [*sheet.names.players]),
        rules=sheet.rules.model_dump(),
        rules_summary=setup.rules.summary(),
        side_names=sheet.side_names,
        labels=sheet.name_forms,
        setup=cast(Setup, setup._asdict() | {"rules": setup.rules.model_dump()}),
        sides=[_side(side) for side in sheet.sides],
        result=Result(winners=[*result.winners], reason=result.reason) if result else None,
        seats=[*sheet.seats],
        next=None if result else next_hand,
        bids=game.bids if scored.bidding else None,
        payments=[cast(Payment, payment._asdict()) for payment in sheet.payments],
        rematch=game.rematch_id,
        rematch_rules=scored.rematch_rules.model_dump(),
    )
    return cast(GameState, {**state, **sheet.counts})


def heading(game: models.Game, players: list[str]) -> GameHeading:
    return GameHeading(
        id=game.public_id, game=game.kind, played_on=game.played_on, note=game.note, players=players
    )


def _side(side: sheet.Side) -> Side:
    money = {} if side.cents is None else {"cents": side.cents}
    shared = Side(name=side.name, players=[*side.players], total=side.total)
    return cast(Side, {**shared, **side.counts, **money})


def _entry(record: EntryRecord, line: sheet.Line) -> ScoredEntry:
    entered = record.entry.as_json()
    if "points" in entered:
        entered["entered_points"] = entered["points"]
    scored = ScoredEntry(
        id=record.key,
        kind=record.entry.kind,
        revision=record.revision,
        points=[*line.points],
        counted=line.counted,
        explanation=[*line.explanation],
    )
    return cast(ScoredEntry, {**entered, **scored})

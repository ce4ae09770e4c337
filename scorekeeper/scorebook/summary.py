"""Work out a game's summary columns, which lists and standings read in place of scoring it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from scorekeeper.games.card_game import CardGame
from scorekeeper.games.sheet import Line, Sheet, Tally, partnership

BEST_HAND = "best_hand"


class Sums(NamedTuple):
    """What a sheet's lines add up to, for each player."""

    lines: Sequence[Line]
    tallies: Sequence[Mapping[str, int]]
    points: Sequence[Sequence[int]]  # In each hand that they played.
    last_side: Mapping[int, int]


def add_up(sheet: Sheet, earlier: Sums | None = None) -> Sums:
    """Add up the lines. If they carry on from those of `earlier` sums, only the new ones."""
    if not (earlier and earlier.lines and _begins_with(sheet.lines, earlier.lines)):
        earlier = Sums((), [{}] * len(sheet.setup.players), [()] * len(sheet.setup.players), {})
    new = sheet.lines[len(earlier.lines) :]
    points, last_side = [[*each] for each in earlier.points], {**earlier.last_side}
    for line in (line for line in new if line.hand and line.counted):
        for side, players in enumerate(line.sides):
            if side not in line.out and side not in line.onlookers:
                for player in players:
                    points[player].append(line.points[side])
                    last_side[player] = side
    tallies = _tallied(earlier.tallies, (event for line in new for event in line.events))
    return Sums(sheet.lines, tallies, points, last_side)


def _begins_with(lines: Sequence[Line], first: Sequence[Line]) -> bool:
    """Two sheets share a line only where one was scored on from the other."""
    return len(lines) >= len(first) and lines[len(first) - 1] is first[-1]


def of_game(sheet: Sheet) -> dict[str, Any]:
    ending = sheet.result.reason if sheet.result else None
    return {"finished": ending is not None, "ending": ending, "hands": sheet.hands}


def of_seats(
    game: CardGame, sheet: Sheet, played_on: date, deleted: bool, sums: Sums | None = None
) -> list[dict[str, Any]]:
    """Work out the summary columns of each seat, in the order of the players.

    Someone whom a substitute replaced keeps a side, hands and a tally, but has no place or result.
    """
    pending = [side.pending for side in sheet.sides]
    sheet, ranking = sheet.with_pending(), game.ranking
    if sheet.result:
        counts = not sheet.is_no_contest
    else:
        counts = ranking.counts_unfinished and bool(
            sheet.hands or any(s.total for s in sheet.sides)
        )
    order = ranking.places(sheet)
    places = {side.position: place for place, side in order}
    leaders = [side for side, place in places.items() if counts and not deleted and place == 1]
    winners = sheet.result.winners if sheet.result else leaders
    is_tie = len(winners) > 1 and not ranking.shares_wins
    first, runner_up = order[0][1], order[:2][-1][1]
    _, of_lines, points, last_side = sums or add_up(sheet)
    tallies = _tallied(of_lines, _partnerships(sheet, () if is_tie else winners))
    side_of = {**last_side, **{p: side.position for side in sheet.sides for p in side.players}}
    seats = []
    for player, tally in enumerate(tallies):
        side = sheet.sides[side_of.get(player, 0)]
        place = places.get(side.position) if player in side.players else None
        has_won = place is not None and side.position in winners
        if points[player]:
            tally[BEST_HAND] = ranking.best(points[player])
        seats.append(
            {
                "side": side.position if place or points[player] else None,
                "counts_in": game.key if counts and place and not deleted else None,
                "played_on": played_on,
                "sides": len(places),
                "place": place,
                "won": has_won and not is_tie,
                "tied": has_won and is_tie,
                "total": side.total,
                "pending": pending[side.position],
                "against": (runner_up if side.position == first.position else first).total,
                "cents": side.cents,
                "hands": len(points[player]),
                "hand_points": sum(points[player]),
                "tally": tally or None,
            }
        )
    return seats


def _partnerships(sheet: Sheet, winners: Sequence[int]) -> Iterator[Tally]:
    for side in sheet.sides if sheet.winners else ():
        if len(side.players) == 2:
            yield from partnership(side.players[0], side.players[1], side.position in winners)


def _tallied(before: Sequence[Mapping[str, int]], events: Iterable[Tally]) -> list[dict[str, int]]:
    tallies: list[dict[str, int]] = [defaultdict(int, each) for each in before]
    for name, players, amount in events:
        for player in players:
            tallies[player][name] += amount
    return tallies

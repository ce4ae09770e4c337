"""What lists and standings read in place of scoring every game again."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import Any

from scorekeeper.games.card_game import CardGame
from scorekeeper.games.sheet import Line, Sheet, Side, partnership

BEST_HAND = "best_hand"


def of_game(sheet: Sheet) -> dict[str, Any]:
    ending = sheet.result.reason if sheet.result else None
    return {"finished": ending is not None, "ending": ending, "hands": sheet.hands}


def of_seats(game: CardGame, sheet: Sheet, played_on: date, deleted: bool) -> list[dict[str, Any]]:
    """Work out the summary columns of each seat, in the order of the players."""
    hands, ranking = sheet.counted_hands, game.ranking
    scored = bool(hands) or any(side.total for side in sheet.sides) or _totals_alone(sheet)
    counts = scored and not deleted and (sheet.result is not None or ranking.counts_unfinished)
    order = ranking.places(sheet)
    places = {side.position: place for place, side in order}
    leaders = [side for side, place in places.items() if counts and place == 1]
    winners = sheet.result.winners if sheet.result else leaders
    is_tie = len(winners) > 1 and not ranking.shares_wins
    first, runner_up = order[0][1], order[:2][-1][1]
    tallies = _tallies(sheet, () if is_tie else winners)
    seats = {}
    for side in sheet.sides:
        points, place = _hand_points(side, hands), places.get(side.position)
        for player in side.players:
            if points:
                tallies[player][BEST_HAND] = ranking.best(points)
            seats[player] = {
                "side": side.position if place else None,
                "counts_in": game.key if counts and place else None,
                "played_on": played_on,
                "sides": len(places),
                "place": place,
                "won": side.position in winners and not is_tie,
                "tied": side.position in winners and is_tie,
                "total": side.total,
                "against": (runner_up if side.position == first.position else first).total,
                "cents": side.cents,
                "hands": len(points),
                "hand_points": sum(points),
                "tally": tallies[player] or None,
            }
    return [seats[player] for player in range(len(seats))]


def _totals_alone(sheet: Sheet) -> bool:
    return sheet.result is not None and sheet.result.reason == "totals"


def _hand_points(side: Side, hands: list[Line]) -> list[int]:
    return [line.points[side.position] for line in hands if side.position not in line.out]


def _tallies(sheet: Sheet, winners: Sequence[int]) -> list[dict[str, int]]:
    events = [event for line in sheet.lines for event in line.events]
    if sheet.result:
        for side in sheet.sides:
            if len(side.players) == 2:
                won = side.position in winners
                events += partnership(side.players[0], side.players[1], won)
    tallies: list[dict[str, int]] = [defaultdict(int) for _ in sheet.setup.players]
    for name, players, amount in events:
        for player in players:
            tallies[player][name] += amount
    return tallies

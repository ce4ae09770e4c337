"""What lists and standings read in place of scoring every game again."""

from collections import defaultdict
from datetime import date
from typing import Any

from scorekeeper.games.card_game import CardGame
from scorekeeper.games.sheet import Line, Sheet, Side, partnership

BEST_HAND = "best_hand"


def of_game(sheet: Sheet) -> dict[str, Any]:
    return {"finished": sheet.result is not None, "hands": sheet.hands}


def of_seats(game: CardGame, sheet: Sheet, played_on: date, deleted: bool) -> list[dict[str, Any]]:
    """The summary columns of each seat, in the order of the players."""
    hands = sheet.counted_hands
    scored = bool(hands) or any(side.total for side in sheet.sides) or _totals_alone(sheet)
    counts = scored and not deleted
    # Points count as soon as they are saved, because tables forget to end a game.
    counts &= sheet.result is not None or game.statistics.ranked_by == "points"
    best = max(side.total for side in sheet.columns)
    leaders = [side.position for side in sheet.columns if counts and side.total == best]
    winners = sheet.result.winners if sheet.result else leaders
    present = {side.position for side in sheet.columns}
    tallies = _tallies(sheet)
    seats = {}
    for side in sheet.sides:
        points = _hand_points(side, hands)
        for player in side.players:
            if points:
                tallies[player][BEST_HAND] = max(points)
            seats[player] = {
                "side": side.position if side.position in present else None,
                "counts_in": game.key if counts and side.position in present else None,
                "played_on": played_on,
                "won": side.position in winners,
                "total": side.total,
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


def _tallies(sheet: Sheet) -> list[dict[str, int]]:
    events = [event for line in sheet.lines for event in line.events]
    if sheet.result:
        for side in sheet.sides:
            if len(side.players) == 2:
                won = side.position in sheet.result.winners
                events += partnership(side.players[0], side.players[1], won)
    tallies: list[dict[str, int]] = [defaultdict(int) for _ in sheet.setup.players]
    for name, players, amount in events:
        for player in players:
            tallies[player][name] += amount
    return tallies

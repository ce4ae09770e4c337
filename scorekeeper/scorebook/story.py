"""The turning points of a finished game."""

from typing import NamedTuple

from scorekeeper.games.card_game import CardGame
from scorekeeper.games.sheet import Line, Sheet
from scorekeeper.text import listed, signed


class Moment(NamedTuple):
    hand: int
    text: str


def turning_points(game: CardGame, sheet: Sheet) -> list[Moment]:
    hands = sheet.counted_hands
    told, names = game.statistics.highlights, sheet.names.players
    moments = [
        Moment(line.hand or 0, told[event.name].format(listed(names[p] for p in event.players)))
        for line in hands
        for event in line.events
        if event.name in told
    ]
    if hands and _swing(largest := max(hands, key=_swing)):
        points = list(largest.points)
        ends = (points.index(max(points)), points.index(min(points)))
        sides = (largest.names or sheet.names).sides  # As they were before any substitute.
        swing = ", ".join(f"{sides[side]} {signed(points[side])}" for side in ends)
        moments.append(Moment(largest.hand or 0, f"Largest swing: {swing}"))
    return sorted(moments, key=lambda moment: moment.hand)


def _swing(line: Line) -> int:
    return max(line.points) - min(line.points)

"""Rank the sides of one game, and players over many. No other code decides who is ahead."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from scorekeeper.games.sheet import Sheet, Side

Row = TypeVar("Row")


class Measure(NamedTuple):
    """A figure to rank by: the name of an attribute of the rows being ranked."""

    name: str
    lowest_first: bool = False

    def order(self, value: int) -> int:
        """Turn a value into one that sorts best first."""
        return value if self.lowest_first else -value


def placed(rows: Iterable[Row], key: Callable[[Row], Any]) -> list[tuple[int, Row]]:
    """Sort rows and number them. Equals keep their order and share a place: 1, 2, 2, 4."""
    places: dict[Any, int] = {}
    return [
        (places.setdefault(key(row), place), row)
        for place, row in enumerate(sorted(rows, key=key), 1)
    ]


def ranked(rows: Iterable[Row], measures: Sequence[Measure]) -> list[tuple[int, Row]]:
    """Place rows by the first measure; each later one parts those who are still level."""
    return placed(rows, lambda row: tuple(m.order(getattr(row, m.name)) for m in measures))


class Ranking(NamedTuple):
    """How one kind of game ranks the sides at a table, and the players in its standings."""

    standings: Sequence[Measure]
    total: Measure = Measure("total")
    # Points count as soon as they are saved, because such tables forget to end a game.
    counts_unfinished: bool = False
    # Otherwise leaders who finish level have a tie: neither a win nor a loss.
    shares_wins: bool = False
    # What one player gains the others lose, so a total means something by itself.
    zero_sum: bool = False

    def best(self, totals: Iterable[int]) -> int:
        return min(totals) if self.total.lowest_first else max(totals)

    def worst(self, totals: Iterable[int]) -> int:
        return max(totals) if self.total.lowest_first else min(totals)

    def leaders(self, totals: Sequence[int], among: Iterable[int]) -> list[int]:
        """Find the sides with the best total."""
        sides = sorted(among)
        best = self.best(totals[side] for side in sides)
        return [side for side in sides if totals[side] == best]

    def places(self, sheet: Sheet) -> list[tuple[int, Side]]:
        """Place a game's sides. Winners come first, since one can win on a worse total."""
        winners = sheet.winners
        return placed(
            sheet.columns, lambda side: (side.position not in winners, self.total.order(side.total))
        )

    def is_good_game(self, won: bool, total: int) -> bool:
        """Say whether a game extends a player's run: by ending ahead, or else by winning."""
        return self.total.order(total) < 0 if self.zero_sum else won


BY_WINS = Ranking([Measure("wins"), Measure("losses", lowest_first=True)])
BY_POINTS = Ranking([Measure("points")], counts_unfinished=True, shares_wins=True, zero_sum=True)

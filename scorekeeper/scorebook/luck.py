"""How far luck alone moves a result: the range that holds 95% of equally good players."""

import math
from collections.abc import Sequence
from functools import lru_cache
from statistics import NormalDist
from typing import NamedTuple

COVERAGE = 0.95
# The spread of points is measured on the results themselves, and one table's are too few.
FEWEST_RESULTS = 10

_BELL = NormalDist()
_DEVIATIONS = _BELL.inv_cdf((1 + COVERAGE) / 2)


class Luck(NamedTuple):
    """A result, beside the range that luck alone would give."""

    result: int
    low: int
    high: int
    chance_of_as_much: float  # That one player gets this result or more by luck.
    chance_of_as_little: float

    @property
    def is_outside(self) -> bool:
        return not self.low <= self.result <= self.high


class Scores(NamedTuple):
    """Sums over some games' final totals."""

    games: int
    length: int  # In hands; or in games, where only the totals are known.
    points: int
    squares: float


def in_points(players: Sequence[Sequence[Scores]]) -> list[Luck | None]:
    """Give each player's range, from how widely everyone's totals are spread.

    Each player has one `Scores` for each way of measuring length. Variance grows with length, so
    someone who played short games gets a narrower range. None means too few games to tell.
    """
    pools = [Scores(*map(sum, zip(*each, strict=True))) for each in zip(*players, strict=True)]
    if sum(pool.games for pool in pools) < FEWEST_RESULTS:
        return [None] * len(players)
    return [_in_points(own, pools) for own in players]


def _in_points(own: Sequence[Scores], pools: Sequence[Scores]) -> Luck | None:
    mean = variance = 0.0
    for scores, pool in zip(own, pools, strict=True):
        if scores.length:
            share = scores.length / pool.length
            mean += share * pool.points
            variance += share * (pool.squares - pool.points**2 / pool.games)
    if variance <= 0:
        return None
    points, deviation = sum(scores.points for scores in own), math.sqrt(variance)
    # Rounded inwards, which leaves the same whole numbers inside the range.
    low = math.ceil(mean - _DEVIATIONS * deviation)
    high = math.floor(mean + _DEVIATIONS * deviation)
    below = _BELL.cdf((points - mean) / deviation)
    return Luck(points, low, high, 1 - below, below)


def in_wins(wins: int, games: int, fair_wins: float) -> Luck | None:
    """Give the binomial range. `fair_wins` adds up one in however many sides each game had."""
    if not 0 < fair_wins < games:
        return None
    fewest, chances, low, high = _binomial(games, round(fair_wins / games, 4))
    as_much = sum(chances[max(wins - fewest, 0) :])
    as_little = sum(chances[: max(wins - fewest + 1, 0)])
    return Luck(wins, low, high, as_much, as_little)


@lru_cache(maxsize=256)
def _binomial(games: int, chance: float) -> tuple[int, Sequence[float], int, int]:
    """Return the fewest wins worth counting, the chance of each number from there, and the range.

    Wins are whole numbers, so no range holds exactly 95%. The less likely end is dropped for as
    long as that comes nearer; of two equal ends the low one goes, to be slow to call a lead skill.
    """
    mean, reach = games * chance, 3 + 6 * math.sqrt(games * chance * (1 - chance))
    fewest, most = max(0, math.floor(mean - reach)), min(games, math.ceil(mean + reach))
    weights = [1.0]
    for wins in range(fewest, most):
        weights.append(weights[-1] * (games - wins) / (wins + 1) * chance / (1 - chance))
    whole = sum(weights)
    chances = [weight / whole for weight in weights]
    low, high, held = 0, len(chances) - 1, 1.0
    while True:
        drops_low = chances[low] <= chances[high] * (1 + 1e-9)
        dropped = chances[low if drops_low else high]
        if held - dropped / 2 <= COVERAGE:
            return fewest, chances, fewest + low, fewest + high
        held -= dropped
        low, high = (low + 1, high) if drops_low else (low, high - 1)


def among(players: int, chance: float) -> float:
    """Return the chance that at least one of so many does what each has this chance to do."""
    return 1 - (1 - chance) ** players

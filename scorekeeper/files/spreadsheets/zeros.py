"""Works out whether 0 means that a player was absent or broke even."""

from statistics import median_low
from typing import Literal, NamedTuple

Zero = Literal["absent", "score"]

_USUAL_TABLE = 6
_CROWDED_TABLE = 8
_MEANINGS = {"absent": "was absent", "score": "played and broke even"}


class Reading(NamedTuple):
    zero: Zero
    because: str

    def __str__(self) -> str:
        return f"0 means that a player {_MEANINGS[self.zero]}, {self.because}"


NO_ZEROS = Reading("score", "though no score here is 0")
EXPORTED = Reading("score", "as in every history that Scorekeeper exports")


def work_out_zero(games: list[dict[int, int]]) -> Reading:
    with_zeros = [list(scores.values()) for scores in games if 0 in scores.values()]
    if not with_zeros:
        return NO_ZEROS
    seated = median_low(len(scores) for scores in with_zeros)
    scoring = median_low(len(scores) - scores.count(0) for scores in with_zeros)
    if seated > _CROWDED_TABLE:
        absent = seated - scoring > 1
    else:
        # Either table could be real. But breaking even is rare, and absence has to show somehow.
        members = len({column for scores in games for column in scores})
        full_rows = sum(len(scores) == members for scores in games)
        absent = (
            min(full_rows, len(with_zeros)) >= max(2, len(games) * 0.75)
            and scoring >= 3
            and (seated > _USUAL_TABLE or len(games) >= 10)
        )
    if absent:
        return Reading("absent", f"because that puts about {scoring} at a table and not {seated}")
    return Reading("score", f"because that puts about {seated} at a table")

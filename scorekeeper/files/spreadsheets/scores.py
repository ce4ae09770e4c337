"""The ways people write a score, or that somebody did not play."""

import re
import unicodedata
from decimal import Decimal
from enum import Enum
from functools import lru_cache

from scorekeeper.games.shapes import MAX_POINTS

PAIR = re.compile(r"(?<=.)\s*[&/]\s*(?=.)")  # What stands between the names of two partners.


class NoScore(Enum):
    ABSENT = "absent"
    UNREADABLE = "unreadable"


_PLAIN = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | dict.fromkeys("$€£\u200b\u200e\u200f", "")
)
_ABSENT = re.compile(r"-*|\.|·|n/?a|n\.a\.|absent|dnp")
_SIGNED = re.compile(r"- ?(.+)|(.+?) ?-|\( ?-?(.+?) ?\)|\+? ?(.+)")
_DECIMAL = re.compile(r"[0-9]+(?:[.,][0-9]*)?(?:e[+-]?[0-9]{1,2})?")
_FRACTION = re.compile(r"\W*[0-9]+[.,][0-9]+\W*")
_GROUPED = re.compile(
    r"(?P<whole>[1-9][0-9]{0,2}(?P<mark>[,. '’])[0-9]{3}(?:(?P=mark)[0-9]{3})*)"
    r"(?:(?!(?P=mark))[.,]0+)?"
)
# 1.250 may be a fraction, and 5,000 may be five.
_FRACTION_OR_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:\.[0-9]{3}|,000)")


@lru_cache(maxsize=8192)
def parse_score(text: str) -> int | NoScore:
    text = " ".join(unicodedata.normalize("NFKC", text).translate(_PLAIN).lower().split())
    if _ABSENT.fullmatch(text):
        return NoScore.ABSENT
    signed = _SIGNED.fullmatch(text)
    if not signed or (size := _size(signed[signed.lastindex or 0])) is None or size > MAX_POINTS:
        return NoScore.UNREADABLE
    return size if signed[4] else -size


def is_score(text: str) -> bool:
    return isinstance(parse_score(text), int)


def is_number(text: str) -> bool:
    """Say whether a cell is a score, or would be but for its fraction."""
    return is_score(text) or bool(_FRACTION.fullmatch(text))


def is_text(text: str) -> bool:
    return parse_score(text) is NoScore.UNREADABLE


def points(text: str) -> int:
    """Give what a cell adds to a sum."""
    score = parse_score(text)
    return score if isinstance(score, int) else 0


def _size(digits: str) -> int | None:
    if _FRACTION_OR_THOUSANDS.fullmatch(digits):
        return None
    if grouped := _GROUPED.fullmatch(digits):
        return int(grouped["whole"].replace(grouped["mark"], ""))
    if _DECIMAL.fullmatch(digits):
        value = Decimal(digits.replace(",", "."))
        return int(value) if value == int(value) else None
    return None

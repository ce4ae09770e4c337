"""The ways people write a date. Whether day or month comes first is left to the whole column."""

import re
import unicodedata
from datetime import date, timedelta
from functools import lru_cache
from typing import Literal, NamedTuple

Order = Literal["mdy", "dmy"]

FIRST_YEAR, LAST_YEAR = 1900, 2200


class Readings(NamedTuple):
    """A cell's date under each order: the same for 2024-01-05, and only one for 13/1/2024."""

    mdy: date | None
    dmy: date | None


_MONTH_NAMES = (
    "january januar jänner janvier enero",
    "february februar février febrero",
    "march märz mrz mars marzo",
    "april avril abril",
    "may mai mayo",
    "june juni juin junio",
    "july juli juillet julio",
    "august août agosto",
    "september septembre septiembre",
    "october oktober octobre octubre",
    "november novembre noviembre",
    "december dezember décembre diciembre",
)
_MONTHS = {
    name[:length]: month
    for month, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in range(3, len(name) + 1)
    if name[:length] != "jui"
}
_FILLER = re.compile(
    r"\b(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|mo|di|mi|do|fr|sa|so"
    r"|(?:mon|diens|donners|frei|sams|sonn)tag|mittwoch|the|of|de|at)\b"
    r"|(?<=[0-9])(?:st|nd|rd|th)\b"
)
_TIME = re.compile(
    r"[t ](?:[0-9]{1,2}(?::[0-9]{2}){1,2}(?:[.,][0-9]+)? ?(?:[ap]m)?|[0-9]{1,2} ?[ap]m)"
    r" ?(?:z|utc|gmt|[+-][0-9]{2}(?::?[0-9]{2})?)?$"
)
_PART = re.compile(r"[0-9]+|[^\s0-9/.,'’()\u2010-\u2015\u2212-]+")
_ISO = re.compile(r"([0-9]{4})-([0-9]{1,2})-([0-9]{1,2})")
_COMPACT = re.compile(r"([0-9]{4})([0-9]{2})([0-9]{2})")
# A smaller number is more likely a year or a game's number than a day before 1927.
_SERIAL = re.compile(r"([1-9][0-9]{4,5})(?:[.,][0-9]+)?")
_SERIAL_EPOCH = date(1899, 12, 30)


def is_date(text: str) -> bool:
    return any(parse_date(text))


@lru_cache(maxsize=32_768)
def parse_date(text: str) -> Readings:
    if not (whole := _ISO.fullmatch(text)):
        text = _TIME.sub("", " ".join(unicodedata.normalize("NFKC", text).lower().split()))
        whole = _COMPACT.fullmatch(text)
    if whole:
        only = _date(*whole.groups())
    elif serial := _SERIAL.fullmatch(text):
        only = _in_range(_SERIAL_EPOCH + timedelta(int(serial[1])))
    elif len(parts := _PART.findall(_FILLER.sub(" ", text))) != 3:
        only = None
    elif parts[0] in _MONTHS:
        only = _date(parts[2], parts[0], parts[1])
    elif len(parts[0]) == 4:
        only = _date(*parts)
    elif parts[1] in _MONTHS:
        only = _date(parts[2], parts[1], parts[0])
    else:
        return Readings(_date(parts[2], parts[0], parts[1]), _date(parts[2], parts[1], parts[0]))
    return Readings(only, only)


def _date(year: str, month: str, day: str) -> date | None:
    try:
        century = 0 if len(year) != 2 else 2000 if int(year) < 69 else 1900
        return _in_range(date(century + int(year), _MONTHS.get(month) or int(month), int(day)))
    except (ValueError, OverflowError):
        return None


def _in_range(day: date) -> date | None:
    return day if FIRST_YEAR <= day.year <= LAST_YEAR else None

"""People's names and notes on the way in, and the table's way of writing on the way out."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import date

from scorekeeper.errors import Malformed

MAX_NAME = 40
MAX_NOTE = 200
SHORT_NAME = 10

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# These would reverse the scores printed beside a name.
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")


def clean_text(text: str, what: str, limit: int) -> str:
    # The marks go first: one between a letter and its accent would keep the two apart.
    text = " ".join(unicodedata.normalize("NFC", _DIRECTION_MARKS.sub("", text)).split())
    if _UNPRINTABLE.search(text):
        raise Malformed(f"This {what} has a character that cannot be shown; type it again.")
    if len(text) > limit:
        raise Malformed(f"A {what} can have {limit} characters; “{text[:20]}…” has {len(text)}.")
    return text


def clean_name(name: str) -> str:
    name = clean_text(name, "name", MAX_NAME)
    if not name_key(name):
        raise Malformed("A name cannot be empty; type at least one letter.")
    return name


def clean_note(note: str) -> str:
    return clean_text(note, "note", MAX_NOTE)


def name_key(name: str) -> str:
    """What two spellings share when they differ only in case or spacing."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in folded if not c.isspace() and unicodedata.category(c) != "Cf")


def short_names(names: Sequence[str]) -> list[str]:
    """Labels that fit a narrow column, no two of them alike."""
    labels = [_shorten(name) for name in names]
    labels = [
        _set_apart(name, names) if _repeated(label, labels) else label
        for name, label in zip(names, labels, strict=True)
    ]
    numbered = [f"{label} {seat}" for seat, label in enumerate(labels, 1)]
    labels = [
        with_seat if _repeated(label, labels) else label
        for label, with_seat in zip(labels, numbered, strict=True)
    ]
    # "Ann 1" may be somebody's own name.
    return numbered if any(_repeated(label, labels) for label in labels) else labels


def longest_word(label: str) -> int:
    """How many letters a column must hold for the label not to break in the middle."""
    return max(map(len, label.split()), default=0)


def _repeated(label: str, labels: Sequence[str]) -> bool:
    return sum(other.casefold() == label.casefold() for other in labels) > 1


def _shorten(name: str) -> str:
    word = name if len(name) <= SHORT_NAME else name.split()[0]
    return word if len(word) <= SHORT_NAME else f"{word[: SHORT_NAME - 2]}…"


def _set_apart(name: str, names: Sequence[str]) -> str:
    """The start of a name, and the place where it parts from its nearest twin."""
    if len(name) <= SHORT_NAME:
        return name
    parts_at = 0
    while parts_at < len(name) and any(
        other != name and other.startswith(name[: parts_at + 1]) for other in names
    ):
        parts_at += 1
    word_start = name.rfind(" ", 0, parts_at) + 1
    start = word_start if 0 < word_start > parts_at - 4 else max(min(parts_at, len(name) - 4), 4)
    return f"{name[:4].strip()}…{name[start : start + 4].strip()}"


def number(value: int) -> str:
    return str(value) if value >= 0 else f"−{-value}"


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else number(value)


def money(cents: int) -> str:
    return f"{'−' if cents < 0 else ''}${abs(cents) // 100:,}.{abs(cents) % 100:02}"


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def listed(words: Iterable[str], last: str = "and") -> str:
    *others, final = list(words) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def day(value: date) -> str:
    return f"{value.day} {value:%B} {value.year}"

"""Names that may be two spellings of one person."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

_WORD = re.compile(r"[^\W_]+")
# One letter makes Bo and Jo different people, and "Ann B" and "Ann C" too.
_LONG_ENOUGH_TO_MISTYPE = 4
_MOST_CANDIDATES = 20


class Lookalikes:
    """An index, since a file can have thousands of columns and pairs would be millions."""

    def __init__(self) -> None:
        self._filed: dict[str, list[tuple[str, list[str]]]] = defaultdict(list)

    def add(self, name: str) -> None:
        words = _words(name)
        for heading in _headings(words):
            self._filed[heading].append((name, words))

    def of(self, name: str) -> Iterator[str]:
        """Yield the names that look like this one, the closest first."""
        words = _words(name)
        for heading in _headings(words):
            for other, others_words in islice(self._filed.get(heading, ()), _MOST_CANDIDATES):
                if _alike(words, others_words):
                    yield other


def _words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name).casefold()
    return _WORD.findall("".join(c for c in letters if not unicodedata.combining(c)))


def _headings(words: list[str]) -> list[str]:
    """Any two names that are alike have one of these in common."""
    if not words:
        return []
    whole = "".join(words)
    return list(dict.fromkeys([whole, " ".join(sorted(words)), *_one_short(whole), words[0]]))


def _one_short(word: str) -> list[str]:
    return [word[:n] + word[n + 1 :] for n in range(len(word))]


def _alike(one: list[str], other: list[str]) -> bool:
    if "".join(one) == "".join(other) or sorted(one) == sorted(other):
        return True
    if [c for c in "".join(one) if c.isdigit()] != [c for c in "".join(other) if c.isdigit()]:
        return False
    pairs = list(zip(one, other, strict=False))
    if one[0] == other[0] and all(a.startswith(b) or b.startswith(a) for a, b in pairs):
        return True
    differing = [(a, b) for a, b in pairs if a != b]
    return len(one) == len(other) and len(differing) == 1 and _mistyped(*differing[0])


def _mistyped(one: str, other: str) -> bool:
    """Say whether a letter was added, dropped or changed, or two changed places."""
    if max(len(one), len(other)) < _LONG_ENOUGH_TO_MISTYPE:
        return False
    if len(one) != len(other):
        return one in _one_short(other) or other in _one_short(one)
    wrong = [n for n, (a, b) in enumerate(zip(one, other, strict=True)) if a != b]
    return len(wrong) == 1 or (wrong == [wrong[0], wrong[0] + 1] and sorted(one) == sorted(other))

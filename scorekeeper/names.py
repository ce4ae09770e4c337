"""Shortening people's names as people do: Robert K., then Robert, and never in mid-word."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest

SHORT_NAME = 10

# Words that do not name anyone on their own.
_TITLES = {
    *("mr", "mrs", "ms", "miss", "dr", "doc", "rev", "fr", "pastor", "father", "sister", "brother"),
    *("uncle", "aunt", "auntie", "cousin", "grandma", "grandpa", "granny", "nana", "papa", "mama"),
    *("big", "little", "lil", "old", "young", "the", "coach"),
}
_SUFFIXES = {"jr", "sr", "junior", "senior", "ii", "iii", "iv"}


def name_forms(
    names: Sequence[str], nicknames: Sequence[str | None] = (), *, initials: bool = True
) -> list[list[str]]:
    """List the ways to write each name, longest first. None could mean another of these people.

    The first is the name, or the nickname of someone who has one.
    """
    return [list(forms) for forms in _name_forms(tuple(names), tuple(nicknames), initials)]


@lru_cache(maxsize=256)  # Every answer about a game carries these.
def _name_forms(
    names: tuple[str, ...], nicknames: tuple[str | None, ...], initials: bool
) -> list[list[str]]:
    taken = [word.casefold() for word in (*names, *nicknames) if word]
    called = [
        nickname if nickname and taken.count(nickname.casefold()) == 1 else name
        for name, nickname in zip_longest(names, nicknames[: len(names)])
    ]
    first_names = [_shorter(name)[-1].casefold() for name in called]
    options = [
        [name, *_shorter(name, first_names.count(first) > 1), _initials(name) if initials else ""]
        for name, first in zip(called, first_names, strict=True)
    ]
    claimed = [{form.casefold() for form in forms} for forms in options]
    everyones = []
    for name, *shorter in options:
        forms = [name]
        for form in shorter:
            is_clear = sum(form.casefold() in claim for claim in claimed) == 1
            if is_clear and 0 < len(form) < len(forms[-1]):
                forms.append(form)
        everyones.append(forms)
    return everyones


def joined_forms(members: Sequence[Sequence[str]]) -> list[str]:
    """List the ways to write a side, shortening its longest name at each step."""
    left = [list(forms) for forms in members]
    joined = [" & ".join(forms[0] for forms in left)]
    while can_shorten := [forms for forms in left if len(forms) > 1]:
        max(can_shorten, key=lambda forms: (len(forms), len(forms[0]))).pop(0)
        joined.append(" & ".join(forms[0] for forms in left))
    return joined


def short_names(names: Sequence[str], nicknames: Sequence[str | None] = ()) -> list[str]:
    """Choose a label for each name that suits a narrow column. No two are alike."""
    labels = [
        next((form for form in forms if len(form) <= SHORT_NAME), forms[-1])
        for forms in name_forms(names, nicknames, initials=False)
    ]
    if len({label.casefold() for label in labels}) == len(labels):
        return labels
    return [f"{label} {seat}" for seat, label in enumerate(labels, 1)]


def _bare(word: str) -> str:
    return word.strip(".,").casefold()


def _initial(word: str) -> str:
    return next((letter for letter in word if letter.isalnum()), "")


def _shorter(name: str, by_surname: bool = False) -> list[str]:
    words = name.split() or [""]
    forms = []
    while len(words) > 1 and _bare(words[0]) in _TITLES:
        words = words[1:]
        forms.append(" ".join(words))
    suffix = words.pop() if len(words) > 1 and _bare(words[-1]) in _SUFFIXES else ""
    if len(words) > 1:
        last = words[-1] if words[-1].isdigit() else f"{_initial(words[-1])}.".lstrip(".")
        forms += [f"{' '.join(words[:-1])} {last} {suffix}", f"{words[0]} {last} {suffix}"]
    forms += [f"{words[0]} {suffix}", words[0]]
    if by_surname and not words[-1].isdigit():
        forms.append(words[-1])
    return [" ".join(form.split()) for form in forms]


def _initials(name: str) -> str:
    return "".join(_initial(word) for word in name.replace("-", " ").split())

"""Puts text in the order and forms in which it is drawn, one glyph after another from the left."""

import re
import unicodedata

_RIGHT_TO_LEFT = "[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_RIGHT_TO_LEFT_WORDS = re.compile(f"{_RIGHT_TO_LEFT}+(?: {_RIGHT_TO_LEFT}+)*")
_LETTER_WITH_MARKS = re.compile(".[\u0591-\u05bd\u05bf\u05c1\u05c2\u064b-\u065f\u0670]*")
# Devanagari’s short i is typed after its consonants and drawn before them.
_SHORT_I = re.compile("((?:[\u0915-\u0939]\u093c?\u094d)*[\u0915-\u0939]\u093c?)(\u093f)")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff]")

# Unicode has a character for each joined form of an Arabic letter, such as “<initial> 0628”.
_JOINED_FORMS = {
    (chr(int(parts[1], 16)), parts[0].strip("<>")): chr(code)
    for code in (*range(0xFB50, 0xFC00), *range(0xFE80, 0xFEF5))
    if len(parts := unicodedata.decomposition(chr(code)).split()) == 2
}


def as_drawn(text: str) -> str:
    # The packaged font has no ✕, the mark of a penalty.
    text = _INVISIBLE.sub("", text).replace("✕", "×")
    text = _SHORT_I.sub(r"\2\1", text)
    return _RIGHT_TO_LEFT_WORDS.sub(lambda words: _right_to_left(words[0]), text)


def _right_to_left(words: str) -> str:
    letters = [" ", *_LETTER_WITH_MARKS.findall(words), " "]
    drawn = [
        _joined(before[0], letter[0], after[0]) + letter[1:]
        for before, letter, after in zip(letters, letters[1:], letters[2:], strict=False)
    ]
    return "".join(reversed(drawn))


def _joined(before: str, letter: str, after: str) -> str:
    if _joins(before, letter):
        form = "medial" if _joins(letter, after) else "final"
    else:
        form = "initial" if _joins(letter, after) else "alone"
    return _JOINED_FORMS.get((letter, form), letter)


def _joins(letter: str, following: str) -> bool:
    return (letter, "initial") in _JOINED_FORMS and (following, "final") in _JOINED_FORMS

"""Finds a font on this computer for a character that the packaged font lacks."""

import os
from array import array
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from fontTools.ttLib import TTFont  # type: ignore[import-untyped]

_SUFFIXES = (".ttf", ".otf", ".ttc")
_STYLED = ("bold", "italic", "oblique", "light", "thin", "black", "condensed", "mono", "serif")
_COLOR_TABLES = ("CBDT", "COLR", "sbix")


def folders() -> list[Path]:
    shared = ["/usr/share/fonts", "/usr/local/share/fonts", "/System/Library/Fonts"]
    shared += ["/Library/Fonts", f"{os.environ.get('WINDIR', 'C:/Windows')}/Fonts"]
    own = [".fonts", ".local/share/fonts", "Library/Fonts", "AppData/Local/Microsoft/Windows/Fonts"]
    home = Path(os.path.expanduser("~"))  # noqa: PTH111  Path.home() raises where there is none.
    return [*map(Path, shared), *(home / folder for folder in own)]


def installed() -> list[Path]:
    """Plain sans-serif faces first, to go with the packaged one."""
    files = [file for folder in folders() for file in folder.rglob("*")]
    # The Mac's “LastResort” claims every character, and draws a box for each.
    fonts = [f for f in files if f.suffix.lower() in _SUFFIXES and f.stem != "LastResort"]
    return sorted(fonts, key=lambda f: (sum(word in f.stem.lower() for word in _STYLED), f.name))


def has(font: Path, character: str) -> bool:
    codes = _characters(font)
    at = bisect_left(codes, ord(character))
    return at < len(codes) and codes[at] == ord(character)


@cache
def _characters(font: Path) -> Sequence[int]:
    """Sorted and packed, since hundreds of fonts may be remembered."""
    try:
        with font.open("rb") as file:
            face = TTFont(file, fontNumber=0, lazy=True)
            outlined = "glyf" in face or "CFF " in face
            if not outlined or any(table in face for table in _COLOR_TABLES):
                return ()
            # Only the codes matter, and working out the glyphs' real names is slow.
            face.setGlyphOrder([str(n) for n in range(face["maxp"].numGlyphs)])
            return array("I", sorted(face.getBestCmap() or ()))
    except Exception:  # A damaged font can raise anything at all.
        return ()

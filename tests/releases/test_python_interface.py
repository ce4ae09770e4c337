"""A program written against any release can still make the same calls."""

import doctest
import json
import pkgutil
from pathlib import Path

import pytest

from scorekeeper.games import card_game
from scorekeeper.games.sheepshead.scoring import SheepsheadScorer
from scorekeeper.games.sheet import Setup
from tests.releases.signatures import arguments

HERE = Path(__file__).parent


def breaks(old, new):
    in_order = [name.rstrip("=") for name in old if name[0] != "*"]
    required = {name.lstrip("*") for name in new if name[-1] != "="}
    return (
        [name.rstrip("=") for name in new][: len(in_order)] != in_order
        or not {name.strip("*=") for name in old} <= {name.strip("*=") for name in new}
        or not required <= {name.lstrip("*") for name in old}
    )


@pytest.mark.parametrize("release", sorted(HERE.glob("*.json")), ids=lambda path: path.stem)
def test_every_released_call_still_fits(release):
    broken = {}
    for name, old in json.loads(release.read_text()).items():
        try:
            new = arguments(pkgutil.resolve_name(f"scorekeeper.{name}"))
        except (AttributeError, ImportError):
            new = None
        if new is None or breaks(old, new):
            broken[name] = old, new
    assert broken == {}


@pytest.mark.parametrize("new", [["b", "a="], ["a"], ["a", "b"], ["a", "b=", "c"], ["a", "*b="]])
def test_a_changed_call_would_be_noticed(new):
    assert breaks(["a", "b="], new)
    assert not breaks(["a", "b="], ["a=", "b=", "c="])


def test_a_scorer_that_overrides_methods_by_their_old_names_is_still_called():
    called = []

    class Mixin:
        def remark(self, entry, *explanation):
            called.append("remark")
            return super().remark(entry, *explanation)

    class Old(Mixin, SheepsheadScorer):
        def admit(self, entry):
            called.append("admit")
            return super().admit(entry)

        def given(self, entry):
            called.append("given")
            return super().given(entry)

    game = card_game("sheepshead")
    raw = [{"kind": "adjustment", "points": [1, 0, 0]}, {"kind": "pot"}]
    with pytest.deprecated_call():
        sheet = Old(Setup("ABC", game.rules(), 3)).score([*map(game.parse_entry, raw)], fresh=1)
    assert called == ["given", "admit", "remark"]
    # Each `super()` reached Sheepshead's own method, and not only the shared one.
    assert (sheet.lines[0].warning[:16], sheet.lines[1].entry.dealer) == ("These points add", 0)


def test_the_manuals_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (HERE.parent.parent / "docs" / "python.md").read_text(encoding="utf-8")
    example = doctest.DocTestParser().get_doctest(page.replace("```", ""), {}, "python.md", None, 0)
    failed, tried = doctest.DocTestRunner().run(example)
    assert (failed, tried > 10) == (0, True)

"""Each game's manual page keeps up with its rules."""

import json
import re
from pathlib import Path

import pytest

from scorekeeper.games import GAMES
from scorekeeper.text import number
from tests.games.play import Game

DOCS = Path(__file__).parents[2] / "docs"
pytestmark = pytest.mark.parametrize("key", GAMES)


def page(key):
    return (DOCS / f"{key}.md").read_text(encoding="utf-8")


def test_every_option_has_a_row_with_its_default_and_its_bounds(key):
    rows = {
        name: rest for name, *rest in re.findall(r"^\| `(\w+)` \|(.*?)\|(.*?)\|", page(key), re.M)
    }
    rules = GAMES[key].rules
    for name, option in rules.options().items():
        default, allowed = rows[name]
        assert json.loads(default.strip(" `")) == getattr(rules(), name), name
        assert ("null" in allowed) == rules.may_be_off(name), name
        if option.bounds:
            span = allowed.replace(",", "").replace(" or `null`", "").strip()
            assert span == " to ".join(map(number, option.bounds)), name
        for choice in option.choices or ():
            assert f"`{json.dumps(choice)}`" in allowed, name


def test_every_preset_kind_of_entry_and_field_is_named(key):
    game = GAMES[key]
    fields = [field for shape in game.entry_types.values() for field in shape.model_fields]
    names = [*game.presets, *game.entry_types, *fields]
    assert [name for name in names if f"`{name}`" not in page(key)] == []


def test_the_example_entries_make_a_legal_game(key):
    [example] = re.findall(r"```json\n(.*?)```", page(key), re.S)
    game = Game(key, GAMES[key].usual_table).play(*map(json.loads, example.splitlines()))
    assert f"the totals are {', '.join(map(number, game.totals))}." in page(key)

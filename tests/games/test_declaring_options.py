"""What follows from declaring a house option."""

from typing import Annotated

import pytest

from scorekeeper.errors import Illegal
from scorekeeper.games import GAMES
from scorekeeper.games.options import Group, Option, Rules

LENGTH = Group("Length")


class Darts(Rules):
    legs: int = LENGTH.number(3, "Legs", (1, 9), "{} legs")
    """With 3, two win."""

    sets: Annotated[int, Option("Length", "Sets", "With 1, no sets.", (1, 5), says="{} sets")] = 1


def test_a_group_and_an_annotation_declare_the_same_kind_of_option():
    assert [(o.group, o.label, o.help, o.bounds) for o in Darts.options().values()] == [
        ("Length", "Legs", "With 3, two win.", (1, 9)),
        ("Length", "Sets", "With 1, no sets.", (1, 5)),
    ]
    assert Darts(legs=5, sets=2).summary() == ["5 legs", "2 sets"]
    with pytest.raises(Illegal, match="must be from 1 to 9"):
        Darts(legs=10)


@pytest.mark.parametrize("key", GAMES)
def test_every_option_has_help(key):
    assert [name for name, option in GAMES[key].rules.options().items() if not option.help] == []

"""Whatever JSON arrives as an entry or as rules is either understood or refused in a sentence."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.errors import Illegal, Malformed, Refused
from scorekeeper.games import GAMES, card_game
from tests.games.play import Game
from tests.support.strategies import json_values

OPTIONS = [
    pytest.param(game.rules, name, option, id=f"{key}-{name}")
    for key, game in GAMES.items()
    for name, option in game.rules.options().items()
]
NUMBERS = [param for param in OPTIONS if param.values[2].bounds]
small = st.integers(-1, 7)
values = small | st.lists(small, max_size=6) | json_values


def objects_with(fields):
    return st.dictionaries(st.sampled_from(sorted(fields)), values, max_size=4)


def assert_sentence(refusal):
    assert str(refusal).encode().endswith(b".")


@pytest.mark.parametrize("key", GAMES)
@settings(max_examples=60)
@given(data=st.data())
def test_any_json_is_an_entry_or_is_refused(key, data):
    kind, shape = data.draw(st.sampled_from(list(GAMES[key].entry_types.items())))
    nearly = objects_with(shape.model_fields).map(lambda fields: {**fields, "kind": kind})
    raw = data.draw(nearly if data.draw(small) < 6 else json_values)
    try:
        game = Game(key, 4).play(raw)
    except Refused as refusal:
        assert_sentence(refusal)
    else:
        assert game.last.entry.describe(game.sheet.names)


@pytest.mark.parametrize("key", GAMES)
@settings(max_examples=60)
@given(data=st.data())
def test_any_json_is_rules_or_is_refused(key, data):
    shape = GAMES[key].rules
    raw = data.draw(objects_with(shape.options()) | json_values)
    try:
        rules = shape.parse(raw)
    except Refused as refusal:
        assert_sentence(refusal)
    else:
        assert rules.model_dump(exclude_unset=True) == raw


@pytest.mark.parametrize(("rules", "name", "option"), NUMBERS)
def test_a_number_is_accepted_up_to_its_bounds_and_no_further(rules, name, option):
    low, high = option.bounds
    assert [getattr(rules.parse({name: n}), name) for n in (low, high)] == [low, high]
    for beyond in (low - 1, high + 1):
        with pytest.raises(Illegal, match=rf"\({name}\) must be from"):
            rules.parse({name: beyond})


@pytest.mark.parametrize(("rules", "name", "option"), OPTIONS)
def test_an_option_is_bounded_and_takes_no_other_type(rules, name, option):
    assert option.bounds or option.choices or rules.model_fields[name].annotation is bool
    for wrong in ("1", 1.5, [1]):
        with pytest.raises(Malformed, match=f"“{name}”"):
            rules.parse({name: wrong})


@pytest.mark.parametrize(
    ("key", "raw", "words"),
    [
        ("spades", {"targt": 300}, "“targt” is not a field or option"),
        ("spades", {"double_on_the_bump": True}, "not a field or option"),
        ("spades", {"target": True}, "“target” should be a valid integer"),
        ("spades", {"bag_value": 2}, r"\(bag_value\) can be 1, 0 or -1"),
        ("spades", {"set_penalty": "half"}, "'bid', 'short' or 'none'"),
        ("spades", [], "should be a JSON object"),
        ("sheepshead", {"players_per_hand": 6}, "can be 3, 4 or 5"),
        ("sheepshead", {"stake_cents": 0.25}, "“stake_cents” should be a valid integer"),
        ("sheepshead", {"schneider_win_from": None}, "“schneider_win_from” should be"),
    ],
)
def test_rules_that_cannot_be_are_refused_by_name(key, raw, words):
    with pytest.raises(Refused, match=words):
        GAMES[key].rules.parse(raw)


@pytest.mark.parametrize("odd", ["\ud800", "\x00", "x" * 5000], ids=["surrogate", "null", "long"])
def test_a_refusal_can_be_sent_back_whatever_it_quotes(odd):
    for raw in ({"kind": "end", odd: 1}, {"kind": "adjustment", "points": [0], "note": odd}):
        with pytest.raises(Malformed) as refusal:
            GAMES["spades"].parse_entry(raw)
        assert str(refusal.value).isprintable()
        assert len(str(refusal.value)) < 150


def test_an_unknown_game_is_refused_with_the_known_ones():
    assert card_game("spades") is GAMES["spades"]
    with pytest.raises(Malformed, match="spades or sheepshead"):
        card_game("hearts")

"""Cracks, doublers and their cap."""

import pytest

from scorekeeper.errors import Illegal
from tests.games.play import ANN, BO, END, adjust, sheepshead
from tests.games.sheepshead.hands import TIED, doubler, leaster, penalty, picked, seating

WIN = picked(74)


def multiples(*entries, **options):
    """How many times over each of the next four plain wins pays."""
    game = sheepshead(*entries, **options)
    return [game.play(WIN).last.points[BO] // 2 for _ in range(4)]


@pytest.mark.parametrize(("doubles", "picker"), [(0, 2), (1, 4), (2, 8), (3, 16), (10, 2048)])
def test_each_crack_doubles_the_unit(doubles, picker):
    assert sheepshead(picked(74, doubles=doubles)).totals[BO] == picker


@pytest.mark.parametrize(
    ("entries", "queued", "stacked"),
    [
        ([doubler()], [2, 1, 1, 1], [2, 1, 1, 1]),
        ([doubler(3)], [2, 2, 2, 1], [2, 2, 2, 1]),
        ([doubler(), doubler()], [2, 2, 1, 1], [4, 1, 1, 1]),
        ([doubler(2), doubler()], [2, 2, 2, 1], [4, 2, 1, 1]),
        ([doubler(2), WIN, doubler(2)], [2, 2, 2, 1], [4, 2, 1, 1]),
    ],
)
def test_doublers_queue_or_stack(entries, queued, stacked):
    assert multiples(*entries) == queued
    assert multiples(*entries, doublers="stack") == stacked


@pytest.mark.parametrize(("entry", "points"), [(leaster(BO), 8), (penalty(BO), -8), (TIED, 0)])
def test_leasters_and_penalties_are_doubled_and_use_a_doubler_up(entry, points):
    assert sheepshead(doubler(), entry).totals[BO] == points
    assert multiples(doubler(), entry) == [1, 1, 1, 1]


def test_adjustments_and_seatings_are_neither_doubled_nor_use_a_doubler_up():
    entries = [doubler(), adjust(1, -1, 0, 0, 0), seating(0, 1, 2, 4, 3)]
    assert sheepshead(*entries).totals == [1, -1, 0, 0, 0]
    assert multiples(*entries) == [2, 1, 1, 1]


def test_a_doubler_is_not_a_hand():
    game = sheepshead(doubler(), max_hands=1)
    assert (game.dealer, game.sheet.hands, game.result) == (ANN, 0, None)


@pytest.mark.parametrize(("cap", "picker"), [(None, -64), (3, -64), (2, -32), (0, -8)])
def test_the_cap_covers_cracks_and_doublers_but_not_schneider_or_the_bump(cap, picker):
    game = sheepshead(doubler(), picked(28, doubles=2), preset="bump", max_doubles=cap)
    assert game.totals[BO] == picker


def test_the_cap_holds_for_a_leaster_too():
    game = sheepshead(doubler(), doubler(), leaster(BO), doublers="stack", max_doubles=1)
    assert game.totals[BO] == 8


def test_a_doubler_lost_to_the_cap_is_still_used_up():
    assert multiples(doubler(), picked(74, doubles=1), max_doubles=1) == [1, 1, 1, 1]


@pytest.mark.parametrize(
    ("entries", "options", "notice"),
    [
        ([doubler(2), doubler()], {}, "×2 · 3 doubled hands left"),
        ([doubler(2), WIN], {}, "×2 · 1 doubled hand left"),
        ([doubler(2), doubler()], {"doublers": "stack"}, "×4 for 1 hand, then ×2 for 1 hand"),
        ([doubler(5), doubler()], {"doublers": "stack"}, "×4 for 1 hand, then ×2 for 4 hands"),
        ([doubler(2), doubler(2)], {"doublers": "stack"}, "×4 · 2 doubled hands left"),
        (
            [doubler(), doubler()],
            {"doublers": "stack", "max_doubles": 1},
            "×2 · 1 doubled hand left",
        ),
        ([doubler(), WIN], {}, ""),
        ([doubler(), END], {}, ""),
    ],
)
def test_the_doubled_hands_left_are_in_view(entries, options, notice):
    assert sheepshead(*entries, **options).sheet.notice == notice


def test_ten_doublers_stack_and_no_more():
    game = sheepshead(*[doubler()] * 10, doublers="stack")
    with pytest.raises(Illegal, match="At most 10 doublers"):
        game.play(doubler())
    assert game.play(WIN).totals[BO] == 2048


def test_deleting_a_doubled_hand_passes_the_doubler_to_the_next():
    assert sheepshead(doubler(), TIED, WIN).delete(1).totals[BO] == 4

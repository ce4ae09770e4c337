"""An arrival or a departure, inserted above hands already played."""

import pytest

from scorekeeper.errors import Illegal
from tests.games.play import ANN, BO, CY, DI, ED, FLO, sheepshead
from tests.games.sheepshead.hands import TIED, picked, seating


def deals(game):
    return [(line.entry.dealer, line.entry.sitting_out) for line in game.sheet.lines if line.hand]


def test_a_forgotten_arrival_joins_the_rotation():
    game = sheepshead(TIED, TIED, TIED, late=1).insert(1, seating(ANN, FLO, BO, CY, DI, ED))
    assert deals(game) == [(ANN, []), (FLO, [FLO]), (BO, [BO])]


def test_someone_who_played_a_part_is_not_sat_out():
    game = sheepshead(TIED, picked(74, BO, ANN), late=1).insert(1, seating(*range(6)))
    assert deals(game)[1] == (BO, [FLO])


def test_after_a_forgotten_departure_nobody_sits_out():
    game = sheepshead(TIED, TIED, picked(74, BO, DI), players=6).insert(1, seating(*range(5)))
    assert deals(game) == [(ANN, [ANN]), (BO, []), (CY, [])]
    assert game.totals == [-1, 2, -1, 1, -1, 0]


def test_a_deal_that_still_fits_is_left_alone():
    by_hand = picked(74, dealer=ED, sitting_out=[CY])
    game = sheepshead(TIED, by_hand, players=6).insert(1, seating(FLO, ANN, BO, CY, DI, ED))
    assert deals(game)[1] == (ED, [CY])


def test_someone_cannot_have_left_before_a_hand_that_they_picked():
    with pytest.raises(Illegal, match="Flo is not in this hand"):
        sheepshead(TIED, picked(74, FLO, DI), players=6).insert(1, seating(*range(5)))

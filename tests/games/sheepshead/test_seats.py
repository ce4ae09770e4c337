"""The deal, who sits out, and people who come, go and move."""

import pytest

from scorekeeper.errors import Illegal
from scorekeeper.games import GAMES
from scorekeeper.games.scorer import Impossible
from tests.games.play import ANN, BO, CY, DI, ED, FLO, GUS, adjust, sheepshead
from tests.games.sheepshead.hands import TIED, alone, leaster, penalty, picked, seating


def deals(game):
    """The dealer and those out, as stored with each hand."""
    return [(entry.dealer, entry.sitting_out) for entry in game.entries if entry.is_hand]


def test_every_kind_of_hand_moves_the_deal_clockwise():
    game = sheepshead(picked(74), leaster(BO), penalty(BO), TIED, TIED, TIED)
    assert deals(game) == [(dealer, []) for dealer in (ANN, BO, CY, DI, ED, ANN)]


def test_with_six_the_dealer_sits_out_and_scores_nothing():
    game = sheepshead(picked(74), picked(74, ANN, FLO), players=6)
    assert [line.points for line in game.sheet.lines] == [
        [0, 2, -1, 1, -1, -1],
        [2, 0, -1, -1, -1, 1],
    ]
    assert [line.out for line in game.sheet.lines] == [[ANN], [BO]]


@pytest.mark.parametrize(
    ("players", "options", "out"),
    [
        (7, {}, [[ANN, GUS], [BO, ANN], [CY, BO]]),
        (6, {"first_dealer": FLO}, [[FLO], [ANN], [BO]]),
        (4, {"players_per_hand": 3}, [[ANN], [BO], [CY]]),
        (5, {"players_per_hand": 4}, [[ANN], [BO], [CY]]),
        (6, {"players_per_hand": 3}, [[ANN, FLO, ED], [BO, ANN, FLO], [CY, BO, ANN]]),
    ],
)
def test_the_dealer_sits_out_and_then_those_to_the_right(players, options, out):
    game = sheepshead(players=players, **options)
    assert [deal.sitting_out for deal in game.sheet.deals[:3]] == out
    assert [sat for _, sat in deals(game.play(TIED, TIED, TIED))] == out


@pytest.mark.parametrize(("players", "size"), [(3, 3), (4, 4), (5, 5), (6, 5), (24, 5)])
def test_everyone_plays_up_to_five(players, size):
    GAMES["sheepshead"].check_table(players)
    game = sheepshead(alone(74), players=players)
    assert (game.sheet.rules.players_per_hand, game.totals[BO]) == (size, size - 1)


def test_a_hand_can_name_its_dealer_and_the_deal_goes_on_from_there():
    game = sheepshead(leaster(None, dealer=DI), TIED, players=6)
    assert deals(game) == [(DI, [DI]), (ED, [ED])]


def test_a_hand_can_name_who_sat_out_without_moving_the_deal():
    game = sheepshead(picked(74, sitting_out=[FLO]), TIED, players=6)
    assert deals(game) == [(ANN, [FLO]), (BO, [BO])]
    assert game.totals == [-1, 2, -1, 1, -1, 0]


def test_deleting_a_hand_never_changes_who_played_another():
    game = sheepshead(TIED, leaster(ANN), leaster(BO), players=6).delete(0)
    assert deals(game) == [(BO, [BO]), (CY, [CY])]
    assert (game.totals, game.dealer) == ([3, 4, -1, -2, -2, -2], DI)


def test_inserting_a_hand_never_changes_who_played_another():
    game = sheepshead(TIED, leaster(ANN), players=6).insert(1, TIED)
    assert (game.last.points, game.dealer) == ([4, 0, -1, -1, -1, -1], CY)


def test_deleting_the_last_hand_gives_the_deal_back():
    assert sheepshead(TIED, TIED, players=6).delete(1).dealer == BO


@pytest.mark.parametrize(
    ("named", "deal"),
    [({}, (CY, [FLO])), ({"sitting_out": [ED]}, (CY, [ED])), ({"dealer": ED}, (ED, [ED]))],
)
def test_a_corrected_hand_keeps_its_deal_unless_it_names_another(named, deal):
    game = sheepshead(picked(74, dealer=CY, sitting_out=[FLO]), players=6)
    assert deals(game.correct(0, leaster(BO, **named))) == [deal]


def test_a_late_arrival_starts_at_zero_and_joins_the_rotation():
    game = sheepshead(picked(74), late=1)
    assert (game.last.out, len(game.sheet.columns)) == ([FLO], 5)
    game.play(seating(ANN, FLO, BO, CY, DI, ED))
    assert (game.totals[FLO], len(game.sheet.columns), game.dealer) == (0, 6, FLO)
    game.play(TIED, leaster(FLO))
    assert deals(game) == [(ANN, []), (FLO, [FLO]), (BO, [BO])]
    assert game.totals == [-2, 2, -2, 0, -2, 4]


def test_undoing_an_arrival_takes_the_column_away():
    game = sheepshead(seating(*range(6)), late=1).delete(0)
    assert [side.name for side in game.sheet.columns] == ["Ann", "Bo", "Cy", "Di", "Ed"]


def test_someone_who_leaves_keeps_their_total_and_can_come_back():
    game = sheepshead(leaster(ED), seating(ANN, BO, CY, DI), picked(74))
    assert (game.totals, game.sheet.rules.players_per_hand) == ([-2, 0, -2, 0, 4], 4)
    assert game.play(seating(*range(5)), leaster(ED)).totals[ED] == 8


@pytest.mark.parametrize(
    ("hands", "seats", "dealer"),
    [
        (2, [ANN, BO, CY, DI, ED], CY),
        (2, [ANN, BO, DI, ED], DI),
        (2, [ANN, CY, DI, ED], CY),
        (2, [ANN, DI, ED], DI),
        (2, [CY, BO, ED, ANN, DI], ED),
        (2, [ANN, CY, DI, ED, BO], ANN),
        (0, [ED, DI, CY, BO, ANN], ANN),
        (0, [ED, DI, CY, BO], BO),
        (2, [7, 6, 5], 7),
    ],
)
def test_after_a_seating_the_deal_goes_to_the_last_dealers_left(hands, seats, dealer):
    game = sheepshead(*[TIED] * hands, seating(*seats), late=3)
    assert (game.dealer, game.sheet.seats) == (dealer, seats)


def test_sitting_out_follows_the_new_seats():
    game = sheepshead(seating(ANN, GUS, FLO, ED, DI, CY, BO), TIED, TIED, players=7)
    assert deals(game) == [(ANN, [ANN, BO]), (GUS, [GUS, ANN])]


def test_a_departure_entered_late_keeps_the_hand_that_player_sat_out():
    game = sheepshead(picked(74), players=6).insert(0, seating(BO, CY, DI, ED, FLO))
    assert game.totals == [0, 2, -1, 1, -1, -1]


def test_a_seating_cannot_be_deleted_from_under_a_hand_that_needs_it():
    game = sheepshead(seating(*range(6)), leaster(FLO), late=1)
    with pytest.raises(Impossible) as refusal:
        game.delete(0)
    assert refusal.value.title == "Hand 1"


def test_an_adjustment_from_before_an_arrival_gives_the_newcomer_nothing():
    before, after = sheepshead(adjust(4, -4, 0, 0, 0)), sheepshead(late=1)
    sheet = after.card_game.score(after.setup, before.entries)
    assert sheet.lines[0].points == [4, -4, 0, 0, 0, 0]
    with pytest.raises(Illegal, match="each of the 6 sides"):
        after.play(adjust(4, -4, 0, 0, 0))

"""What holds for any legal game under any legal rules."""

import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.games import GAMES
from tests.games.play import Game, adjust, sheepshead
from tests.support.strategies import games, sheepshead_games, spades_games

quick = settings(max_examples=40)


@given(games())
def test_parts_add_up_to_points_and_points_to_totals(game):
    running = [0] * len(game.sheet.sides)
    for line in game.sheet.lines:
        assert [sum(part.points for part in parts) for parts in line.parts] == list(line.points)
        running = [total + points for total, points in zip(running, line.points, strict=True)]
        assert list(line.totals) == running
    assert game.totals == running


@quick
@given(games())
def test_stored_entries_score_the_same_when_read_back(game):
    assert game.card_game.score(game.setup, game.entries) == game.sheet


@given(sheepshead_games())
def test_sheepshead_hands_sum_to_zero_among_those_who_played(game):
    for line in game.sheet.lines:
        assert sum(line.points) == 0
        assert not any(line.points[player] for player in line.out)


@quick
@given(sheepshead_games(), st.data())
def test_deleting_a_sheepshead_hand_leaves_the_players_of_the_others(game, data):
    lines = game.sheet.lines
    if hands := [index for index, line in enumerate(lines) if line.hand]:
        gone = data.draw(st.sampled_from(hands))
        others = [line.out for index, line in enumerate(lines) if index != gone]
        assert [line.out for line in game.delete(gone).sheet.lines] == others


@quick
@given(spades_games(), st.integers(1, 12))
def test_bags_stay_under_the_limit(game, limit):
    game.change_rules(bag_limit=limit)
    while game.entries:
        assert all(0 <= bags < limit for bags in game.bags)
        game.delete(len(game.entries) - 1)


@quick
@given(spades_games())
def test_a_spades_explanation_ends_in_the_points_scored(game):
    for line in game.sheet.lines:
        if line.hand and line.counted:
            said = [re.search(r"Total (\S+)\.$", words)[1] for words in line.explanation]
            assert [int(total.replace("−", "-")) for total in said] == line.points


@given(st.lists(st.integers(-40, 40), min_size=2, max_size=23), st.integers(1, 10_000))
def test_payments_settle_everyone_and_are_fewer_than_the_players(points, stake):
    points = [*points, -sum(points)]
    owed = [total * stake for total in points]
    payments = sheepshead(adjust(*points), players=len(points), stake_cents=stake).sheet.payments
    for payer, payee, cents in payments:
        assert points[payer] < 0 < points[payee]
        assert cents > 0
        owed[payer] += cents
        owed[payee] -= cents
    assert not any(owed)
    assert len(payments) < len(points)


@given(games(most_entries=0))
def test_any_rules_have_a_rules_page_and_a_summary(game):
    for table in game.card_game.reference(game.sheet):
        assert {len(row) for row in table.rows} == {len(table.head)}
    assert all(game.sheet.rules.summary())


@pytest.mark.parametrize("key", GAMES)
def test_an_imagined_game_is_legal_and_finishes(key):
    for seed in range(3):
        players, options, entries = GAMES[key].imagine(Random(seed))
        assert Game(key, players, **options).play(*entries).result

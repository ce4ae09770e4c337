"""Which columns are players and which rows are games: known, or asked, and never misread."""

import pytest

from scorekeeper.errors import Malformed
from scorekeeper.files.importing.reader import Choices, read
from tests.files.importing.reader.made_up import (
    DAY,
    DAYS,
    GAMES,
    SCORES,
    asks,
    csv,
    games,
    running,
    table,
    upside_down,
)


@pytest.mark.parametrize(
    "columns",
    [
        {"Runden": [20, 24, 18, 24, 30]},
        {"Runden": [20, 24, 18, 24, 30], "Jahr": [2024] * 5, "Nr": [1, 2, 3, 4, 5]},
        {"Wert": [3, -1, 2, -4, 1]},
        {"Probe": [0] * 5},
        {"Kasse": [5, "", "", 10, ""]},
        {"Einsatz": ["0,10", "0,10", "0,25", "0,10", "0,10"]},
        {"Sieger": ["Uta", "Uta", "Vic", "Uta", "Xi"], "Wirt": ["Vic", "Xi", "Vic", "Wes", "Uta"]},
        dict(zip("abcd", zip(*running(SCORES), strict=True), strict=True)),
    ],
    ids=",".join,
)
def test_players_are_the_columns_that_sum_to_zero_in_any_language(columns):
    assert games(table(**columns)) == GAMES
    assert games(upside_down(table(**columns))) == GAMES


def test_the_players_are_asked_for_where_most_rows_do_not_sum_to_zero():
    rows = [(-2, 0, -2, 0), (0, -1, -1, -1)]
    lines = table(rows, DAYS[:2], Art=["Normal", "Solo"], Wert=[2, 1], Nr=[1, 2])
    asks(lines, "Which of Uta, Vic, Wes, Xi and Wert are players")
    asks(lines, "are players", roles={"Art": "note"})
    assert [tuple(game.values()) for game in games(lines, roles={"wert": "skipped"})] == rows
    assert games(lines, roles={"G": "player"})[0]["Wert"] == 2


def test_a_lone_column_of_scores_is_asked_about():
    asks([["Date", "Score"], [DAYS[0], 4], [DAYS[1], -1]], "Is Score a player")


def test_a_games_winner_may_be_called_max_with_the_date_written_once_a_day():
    lines = table(days=[DAYS[0], "", "", DAYS[1], ""], Winner=["Max", "Max", "Sum", "Max", "Min"])
    lines[0][1:3] = "Max", "Sum"
    assert [tuple(game.values()) for game in games(lines)] == SCORES
    assert len(games([[line[-1], *line[:-1]] for line in lines])) == 5


def test_a_word_that_would_name_a_summary_sheet_does_not_make_a_row_totals():
    assert games(table(days=[DAYS[0], "", "", DAYS[1], ""], Event=["Monthly"] * 5)) == GAMES


def test_a_row_of_totals_is_known_by_its_sums_in_any_language():
    assert games([*table(), ["Yhteensä", *running(SCORES)[-1]]]) == GAMES


@pytest.mark.parametrize(
    "columns", [{"Winner": ["Uta"]}, {"Time": ["19:30"]}, {"Location": ["Pub"]}, {"Round": [7]}]
)
def test_a_heading_decides_where_one_mistyped_row_gives_sums_nothing_to_go_on(columns):
    lines = table([(9, -2, -4, -2)], DAYS[:1], **columns)
    assert games(lines, roles={"Uta": "player"}) == [GAMES[0] | {"Xi": -2}]


def test_two_scores_a_point_apart_are_no_counter():
    assert games(table([(6, -9, -2, 5), (-9, 2, 4, 4)], DAYS[:2]))[1]["Xi"] == 4


def test_running_totals_are_asked_about_even_above_a_row_of_sums():
    rows = running(SCORES)
    asks([*table(rows), ["Yhteensä", *running(rows)[-1]]], "running totals")


@pytest.mark.parametrize("label", [["", "Average"], ["Average", ""], ["Games played", ""]])
def test_a_row_of_statistics_is_no_game_even_if_it_sums_to_zero(label):
    lines = [[number or "Nr", *line] for number, line in enumerate(table())]
    assert games([*lines, [*label, 4, 1, -4, -1]]) == GAMES


def test_a_checksum_of_a_few_games_is_no_player():
    assert games(table(SCORES[:2], DAYS[:2], Checksum=[0, 0])) == GAMES[:2]


def test_small_games_of_one_day_are_no_hands_if_neither_side_is_paid_alike():
    rows = [(2, 1, -1, -2), (1, -2, 2, -1), (3, 1, -3, -1), (-1, 2, -2, 1)]
    assert len(games(table(rows, DAYS[:1] * 4))) == 4


def test_money_is_refused_by_its_cell():
    with pytest.raises(Malformed, match=r"“1,50” in row 2, column B.*whole points"):
        games(table([("1,50", "-0,25", "-0,75", "-0,50")] * 2, DAYS[:2]))


def test_a_file_without_dates_needs_one():
    asks(table(days=None), "no dates")
    rows = read(csv(table(days=None)), choices=Choices(played_on=DAY)).rows
    assert [(row.played_on, row.scores) for row in rows] == [(DAY, game) for game in GAMES]


@pytest.mark.parametrize("label", ["Opening night", "Bo brought beer", "Carrying on late"])
def test_a_game_is_not_taken_for_totals_carried_over_by_one_word(label):
    lines = [
        [label if n == 1 else f"Evening {'x' * n}", *x] for n, x in enumerate(table(days=None))
    ]
    assert games(lines, played_on=DAY) == GAMES

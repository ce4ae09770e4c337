"""Other groups' layouts: each gives its games, or a question, and never a silent misreading."""

from datetime import date
from itertools import accumulate
from random import Random

import pytest

from scorekeeper.errors import Malformed
from scorekeeper.files.spreadsheets import Choices, Unsettled, read
from tests.support.workbooks import workbook

DAY = date(2024, 3, 1)
NAMES = ["Uta", "Vic", "Wes", "Xi"]
SCORES = [(9, -2, -4, -3), (5, 3, -7, -1), (-1, 4, -2, -1), (6, -3, 1, -4), (2, 1, -5, 2)]
GAMES = [dict(zip(NAMES, row, strict=True)) for row in SCORES]
DAYS = [f"2024-03-{day}" for day in range(11, 16)]
HANDS = [(2, -2, 2, -2), (3, -1, -1, -1), (4, 4, -4, -4), (6, -2, -2, -2), (1, -1, -1, 1)]
EVENING = {"Uta": 16, "Vic": -2, "Wes": -6, "Xi": -8}


def running(rows):
    return list(accumulate(rows, lambda a, b: tuple(map(sum, zip(a, b, strict=True)))))


def table(rows=SCORES, days=DAYS, **columns):
    """Make a sheet of these rows, with more columns at its right."""
    cells = zip(rows, *columns.values(), strict=True)
    lines = [[*NAMES, *columns], *([*row, *more] for row, *more in cells)]
    return [[day, *x] for day, x in zip(["Tag", *days], lines, strict=True)] if days else lines


def upside_down(lines):
    return [lines[0], *lines[:0:-1]]


def csv(lines):
    return "\n".join(";".join(map(str, line)) for line in lines).encode()


def games(data, zero_sum=True, **choices):
    data = data if isinstance(data, bytes) else csv(data)
    return [row.scores for row in read(data, choices=Choices(**choices), zero_sum=zero_sum).rows]


def asks(data, about, **choices):
    with pytest.raises(Unsettled, match=about):
        games(data, **choices)


def by_player(rows=SCORES, days=DAYS, numbered=False):
    return [["Wer", "Punkte", "Tag", *["Partie"] * numbered]] + [
        [name, score, day, *[number] * numbered]
        for number, (day, row) in enumerate(zip(days, rows, strict=True), 1)
        for name, score in zip(NAMES, row, strict=True)
    ]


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


def test_a_column_that_never_loses_is_asked_about_where_nothing_sums_to_zero():
    rows = [(-2, 0, -2, 0), (0, -1, -1, -1)]
    lines = table(rows, DAYS[:2], Art=["Normal", "Solo"], Wert=[2, 1], Nr=[1, 2])
    asks(lines, "column G .“Wert”.")
    assert games(lines, roles={"wert": "skipped"}) == games(table(rows, DAYS[:2]))
    assert games(lines, roles={"G": "player"})[0]["Wert"] == 2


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
    assert games(table([(9, -2, -4, -2)], DAYS[:1], **columns)) == [GAMES[0] | {"Xi": -2}]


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


@pytest.mark.parametrize("turn", [list, upside_down])
@pytest.mark.parametrize(
    "lines", [table(running(SCORES)), by_player(running(SCORES))], ids=["games", "players"]
)
def test_running_totals_are_asked_about_and_then_taken_apart(lines, turn):
    asks(turn(lines), "running totals")
    assert games(turn(lines), running=True) == GAMES
    assert games(turn(lines), running=False)[-1]["Uta"] == 21


def test_running_totals_may_leave_an_absent_player_blank():
    lines = table([(5, -2, -3, ""), ("", 1, -4, -2), (1, "", 2, -4), (3, -4, "", -1)], DAYS[:4])
    asks(lines, "running totals")
    assert games(lines, running=True)[2] == {"Uta": -4, "Wes": 6, "Xi": -2}


@pytest.mark.parametrize("restarts", [True, False])
def test_running_totals_go_on_or_begin_again_in_next_years_sheet(restarts):
    rows = running(SCORES) * 2 if restarts else running(SCORES * 2)
    later = table(rows[5:], [day.replace("2024", "2025") for day in DAYS])
    assert games(workbook(New=later, Old=table(rows[:5])), running=True) == GAMES * 2


def random_games(random, count):
    for _ in range(count):
        scores = [random.randint(-25, 25) for _ in range(3)]
        yield random.sample([*scores, -sum(scores)], 4)


def test_nearly_every_running_sheet_is_asked_about_and_no_plain_one():
    random, days, asked = Random(1), [f"2024-03-{n + 1}" for n in range(12)], 0
    for _ in range(100):
        rows = list(random_games(random, 12))
        assert len(games(table(rows, days))) == 12
        try:
            games(table(running(rows), days))
        except Unsettled:
            asked += 1
    assert asked >= 97


@pytest.mark.parametrize("days", [None, DAYS[:1] * 5], ids=["undated", "dated"])
@pytest.mark.parametrize("turn", [list, upside_down])
@pytest.mark.parametrize("is_running", [False, True])
def test_the_hands_of_an_evening_are_asked_about_and_make_one_game(days, turn, is_running):
    lines = turn(table(running(HANDS) if is_running else HANDS, days, Wert=[2, 1, 4, 2, 1]))
    asks(lines, "one hand", played_on=DAY, running=is_running)
    assert games(lines, rows="hands", played_on=DAY, running=is_running) == [EVENING]


@pytest.mark.parametrize("rows", [running(HANDS) * 3, running(HANDS * 3)], ids=["anew", "on"])
def test_running_hands_of_several_evenings(rows):
    lines = table(rows, [day for day in DAYS[:3] for _ in HANDS])
    asks(lines, "running totals", rows="hands")
    assert games(lines, rows="hands", running=True) == [EVENING] * 3


def test_undated_running_totals_that_end_where_they_began_ask_which_end_is_first():
    lines = table([HANDS[0], (5, -3, 1, -3), (3, -1, -1, -1)], None)
    chosen = {"rows": "hands", "running": True, "played_on": DAY}
    asks(lines, "oldest or the newest", **chosen)
    assert games(lines, first="newest", **chosen)[0]["Uta"] == 2
    assert games(lines, first="oldest", **chosen)[0]["Uta"] == 3


def test_a_file_without_dates_needs_one():
    asks(table(days=None), "no dates")
    rows = read(csv(table(days=None)), choices=Choices(played_on=DAY)).rows
    assert [(row.played_on, row.scores) for row in rows] == [(DAY, game) for game in GAMES]


@pytest.mark.parametrize("numbered", [True, False])
@pytest.mark.parametrize("days", [DAYS, DAYS[:1] * 3 + DAYS[1:3]], ids=["daily", "three a day"])
def test_a_row_for_each_player_in_each_game(days, numbered):
    lines = by_player(days=days, numbered=numbered)
    assert games(lines) == GAMES
    assert games([[*line, n % 4 + 1 if n else "Platz"] for n, line in enumerate(lines)]) == GAMES


def test_rows_of_players_may_be_sorted_by_name():
    heading, *lines = by_player(days=DAYS[:1] * 5, numbered=True)
    assert games([heading, *sorted(lines, key=lambda line: line[0])]) == GAMES


def test_two_tables_of_one_day_are_parted_where_the_scores_sum_to_zero():
    scores = zip("ABCDEFGHIJ", [4, -1, -1, -1, -1, 2, 2, -1, -1, -2], strict=True)
    lines = [["Tag", "Wer", "Punkte"], *([DAYS[0], *pair] for pair in scores)]
    assert ["".join(game) for game in games(lines)] == ["ABCDE", "FGHIJ"]


def test_a_name_beside_each_score():
    lines = [["Tag", *(f"{word} {n}" for n in range(4) for word in ("Wer", "Punkte"))]]
    for turn, (day, game) in enumerate(zip(DAYS, GAMES, strict=True)):
        seats = [*game.items()][turn:] + [*game.items()][:turn]
        lines.append([day, *(cell for seat in seats for cell in seat)])
    assert games(lines) == GAMES


MATCHES = [{"Owls": 512, "Jays": 340}, {"Jays": 0, "Rooks": 1}, {"Rooks": -80, "Owls": 505}]


@pytest.mark.parametrize(
    "line",
    [
        lambda n, a, b, x, y: [f"M{n}", a, b, x, y],
        lambda n, a, b, x, y: [n, a, x, b, y],
        lambda n, a, b, x, y: [a, x, y, b, 9 + n % 2],
        lambda n, a, b, x, y: [a, b, x, y, a if x > y else b],
    ],
    ids=["lettered", "numbered", "with hands", "with a winner"],
)
def test_a_match_is_two_sides_and_their_scores(line):
    lines = [list("VWXYZ"), *(line(n, *m, *m.values()) for n, m in enumerate(MATCHES, 1))]
    assert games(lines, zero_sum=False, played_on=DAY) == MATCHES
    asks(lines, "do not sum to zero", played_on=DAY)


def test_matches_of_one_day_with_a_row_for_each_side_are_parted_by_their_number():
    sides = [(1, "Owls", 510), (1, "Jays", 220), (2, "Rooks", 90), (2, "Wrens", 505)]
    lines = [["Day", "Match", "Team", "Points"], *([DAY, *side] for side in sides)]
    assert games(lines, zero_sum=False) == [{"Owls": 510, "Jays": 220}, {"Rooks": 90, "Wrens": 505}]


def test_partners_may_have_a_column_each():
    lines = [["Date", *"ABCD", "Us", "Them"], [DAY, *NAMES, 510, 220], [DAY, *NAMES[::-1], 1, 500]]
    assert games(lines, zero_sum=False) == [
        {"Uta & Vic": 510, "Wes & Xi": 220},
        {"Xi & Wes": 1, "Vic & Uta": 500},
    ]


def test_a_column_for_each_side_may_hold_matches_or_hands():
    finals = [(512, 340), (505, 410), (380, 520), (530, 455), (501, 290)]
    lines = [["Date", "Us", "Them"], *([day, *row] for day, row in zip(DAYS, finals, strict=True))]
    counted = [[*line, more] for line, more in zip(lines, ["Runden", 9, 7, 8, 11, 9], strict=True)]
    assert [tuple(game.values()) for game in games(counted, zero_sum=False)] == finals
    hands = [(70, 61), (-60, 82), (120, 40), (91, -50), (150, 43)]
    asks([["Us", "Them"], *hands], "one hand", zero_sum=False, played_on=DAY)
    asks([["Us", "Them"], *running(hands)], "running", zero_sum=False, played_on=DAY)


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        (table(running(SCORES)), "running totals of “Abende”"),
        (upside_down(table(running(SCORES))), "running totals of “Abende”"),
        (table(running(SCORES)[-1:], DAYS[:1]), "the same as “Abende”"),
        (by_player(running(SCORES)[-1:], DAYS[-1:]), "the same as “Abende”"),
        (table(running(SCORES)[-1:], None), "no dates"),
        (table([(1, 0, 0, 0)] * 5), "sum to zero"),
        (table([("1,50", "-0,25", "-0,75", "-0,50")] * 5), "sum to zero"),
        ([["Wer", "Spiele", "Wer", "Stand"], *([n, 300, n, 21000] for n in NAMES)], ""),
    ],
    ids=[
        "running",
        "newest first",
        "by month",
        "standings",
        "totals",
        "wins",
        "money",
        "dashboard",
    ],
)
def test_a_stray_worksheet_is_skipped_wherever_it_stands(lines, why):
    result = read(workbook(Blatt=lines, Abende=table()))
    assert [row.scores for row in result.rows] == GAMES
    [warning] = result.warnings
    assert warning.startswith("Skipped sheet “Blatt”")
    assert why in warning


def test_a_worksheet_that_adds_up_several_others_is_skipped():
    halves = {"A": table(SCORES[:2], DAYS[:2]), "B": table(SCORES[2:], DAYS[2:])}
    assert games(workbook(Alle=table(running(SCORES)), **halves)) == GAMES
    assert games(workbook(Alle=table(), **halves)) == GAMES


def test_a_leagues_table_is_no_match():
    matches = [list("VWXY"), *([*match, *match.values()] for match in MATCHES)]
    tabelle = [["Team", "S", "N", "Punkte"], ["Owls", 2, 0, 1017], ["Jays", 0, 2, 340]]
    assert games(workbook(T=tabelle, M=matches), zero_sum=False, played_on=DAY) == MATCHES


def test_the_same_scores_on_other_days_are_other_games():
    assert len(games(workbook(A=table(SCORES[:2], DAYS[:2]), B=table(SCORES[:2], DAYS[3:])))) == 4


def test_worksheets_can_be_chosen():
    data = workbook(Abende=table(), Stand=table(running(SCORES)))
    assert games(data, sheets=["stand"], running=True) == GAMES
    with pytest.raises(Malformed, match="no sheet “Abend”; choose “Abende” or “Stand”"):
        games(data, sheets=["Abend"])

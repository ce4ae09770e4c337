"""The arithmetic in the table's words, the pencil marks and the rules page."""

import pytest

from tests.games.play import ANN, BO, CY, sheepshead
from tests.games.sheepshead.hands import TIED, alone, doubler, leaster, penalty, picked, seating


@pytest.mark.parametrize(
    ("entries", "options", "words"),
    [
        ([picked(74)], {}, "Bo and Di had 74. Bo +2, Di +1, the others −1."),
        (
            [picked(28)],
            {"preset": "bump"},
            "Bo and Di had 28: schneider ×2, bump ×2. Bo −8, Di −4, the others +4.",
        ),
        (
            [alone("all_tricks", card_points=120)],
            {},
            "Bo alone took every trick: no-tricker ×3. Bo +12, the others −3.",
        ),
        (
            [picked("no_tricks")],
            {"partner_pays_no_tricks": False},
            "Bo and Di took no trick: no-tricker ×3. Bo −9, Di 0, the others +3.",
        ),
        (
            [doubler(), picked("win", doubles=2)],
            {"players": 6},
            "Bo and Di won: crack ×4, doubler ×2. Bo +16, Di +8, the others −8.",
        ),
        (
            [alone("loss", doubles=3)],
            {"max_doubles": 1},
            "Bo alone lost: doubles capped at ×2. Bo −8, the others +2.",
        ),
        ([doubler(), leaster(CY)], {}, "Cy won the leaster: doubler ×2. Cy +8, the others −2."),
        ([doubler(), TIED], {}, "The leaster was tied. Nobody pays."),
        ([penalty(ANN, "schwanzer")], {}, "Ann lost the schwanzer. Ann −4, the others +1."),
        ([penalty(ANN, "misplay")], {}, "Ann misplayed. Ann −4, the others +1."),
    ],
)
def test_a_hand_is_explained_in_one_sentence(entries, options, words):
    assert sheepshead(*entries, **options).last.explanation == [words]


def test_the_parts_show_what_each_factor_added():
    parts = sheepshead(picked(28), preset="bump").last.parts[BO]
    assert list(parts) == [("share", -2), ("schneider ×2", -2), ("bump ×2", -4)]


@pytest.mark.parametrize(
    ("entry", "marks"),
    [
        (picked(74), ["", "P", "", "p", ""]),
        (leaster(CY), ["", "", "L", "", ""]),
        (penalty(ANN), ["✕", "", "", "", ""]),
    ],
)
def test_the_sheet_marks_who_did_what(entry, marks):
    assert sheepshead(entry).last.marks == marks


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        (picked(74, doubles=2), "Bo picked with Di and had 74, cracked ×4; Ann sat out"),
        (alone("schneider_loss"), "Bo picked alone and got schneidered; Ann sat out"),
        (doubler(6), "Doubler for 6 hands"),
        (seating(CY, ANN, BO), "Seated: Cy, Ann, Bo"),
    ],
)
def test_an_entry_reads_back_as_it_was_stored(entry, words):
    game = sheepshead(entry, players=6)
    assert game.last.entry.describe(game.sheet.names) == words


def reference(**options):
    game = sheepshead(**options)
    return game.card_game.reference(game.sheet)


def test_the_rules_page_gives_the_standard_payouts():
    assert reference(players=6)[0].rows == [
        ["All tricks", "+6", "+3", "−3", "+12"],
        ["91–120", "+4", "+2", "−2", "+8"],
        ["61–90", "+2", "+1", "−1", "+4"],
        ["31–60", "−2", "−1", "+1", "−4"],
        ["0–30", "−4", "−2", "+2", "−8"],
        ["No tricks", "−6", "−3", "+3", "−12"],
    ]


def test_the_rules_page_follows_the_rules_in_force():
    payouts = reference(preset="bump", schneider_loss_to=29, partner_pays_no_tricks=False)[0]
    assert payouts.rows[3:] == [
        ["30–60", "−4", "−2", "+2", "−8"],
        ["0–29", "−8", "−4", "+4", "−16"],
        ["No tricks", "−18", "0", "+6", "−24"],
    ]


def test_the_three_handed_rules_page_has_no_partner():
    payouts = reference(players=3)[0]
    assert (payouts.head[1:], payouts.rows[2]) == (["Picker", "Others"], ["61–90", "+2", "−1"])


def test_the_rules_page_gives_the_card_points():
    points = dict(reference()[1].rows)
    assert points == {
        "Ace": "11",
        "Ten": "10",
        "King": "4",
        "Queen": "3",
        "Jack": "2",
        "9, 8, 7": "0",
    }

"""The arithmetic in the table's words, the pencil marks and the rules page."""

import pytest

from tests.games.play import END, adjust, spades, totals
from tests.games.spades.hands import BLIND_NIL, NIL, books, hand, ours, unbid

BLIND = {"blind": [True, False]}


def test_a_hand_is_explained_side_by_side():
    game = spades(adjust(0, 0, bags=[8, 0]), hand([4, 2, 4, 3], [5, 1, 5, 2]))
    assert game.last.explanation == [
        "Ann & Cy: Bid 8, took 10: 80 + 2 bags. Tenth bag: −100. Total −18.",
        "Bo & Di: Bid 5, took 3: set, −50. Total −50.",
    ]
    assert [part.points for part in game.last.parts[0]] == [80, 2, -100]


@pytest.mark.parametrize(
    ("entry", "options", "mark", "words"),
    [
        (ours(7, 8), {}, "7/8", "Bid 7, took 8: 70 + 1 bag. Total 71."),
        (ours(7, 9), {"bag_value": -1}, "7/9", "Bid 7, took 9: 70 − 2 bags. Total 68."),
        (ours(7, 9), {"bag_value": 0}, "7/9", "70, nothing for 2 tricks over. Total 70."),
        (ours(7, 5), {"set_penalty": "short"}, "7/5", "(2 short): set, −20. Total −20."),
        (ours(4, 9), {"preset": "short"}, "4/9", "Fifth bag: −50. Total −5."),
        (ours(4, 11), {"bag_limit": 7}, "4/11", "40 + 7 bags. 7 bags: −100. Total −53."),
        (ours(10, 10), {"ten_bid_made": 200}, "10/10", "(ten for 200): 200. Total 200."),
        (ours(13, 13), {"boston_bonus": 50}, "13/13", "130. Boston: +50. Total 180."),
        (ours(6, 6, **BLIND), {"blind_side_bid_min": 6}, "6B/6", "(blind ×2): 120. Total 120."),
        (unbid(8, 5), {"preset": "books"}, "–/8", "No bids, took 8: +80. Total 80."),
        (hand([NIL, 4, 4, 5], [0, 4, 4, 5]), {}, "4+N/4", "Ann’s nil made: +100. Total 140."),
        (
            hand([BLIND_NIL, 4, 4, 5], [1, 4, 3, 5]),
            {},
            "4+BN/4",
            "Bid 4, took 3 without the nil: set, −40. Ann’s blind nil took 1: −200. "
            "1 bag from nil: +1. Total −239.",
        ),
        (
            hand([NIL, 6, NIL, 6], [1, 6, 0, 6]),
            {"double_nil": "together"},
            "N+N/1",
            "Ann’s nil took 1: −100. Cy’s nil falls with the partner’s: −100. Total −200.",
        ),
    ],
)
def test_each_house_rule_shows_in_the_explanation(entry, options, mark, words):
    line = spades(entry, **options).last
    assert line.marks[0] == mark
    assert line.explanation[0].endswith(words)


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        (
            hand([3, 0, 4, 5], [None, 0, None, None], side_tricks=[8, 5]),
            "Bids: Ann 3, Bo nil, Cy 4, Di 5. Tricks: Ann & Cy 8, Bo & Di 5, Bo 0",
        ),
        (
            books([6, 5], [7, 6], **BLIND),
            "Bids: Ann & Cy 6, Bo & Di 5, Ann & Cy blind. Tricks: Ann & Cy 7, Bo & Di 6",
        ),
        (unbid(7, 6), "Bids: none. Tricks: Ann & Cy 7, Bo & Di 6"),
        (adjust(-30, 0, bags=[0, 2], note="renege"), "Ann & Cy −30, Bo & Di +2 bags (renege)"),
        (adjust(0, 0), "No points"),
        (totals(510, -20), "Ann & Cy 510, Bo & Di −20"),
        (END, "The table ended the game"),
    ],
)
def test_an_entry_reads_back_as_it_was_entered(entry, words):
    game = spades()
    assert game.card_game.parse_entry(entry).describe(game.sheet.names) == words


def payouts(**options):
    game = spades(**options)
    return dict(game.card_game.reference(game.sheet)[0].rows)


def test_the_rules_page_gives_the_standard_payouts():
    assert payouts() == {
        "Bid 6, took 6": "+60",
        "Bid 6, took 8": "+62",
        "Bid 6, took 4": "−60",
        "Bid 10, took 10": "+100",
        "Bid 10, took 9": "−100",
        "Bid 13, took 13": "+130",
        "Bid 13, took 12": "−130",
        "Nil, made or failed": "+100 or −100",
        "Blind nil, made or failed": "+200 or −200",
        "Reaching 10 bags": "−100",
    }


def test_the_rules_page_follows_the_rules_in_force():
    rows = payouts(preset="books")
    assert (rows["Bid 6, took 8"], rows["Bid 10, took 10"]) == ("+60", "+200")
    assert (rows["Bid 6 blind, took 6"], rows["Bid 6 blind, took 5"]) == ("+120", "−60")
    assert all(label.startswith("Bid ") for label in rows)


@pytest.mark.parametrize(
    ("options", "impossible"),
    [({"blind_side_bid_min": 14}, "Bid 14"), ({"min_side_bid": 7}, "Bid 6")],
)
def test_the_rules_page_shows_no_bid_that_would_be_refused(options, impossible):
    assert not [label for label in payouts(**options) if label.startswith(impossible)]

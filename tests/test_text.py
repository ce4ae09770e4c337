"""Names and notes on the way in, and numbers and labels on the way out."""

from datetime import date

import pytest

from scorekeeper import text
from scorekeeper.errors import Malformed


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Mary \t Ann\n", "Mary Ann"),
        ("Zoe\u0308", "Zo\u00eb"),
        ("Zoe\u202a\u0308", "Zo\u00eb"),
        ("\u202eAnn\u2069", "Ann"),
        ("李明 🂡", "李明 🂡"),
        (f" {'x' * 40} ", "x" * 40),
    ],
)
def test_a_name_is_tidied_but_keeps_its_spelling(typed, kept):
    assert text.clean_name(typed) == kept


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("", "cannot be empty"),
        (" \u200b ", "cannot be empty"),
        ("x" * 41, "can have 40 characters; .* has 41"),
        ("A\x00nn", "cannot be shown"),
        ("A\ud800", "cannot be shown"),
    ],
    ids=["empty", "invisible", "long", "null", "surrogate"],
)
def test_a_name_that_cannot_be_shown_is_refused(typed, words):
    with pytest.raises(Malformed, match=words):
        text.clean_name(typed)


def test_a_note_may_be_empty_or_200_characters():
    assert (text.clean_note("  "), text.clean_note("x" * 200)) == ("", "x" * 200)
    with pytest.raises(Malformed, match="A note can have 200"):
        text.clean_note("x" * 201)


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("ann", " ANN ", True),
        ("Mary Ann", "MaryAnn", True),
        ("Strauß", "STRAUSS", True),
        ("A\u200bnn", "\uff21nn", True),
        ("Ann", "Anne", False),
        ("Zoe", "Zoë", False),
    ],
)
def test_names_match_without_regard_to_case_or_spacing(one, other, same):
    assert (text.name_key(one) == text.name_key(other)) is same


@pytest.mark.parametrize(
    ("value", "plain", "signed"), [(82, "82", "+82"), (0, "0", "0"), (-50, "−50", "−50")]
)
def test_numbers_have_a_real_minus_sign(value, plain, signed):
    assert (text.number(value), text.signed(value)) == (plain, signed)


@pytest.mark.parametrize(
    ("cents", "written"), [(0, "$0.00"), (-5, "−$0.05"), (-250, "−$2.50"), (123456, "$1,234.56")]
)
def test_money_is_written_in_whole_cents(cents, written):
    assert text.money(cents) == written


def test_only_one_of_a_thing_is_singular():
    assert [text.count(n, "bag") for n in (0, 1, 2000)] == ["0 bags", "1 bag", "2,000 bags"]


def test_a_list_is_joined_as_in_speech():
    names = ["Ann", "Bo", "Cy"]
    assert [text.listed(names[:n]) for n in range(4)] == ["", "Ann", "Ann and Bo", "Ann, Bo and Cy"]
    assert text.listed(iter(names), "or") == "Ann, Bo or Cy"


def test_a_day_is_written_out():
    assert text.day(date(2024, 3, 5)) == "5 March 2024"

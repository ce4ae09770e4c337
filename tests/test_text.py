"""Names and notes on the way in, and numbers and labels on the way out."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper import text
from scorekeeper.errors import Malformed

LONGEST_LABEL = text.SHORT_NAME + len(" 24")
# So few letters that most names start alike, and that a name can look like another's label.
twins = st.text("Aab 12…", min_size=1, max_size=text.MAX_NAME).filter(str.strip)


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
    ("names", "labels"),
    [
        (["Ann", "Mary Ann", "Bo Svensson-Lund"], ["Ann", "Mary Ann", "Bo"]),
        (["Christopher", "Christina", "Christine"], ["Christop…", "Christina", "Christine"]),
        (["Christopher Smith", "Christopher Jones"], ["Chri…Smit", "Chri…Jone"]),
        (["Christopher", "Christopherson"], ["Chri…pher", "Chri…rson"]),
        (["Mary Johnson", "Mary Johnston"], ["Mary…nson", "Mary…ston"]),
        (["Ann", "Ann Lindqvist"], ["Ann", "Ann…Lind"]),
        (["Ann", "ann lindqvist"], ["Ann", "ann…lind"]),
        ([f"Max{'m' * 34}ian", f"Max{'m' * 34}ien"], ["Maxm…mian", "Maxm…mien"]),
        (["Ann", "Ann"], ["Ann 1", "Ann 2"]),
    ],
)
def test_short_names_keep_what_tells_people_apart(names, labels):
    assert text.short_names(names) == labels


def test_a_numbered_label_does_not_take_somebodys_name():
    assert len(set(text.short_names(["Ann", "Ann", "Ann 1"]))) == 3


@given(st.lists(twins.map(text.clean_name), max_size=24))
def test_short_names_are_short_distinct_and_start_as_the_name_does(names):
    labels = text.short_names(names)
    assert len({label.casefold() for label in labels}) == len(names)
    for name, label in zip(names, labels, strict=True):
        assert len(label) <= LONGEST_LABEL
        assert label.startswith(name.split()[0][:4])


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

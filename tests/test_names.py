"""Shortening names as people do."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper import text
from scorekeeper.names import joined_forms, name_forms

# So few letters that most names start alike, and that a name can look like another's label.
similar = st.text("Aab 12.", min_size=1, max_size=text.MAX_NAME).filter(str.strip)
tables = st.lists(similar.map(text.clean_name), max_size=24)


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (["Ann", "Mary Ann", "Bo Svensson-Lund"], ["Ann", "Mary Ann", "Bo S."]),
        (["Bob Krueger", "Bob Schmidt", "Marcus Washington"], ["Bob K.", "Bob S.", "Marcus W."]),
        (["Christopher", "Christina"], ["Christopher", "Christina"]),
        (["Christopher Smith", "Christopher Jones"], ["Smith", "Jones"]),
        (["Christopher Lee", "Grandma Rosemary"], ["Christopher", "Rosemary"]),
        (["Uncle Raymond", "Uncle Marcus"], ["Raymond", "Marcus"]),
        (["Mary Johnson", "Mary Johnston"], ["Johnson", "Johnston"]),
        (["Bob Krueger Jr.", "Bob Krueger Sr."], ["Bob K. Jr.", "Bob K. Sr."]),
        (["Ann", "ann lindqvist"], ["Ann", "ann l."]),
        (["Ann", "Ann"], ["Ann 1", "Ann 2"]),
    ],
)
def test_short_names_keep_what_tells_people_apart(names, labels):
    assert text.short_names(names) == labels


def test_a_numbered_label_does_not_take_somebodys_name():
    assert len(set(text.short_names(["Ann", "Ann", "Ann 1"]))) == 3


def test_forms_run_from_the_whole_name_to_its_initials():
    assert name_forms(["Marcus Washington", "Uncle Ray", "Grandma"]) == [
        ["Marcus Washington", "Marcus W.", "Marcus", "MW"],
        ["Uncle Ray", "Ray", "UR"],
        ["Grandma", "G"],
    ]


def test_a_nickname_comes_first_unless_it_is_somebody_elses():
    forms = name_forms(["Rosemary Krueger", "Al", "Bo Lund"], ["Nana", None, "al"])
    assert [each[0] for each in forms] == ["Nana", "Al", "Bo Lund"]


def test_a_side_shortens_one_name_at_a_time():
    forms = joined_forms(name_forms(["Marcus Washington", "Uncle Ray"], initials=False))
    assert forms == [
        "Marcus Washington & Uncle Ray",
        "Marcus W. & Uncle Ray",
        "Marcus & Uncle Ray",
        "Marcus & Ray",
    ]


@given(tables)
def test_short_names_are_distinct_and_cut_no_word(names):
    labels = text.short_names(names)
    assert len({label.casefold() for label in labels}) == len(names)
    for seat, (name, label) in enumerate(zip(names, labels, strict=True), 1):
        initials = {f"{letter}." for letter in name}
        assert set(label.split()) <= {*name.split(), *initials, str(seat)}


@given(tables.map(lambda names: list({name.casefold(): name for name in names}.values())))
def test_no_form_could_mean_two_people(names):
    forms = [form.casefold() for each in name_forms(names) for form in each]
    assert len(set(forms)) == len(forms)

import io

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from pypdf import PdfReader

from scorekeeper.files.sheets import blank_pdf, sheet_pdf
from scorekeeper.files.sheets.pdf import fonts
from scorekeeper.files.sheets.pdf.scripts import as_drawn
from scorekeeper.games import GAMES


@pytest.fixture(autouse=True)
def system_fonts(tmp_path, monkeypatch):
    """A computer with no fonts but those that a test puts here."""
    monkeypatch.setattr(fonts, "folders", lambda: [tmp_path])
    return tmp_path


def pages_of(data):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(data)).pages]


def size_of(data):
    box = PdfReader(io.BytesIO(data)).pages[0].mediabox
    return round(box.width), round(box.height)


def install(path, character, embeddable=True):
    builder, glyphs = FontBuilder(1000), [".notdef", "letter"]
    builder.setupGlyphOrder(glyphs)
    builder.setupCharacterMap({ord(character): "letter"})
    builder.setupGlyf({glyph: TTGlyphPen(None).glyph() for glyph in glyphs})
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 0)))
    builder.setupHorizontalHeader()
    builder.setupNameTable({"familyName": "Test", "styleName": "Regular"})
    builder.setupPost()
    if embeddable:
        builder.setupOS2()
    builder.save(path)


def test_a_sheet_holds_the_whole_game(spades):
    (page,) = pages_of(sheet_pdf(spades))
    for words in (
        "Thursday Club Spades 25 December 2026",
        "Ann & Zoë win Reached the target · 2 hands The rematch",
        "Ann & Zoë 4 bags 134",
        "To 100",
        "Bids: Ann 3, Bo 3, Zoë 3, Di 3. Tricks: Ann & Zoë 9, Bo & Di 4",
        "Not counted: Bids: Ann 2",
        "Total 134 −10",
    ):
        assert words in page
    assert {"+71", "+50", "+63", "−60", "7/8", "6/4"} <= set(page.split())


def test_sitting_out_and_payments_are_shown(sheepshead):
    (page,) = pages_of(sheet_pdf(sheepshead))
    assert "Ann sat out out 0" in page
    assert "Di pays Cy $0.25" in page


@pytest.mark.parametrize(("size", "points"), [("letter", (612, 792)), ("a4", (595, 842))])
def test_either_paper_can_be_chosen(spades, size, points):
    assert size_of(sheet_pdf(spades, size)) == points
    assert size_of(blank_pdf(spades.card_game, size)) == points


def test_every_page_repeats_the_headings_and_has_a_number(play):
    hands = [{"kind": "leaster", "winner": n % 3} for n in range(70)]
    pages = pages_of(sheet_pdf(play("sheepshead", ["Ann", "Bo", "Cy"], hands)))
    assert len(pages) == 3
    for number, page in enumerate(pages, 1):
        assert "Hand What was entered Ann" in page
        assert page.endswith(f"Page {number} of 3")
    assert sum(page.count("won the leaster") for page in pages) == 70


def test_the_largest_table_turns_the_page_sideways_and_loses_nobody(play):
    names = [f"Guest{seat:02} {'w' * 32}" for seat in range(24)]
    points = [100 + seat for seat in range(24)]
    data = sheet_pdf(play("sheepshead", names, [{"kind": "totals", "points": points}]))
    text = " ".join(pages_of(data))
    assert size_of(data) == (792, 612)
    assert all(name in text for name in names)
    assert all(f"+{total} {total}" in text for total in points)


def test_a_game_without_hands_says_so(play):
    (page,) = pages_of(sheet_pdf(play("spades", ["Ann", "Bo"])))
    assert "In progress" in page
    assert "No hands have been played yet." in page


def test_the_packaged_font_prints_european_names_and_the_apps_own_signs(play):
    names = ["Łucja Nguyễn", "Δημήτρης", "Борис", "=1+1"]
    (page,) = pages_of(sheet_pdf(play("sheepshead", names, note="− × · ✕ ’ “ ” ¢ …")))
    assert all(name in page for name in names)
    assert "− × · × ’ “ ” ¢ …" in page


def test_a_character_that_no_font_has_is_visibly_replaced(play):
    assert "Li \ufffd\ufffd" in pages_of(sheet_pdf(play("spades", ["Li 李😀", "Bo"])))[0]


def test_another_script_is_printed_in_a_system_font(play, system_fonts):
    (system_fonts / "damaged.ttf").write_bytes(b"not a font")
    install(system_fonts / "han.ttf", "李")
    assert "李" in pages_of(sheet_pdf(play("spades", ["Li 李", "Bo"])))[0]


def test_a_system_font_that_cannot_be_embedded_does_not_break_the_export(play, system_fonts):
    install(system_fonts / "han.ttf", "李", embeddable=False)
    assert "Li \ufffd" in pages_of(sheet_pdf(play("spades", ["Li 李", "Bo"])))[0]


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [
        ("Bo & \u05d3\u05df \u05d1\u05e8 12", "Bo & \u05e8\u05d1 \u05df\u05d3 12"),
        ("\u0639\u0644\u064a", "\ufef2\ufee0\ufecb"),
        ("\u0930\u0935\u093f", "\u0930\u093f\u0935"),
    ],
    ids=["Hebrew", "Arabic", "Devanagari"],
)
def test_letters_are_drawn_in_the_order_and_forms_of_their_script(typed, drawn):
    assert as_drawn(typed) == drawn


def test_a_blank_sheet_for_a_game_with_bags_has_boxes_for_them():
    (page,) = pages_of(blank_pdf(GAMES["spades"], "letter"))
    assert page.count("Bid Bid Took Points Bags Total") == 2
    assert "Reaching 10 bags −100" in page


def test_any_other_blank_sheet_has_room_for_seven_and_the_payouts():
    (page,) = pages_of(blank_pdf(GAMES["sheepshead"], "a4"))
    assert page.count("Points Total") == 7
    assert "61–90 +2 +1 −1 +4" in page

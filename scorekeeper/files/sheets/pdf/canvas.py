"""Pages, rules and lines of type. It measures text itself: fpdf's cells are too slow for this."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Literal, NamedTuple, cast

from font_roboto import font_files
from fpdf import FPDF
from fpdf.fonts import TTFFont

from scorekeeper.files.sheets.paper import PageSize
from scorekeeper.files.sheets.pdf import fonts
from scorekeeper.files.sheets.pdf.scripts import as_drawn

Color = tuple[int, int, int]

INK = (43, 36, 32)
FAINT = (112, 100, 90)
ACCENT = (156, 59, 31)
RULE = (205, 195, 183)
TINT = (249, 244, 237)

PAGES: dict[PageSize, tuple[float, float]] = {"letter": (215.9, 279.4), "a4": (210, 297)}
MARGIN = 16
POINT = 25.4 / 72
REPLACEMENT = "\ufffd"


class Type(NamedTuple):
    size: float
    color: Color = INK
    bold: bool = False

    @property
    def leading(self) -> float:
        return self.size * POINT * 1.3


SMALL = Type(7.5, FAINT)
LABEL = Type(8, ACCENT, bold=True)
BODY = Type(10)
STRONG = Type(10, bold=True)
TITLE = Type(28, bold=True)


class _Run(NamedTuple):
    font: str
    text: str
    ems: float


class Canvas:
    """`y` is how far down the page has been filled. Text is placed by its baseline."""

    def __init__(self, size: PageSize, title: str, system_fonts: bool) -> None:
        self.title = title
        self.size = size
        self.system_fonts = system_fonts
        self.pdf = FPDF(format=PAGES[size])
        self.pdf.set_title(title)
        self.pdf.set_creator("Scorekeeper")
        self.pdf.add_font("regular", fname=font_files["Roboto"])
        self.pdf.add_font("bold", fname=font_files["RobotoBold"])
        self.borrowed: dict[Path, str] = {}
        self.runs: dict[tuple[str, bool], list[_Run]] = {}
        self.landscape = False
        self.left: float = MARGIN
        self.y: float = MARGIN

    @property
    def right(self) -> float:
        return PAGES[self.size][self.landscape] - MARGIN

    @property
    def bottom(self) -> float:
        return PAGES[self.size][not self.landscape] - MARGIN - 3

    @property
    def width(self) -> float:
        return self.right - self.left

    def new_page(self) -> None:
        self.pdf.add_page(orientation="L" if self.landscape else "P")
        self.y = MARGIN

    def make_room(self, height: float) -> bool:
        """Turns the page if it must, and says whether it did."""
        if full := self.y + height > self.bottom:
            self.new_page()
        return full

    def rule(
        self, left: float, right: float, y: float, color: Color = RULE, pen: float = 0.15
    ) -> None:
        self.pdf.set_draw_color(*color)
        self.pdf.set_line_width(pen)
        self.pdf.line(left, y, right, y)

    def upright(self, x: float, height: float, color: Color = RULE, pen: float = 0.15) -> None:
        self.pdf.set_draw_color(*color)
        self.pdf.set_line_width(pen)
        self.pdf.line(x, self.y, x, self.y + height)

    def shade(self, x: float, width: float, height: float) -> None:
        self.pdf.set_fill_color(*TINT)
        # Clear of the rule above, which is already drawn.
        self.pdf.rect(x, self.y + 0.3, width, height - 0.3, style="F")

    def write(
        self,
        x: float,
        y: float,
        text: str,
        style: Type,
        align: Literal["left", "center", "right"] = "left",
    ) -> None:
        x -= self.measure(text, style) * {"left": 0, "center": 0.5, "right": 1}[align]
        self.pdf.set_text_color(*style.color)
        for run in self._runs(text, style.bold):
            self.pdf.set_font(run.font, size=style.size)
            self.pdf.text(x, y, run.text)
            x += run.ems * style.size * POINT

    def paragraph(self, text: str, style: Type) -> None:
        for line in self.wrap(text, style, self.width):
            self.make_room(style.leading)
            self.y += style.leading
            self.write(self.left, self.y - style.leading / 4, line, style)

    def measure(self, text: str, style: Type) -> float:
        return sum(run.ems for run in self._runs(text, style.bold)) * style.size * POINT

    def wrap(self, text: str, style: Type, width: float) -> list[str]:
        lines: list[str] = []
        space, used = self.measure(" ", style), width
        for word in text.split():
            for n, piece in enumerate(self._pieces(word, style, width)):
                length = self.measure(piece, style)
                if not n and used + space + length <= width:
                    lines[-1] += f" {piece}"
                    used += space + length
                else:
                    lines.append(piece)
                    used = length
        return lines

    def _pieces(self, word: str, style: Type, width: float) -> Sequence[str]:
        """A word too long for a line breaks after its hyphens, or failing that anywhere."""
        if self.measure(word, style) <= width:
            return [word]
        parts: Sequence[str] = re.split("(?<=-)", word)
        if any(self.measure(part, style) > width for part in parts):
            parts = word
        pieces = [parts[0]]
        for part in parts[1:]:
            if self.measure(pieces[-1] + part, style) > width:
                pieces.append("")
            pieces[-1] += part
        return pieces

    def _runs(self, text: str, bold: bool) -> list[_Run]:
        if (text, bold) not in self.runs:
            glyphs = [self._glyph(c, "bold" if bold else "regular") for c in as_drawn(text)]
            self.runs[text, bold] = [
                self._run(font, "".join(character for _, character in run))
                for font, run in groupby(glyphs, key=lambda glyph: glyph[0])
            ]
        return self.runs[text, bold]

    def _run(self, font: str, text: str) -> _Run:
        widths = self._face(font).cw
        return _Run(font, text, sum(widths[ord(character)] for character in text) / 1000)

    def _glyph(self, character: str, packaged: str) -> tuple[str, str]:
        """The font to draw a character in, and the character or its replacement."""
        for font in (packaged, *self.borrowed.values()):
            if ord(character) in self._face(font).cmap:
                return font, character
        for file in self._installed:
            if fonts.has(file, character):
                self.borrowed[file] = font = f"system{len(self.pdf.fonts)}"
                self.pdf.add_font(font, fname=file)
                return font, character
        return packaged, REPLACEMENT

    def _face(self, font: str) -> TTFFont:
        return cast(TTFFont, self.pdf.fonts[font])

    @cached_property
    def _installed(self) -> list[Path]:
        return fonts.installed() if self.system_fonts else []

    def number_pages(self) -> None:
        pages, y = self.pdf.pages_count, self.bottom + 8
        for page in range(1, pages + 1):
            self.pdf.page = page
            # fpdf names a font only when it changes, and does not notice the turn of the page.
            self.pdf.set_font("regular", size=1)
            self.write(self.left, y, self.title, SMALL)
            self.write(self.right, y, f"Page {page} of {pages}", SMALL, "right")


def publish(size: PageSize, title: str, draw: Callable[[Canvas], None]) -> bytes:
    canvas = Canvas(size, title, system_fonts=True)
    try:
        draw(canvas)
        return bytes(canvas.pdf.output())
    except Exception:
        if not canvas.borrowed:
            raise
    # A system font may be one that fpdf cannot embed; replaced characters beat no sheet at all.
    canvas = Canvas(size, title, system_fonts=False)
    draw(canvas)
    return bytes(canvas.pdf.output())

"""The table of every entry. Sides that do not fit across the page go in further tables."""

import re
from collections.abc import Iterable, Sequence
from math import ceil

from scorekeeper.files.sheets.paper import SITTING_OUT, entered
from scorekeeper.files.sheets.pdf.canvas import (
    ACCENT,
    FAINT,
    INK,
    LABEL,
    SMALL,
    STRONG,
    Canvas,
    Type,
)
from scorekeeper.games.entries import Names
from scorekeeper.games.sheet import Line, Sheet, Side
from scorekeeper.text import number, signed

NAME = Type(9.5, bold=True)
WORDS = Type(8)
MARK = Type(7.5, ACCENT, bold=True)
POINTS = Type(9)
CAPTION = Type(6, FAINT)

HAND_WIDTH = 10
LEAST_FOR_WORDS = 44
PAD = 1.6
ROW = 7.2

_BETWEEN_CLAUSES = re.compile(r"(?<=[.;]) ")


class Hands:
    def __init__(self, canvas: Canvas, sheet: Sheet) -> None:
        self.canvas = canvas
        self.sheet = sheet
        lines = sheet.lines
        totals = {total for line in lines for total in line.totals}
        points = {points for line in lines for points in line.points}
        self.for_totals = self._widest(["−00", *map(number, totals)], STRONG) + 2 * PAD
        self.for_points = self._widest(["+00", *map(signed, points)], POINTS) + PAD
        self.for_marks = self._widest({mark for line in lines for mark in line.marks}, MARK) + PAD
        self.least = max(self.for_totals + self.for_points + self.for_marks, 21)

    def _widest(self, texts: Iterable[str], style: Type) -> float:
        return max((self.canvas.measure(text, style) for text in texts), default=0)

    @property
    def _room(self) -> float:
        return self.canvas.width - HAND_WIDTH - LEAST_FOR_WORDS

    def fit_across(self) -> bool:
        return len(self.sheet.columns) * self.least <= self._room

    def draw(self) -> None:
        if not self.sheet.lines:
            self.canvas.y += 8
            self.canvas.paragraph("No hands have been played yet.", Type(10, FAINT))
            return
        sides = self.sheet.columns
        tables = ceil(len(sides) / (self._room // self.least))
        each = ceil(len(sides) / tables)
        width = min(self._room / each, self.least * 1.5)
        names = self._names(width)
        for start in range(0, len(sides), each):
            table = _Table(self, sides[start : start + each], width, names)
            table.draw(in_words=start == 0)

    def _names(self, width: float) -> Names:
        """In full, unless a heading would take more than two lines or break a word."""
        names, room = self.sheet.names, width - 2 * PAD
        if all(
            len(self.canvas.wrap(name, NAME, room)) <= 2
            and self._widest(name.split(), NAME) <= room
            for name in names.sides
        ):
            return names
        return self.sheet.labels


class _Table:
    def __init__(self, hands: Hands, sides: Sequence[Side], width: float, names: Names) -> None:
        self.canvas = canvas = hands.canvas
        self.sheet = hands.sheet
        self.width = width
        self.names = names
        self.scores_at = canvas.right - width * len(sides)
        self.columns = [(self.scores_at + width * n, side) for n, side in enumerate(sides)]
        spare = (width - hands.least) / 3
        self.for_totals = hands.for_totals + spare
        self.after_mark = 1 + spare / 2

    def draw(self, in_words: bool) -> None:
        """Only the first table says what was entered; the others just name each entry."""
        canvas = self.canvas
        canvas.y += 7
        room = self.scores_at - canvas.left - HAND_WIDTH - 2
        for n, line in enumerate(self.sheet.lines):
            words = self._wrap(self._words(line, in_words), room)
            height = ROW + (len(words) - 1) * WORDS.leading
            headings = 0 if n else 18
            totals = ROW + 2 if line is self.sheet.lines[-1] else 0
            if canvas.make_room(headings + height + totals) or not n:
                self._headings("What was entered" if in_words else "Entry")
            self._row(line, words, height)
        self._totals()

    def _words(self, line: Line, in_words: bool) -> str:
        if in_words:
            words = entered(line, self.names)
            plain = line.hand or not any(line.points)
            return words if plain else f"{line.entry.title}: {words}"
        return line.entry.title if line.counted else "Not counted"

    def _wrap(self, words: str, room: float) -> list[str]:
        """A clause to a line, where that takes no more lines."""
        clauses = _BETWEEN_CLAUSES.split(words)
        by_clause = [line for clause in clauses for line in self.canvas.wrap(clause, WORDS, room)]
        return min(by_clause, self.canvas.wrap(words, WORDS, room), key=len)

    def _headings(self, of_words: str) -> None:
        canvas, room = self.canvas, self.width - 2 * PAD
        names = [canvas.wrap(self.names.sides[s.position], NAME, room) for _, s in self.columns]
        canvas.y += max(map(len, names)) * NAME.leading + 5
        y = canvas.y - 1.8
        canvas.write(canvas.left, y, "Hand", LABEL)
        canvas.write(canvas.left + HAND_WIDTH, y, of_words, LABEL)
        for (left, _), name in zip(self.columns, names, strict=True):
            right = left + self.width - PAD
            for n, line in enumerate(reversed(name)):
                canvas.write(right, y - 3.6 - n * NAME.leading, line, NAME, "right")
            canvas.write(right - self.for_totals, y, "points", CAPTION, "right")
            canvas.write(right, y, "total", CAPTION, "right")
        canvas.rule(canvas.left, canvas.right, canvas.y, INK, 0.4)

    def _row(self, line: Line, words: Sequence[str], height: float) -> None:
        canvas, y = self.canvas, self.canvas.y + 4.7
        canvas.write(
            canvas.left + 6, y, str(line.hand or ""), POINTS._replace(color=FAINT), "right"
        )
        style = WORDS if line.counted else WORDS._replace(color=FAINT)
        for n, text in enumerate(words):
            canvas.write(canvas.left + HAND_WIDTH, y + n * WORDS.leading, text, style)
        for left, side in self.columns:
            canvas.shade(left + self.width - self.for_totals, self.for_totals, height)
            if line.counted and (line.hand or any(line.points)):
                self._score(line, side.position, left, y)
        canvas.rule(canvas.left, canvas.right, canvas.y + height)
        canvas.y += height

    def _score(self, line: Line, side: int, left: float, y: float) -> None:
        canvas, right = self.canvas, left + self.width - PAD
        if side in line.out:
            canvas.write(right - self.for_totals, y, SITTING_OUT, SMALL, "right")
        else:
            points = signed(line.points[side])
            start = right - self.for_totals - canvas.measure(points, POINTS)
            if line.marks:
                canvas.write(start - self.after_mark, y, line.marks[side], MARK, "right")
            canvas.write(start, y, points, POINTS)
        canvas.write(right, y, number(line.totals[side]), STRONG, "right")

    def _totals(self) -> None:
        canvas, y = self.canvas, self.canvas.y + 6
        canvas.rule(canvas.left, canvas.right, canvas.y, INK, 0.4)
        canvas.write(canvas.left + HAND_WIDTH, y, "Total", STRONG)
        for left, side in self.columns:
            style = Type(12, ACCENT if side.position in self.sheet.winners else INK, bold=True)
            canvas.write(left + self.width - PAD, y, number(side.total), style, "right")
        canvas.y += ROW + 2

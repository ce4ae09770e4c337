"""A sheet to fill in with a pencil, with the standard payouts at its foot."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from scorekeeper.files.sheets.paper import PageSize
from scorekeeper.files.sheets.pdf.canvas import (
    ACCENT,
    FAINT,
    INK,
    LABEL,
    RULE,
    SMALL,
    STRONG,
    TITLE,
    Canvas,
    Type,
    publish,
)
from scorekeeper.games.card_game import CardGame, Reference
from scorekeeper.games.sheet import Setup, Sheet

PLAYERS = 7
ROW = 9.5
HAND_WIDTH = 10
DEALER_WIDTH = 14
CRIB = Type(7.5)
CRIB_ROWS = 6
CRIB_GUTTER = 9


class Boxes(NamedTuple):
    """What is written for each side in each hand. The last box is its running total."""

    sides: int
    who: str
    headings: Sequence[str]
    shares: Sequence[float]


def render(card_game: CardGame, size: PageSize) -> bytes:
    return publish(size, f"{card_game.title} score sheet", partial(_draw, card_game))


def _draw(card_game: CardGame, canvas: Canvas) -> None:
    players = [str(seat) for seat in range(card_game.usual_table)]
    sheet = card_game.score(Setup(players, card_game.rules(), len(players)), [])
    references = card_game.reference(sheet)
    notes = [f"Standard rules: {' · '.join(sheet.rules.summary())}."]
    notes += [reference.note for reference in references if reference.note]
    lines = sum(len(canvas.wrap(note, SMALL, canvas.width)) for note in notes)
    crib = (CRIB_ROWS + 2) * CRIB.leading + lines * SMALL.leading + 7
    canvas.new_page()
    _masthead(canvas, card_game.title)
    _grid(canvas, _boxes(sheet), bottom=canvas.bottom - crib)
    canvas.y += 8
    _crib(canvas, references)
    for note in notes:
        for line in canvas.wrap(note, SMALL, canvas.width):
            canvas.y += SMALL.leading
            canvas.write(canvas.left, canvas.y, line, SMALL)


def _boxes(sheet: Sheet) -> Boxes:
    side = sheet.sides[0]
    if side.bags is None:
        return Boxes(max(PLAYERS, len(sheet.sides)), "Name", ["Points", "Total"], [1, 1.15])
    bids = len(side.players)
    headings = [*["Bid"] * bids, "Took", "Points", "Bags", "Total"]
    return Boxes(len(sheet.sides), "Names", headings, [*[1] * bids, 1, 1.5, 1, 1.8])


def _masthead(canvas: Canvas, title: str) -> None:
    canvas.y += 8
    canvas.write(canvas.left, canvas.y, title, TITLE)
    for label, left, right in (("Date", 116, 72), ("House rules", 68, 0)):
        canvas.write(canvas.right - left, canvas.y, label, SMALL)
        start = canvas.right - left + canvas.measure(label, SMALL) + 1.5
        canvas.rule(start, canvas.right - right, canvas.y + 0.5, FAINT)
    canvas.y += 5
    canvas.rule(canvas.left, canvas.right, canvas.y, ACCENT, 0.7)


def _grid(canvas: Canvas, boxes: Boxes, bottom: float) -> None:
    first = canvas.left + HAND_WIDTH + DEALER_WIDTH
    width = (canvas.right - first) / boxes.sides
    edges = [width * share / sum(boxes.shares) for share in accumulate(boxes.shares, initial=0)]
    sides = [first + width * side for side in range(boxes.sides)]
    canvas.y += 3
    _headings(canvas, boxes, sides, edges)
    top, height = canvas.y, bottom - canvas.y
    for left in sides:
        canvas.shade(left + edges[-2], width - edges[-2], height)
    canvas.upright(canvas.left + HAND_WIDTH, height)
    for left in sides:
        canvas.upright(left, height, FAINT, 0.3)
        for edge in edges[1:-1]:
            canvas.upright(left + edge, height)
    canvas.upright(canvas.right, height, FAINT, 0.3)
    rows = round(height / ROW)
    for row in range(rows + 1):
        y = top + height * row / rows
        heavy = row in (0, rows - 1, rows)
        canvas.rule(canvas.left, canvas.right, y, INK if heavy else RULE, 0.4 if heavy else 0.2)
        if 0 < row < rows:
            canvas.write(canvas.left + HAND_WIDTH / 2, y - 3.6, str(row), Type(9, FAINT), "center")
    canvas.write(canvas.left, bottom - 3.5, "Final", STRONG)
    canvas.y = bottom


def _headings(canvas: Canvas, boxes: Boxes, sides: Sequence[float], edges: Sequence[float]) -> None:
    height = 18
    y = canvas.y + height - 1.8
    canvas.write(canvas.left + HAND_WIDTH / 2, y, "Hand", LABEL, "center")
    canvas.write(canvas.left + HAND_WIDTH + DEALER_WIDTH / 2, y, "Dealer", LABEL, "center")
    for left in sides:
        canvas.upright(left, height, FAINT, 0.3)
        canvas.write(left + 1.5, canvas.y + 2.5, boxes.who, Type(6.5, FAINT))
        for heading, start, end in zip(boxes.headings, edges, edges[1:], strict=False):
            canvas.write(left + (start + end) / 2, y, heading, LABEL._replace(size=7.5), "center")
    canvas.upright(canvas.right, height, FAINT, 0.3)
    canvas.rule(sides[0], canvas.right, y - 3.8)
    canvas.y += height


def _crib(canvas: Canvas, references: Sequence[Reference]) -> None:
    """The tables side by side, a long one in several parts, for as long as there is room."""
    left = canvas.left
    for reference in references:
        for start in range(0, len(reference.rows), CRIB_ROWS):
            rows = [reference.head, *reference.rows[start : start + CRIB_ROWS]]
            columns = list(zip(*rows, strict=True))
            widths = [max(canvas.measure(cell, CRIB) for cell in cells) + 3 for cells in columns]
            if left + sum(widths) > canvas.right:
                continue
            canvas.write(left, canvas.y, "" if start else reference.title, LABEL)
            for n, row in enumerate(rows):
                y, style = canvas.y + 1 + (n + 1) * CRIB.leading, CRIB if n else SMALL
                canvas.write(left, y, row[0], style)
                for cell, right in zip(row[1:], list(accumulate(widths))[1:], strict=True):
                    canvas.write(left + right, y, cell, style, "right")
            left += sum(widths) + CRIB_GUTTER
    canvas.y += (CRIB_ROWS + 1) * CRIB.leading + 3.5

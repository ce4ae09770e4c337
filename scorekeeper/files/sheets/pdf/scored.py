"""A played game: its result on top, to be read from across a room, and then every hand."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from scorekeeper.files.sheets.paper import PageSize, Paper, debts, holdings, progress, ranked
from scorekeeper.files.sheets.pdf.canvas import (
    ACCENT,
    BODY,
    FAINT,
    INK,
    LABEL,
    SMALL,
    TITLE,
    Canvas,
    Type,
    publish,
)
from scorekeeper.files.sheets.pdf.hands import Hands
from scorekeeper.games.sheet import Sheet
from scorekeeper.text import day, money, number

VERDICT = Type(17, ACCENT, bold=True)
ASIDE = Type(9, FAINT)
GUTTER = 10


class Item(NamedTuple):
    place: str
    name: str
    aside: str
    figure: str
    won: bool = False


def render(paper: Paper, size: PageSize) -> bytes:
    title = f"{paper.card_game.title} · {day(paper.played_on)}"
    return publish(size, title, partial(_draw, paper))


def _draw(paper: Paper, canvas: Canvas) -> None:
    sheet = paper.sheet
    hands = Hands(canvas, sheet)
    canvas.landscape = not hands.fit_across()
    canvas.new_page()
    _masthead(canvas, paper)
    canvas.paragraph(sheet.verdict, VERDICT)
    canvas.paragraph(" · ".join(progress(sheet)), ASIDE)
    if paper.note:
        canvas.y += 2
        canvas.paragraph(paper.note, BODY)
    _list(canvas, "FINAL TOTALS" if sheet.result else "TOTALS SO FAR", _standings(sheet), 12)
    payments = [Item("", who, "", money(cents)) for who, cents in debts(sheet)]
    _list(canvas, "SETTLING UP", payments, 9.5)
    _label(canvas, "RULES")
    canvas.paragraph(" · ".join(sheet.rules.summary()), ASIDE._replace(color=INK))
    hands.draw()
    canvas.number_pages()


def _masthead(canvas: Canvas, paper: Paper) -> None:
    canvas.paragraph(paper.book_name, Type(10, FAINT))
    canvas.y += 10
    canvas.write(canvas.left, canvas.y, paper.card_game.title, TITLE)
    canvas.write(canvas.right, canvas.y, day(paper.played_on), Type(12), "right")
    canvas.y += 4.5
    canvas.rule(canvas.left, canvas.right, canvas.y, ACCENT, 0.7)
    canvas.y += 5


def _standings(sheet: Sheet) -> list[Item]:
    winners = sheet.winners
    return [
        Item(str(place), side.name, holdings(side), number(side.total), side.position in winners)
        for place, side in ranked(sheet)
    ]


def _label(canvas: Canvas, label: str) -> None:
    canvas.y += 5
    canvas.make_room(20)
    canvas.paragraph(label, LABEL)
    canvas.y += 0.5


def _list(canvas: Canvas, label: str, items: Sequence[Item], size: float) -> None:
    """Names and figures, read down each column in turn."""
    if not items:
        return
    style = Type(size if len(items) <= 12 else 9)
    bold = style._replace(bold=True)
    indent = 6 if items[0].place else 0
    figures = max(canvas.measure(item.figure, bold) for item in items) + 4
    besides = indent + figures + max(canvas.measure(item.aside, ASIDE) for item in items) + 2
    wanted = besides + max(canvas.measure(item.name, bold) for item in items) + GUTTER
    columns = min(max(int((canvas.width + GUTTER) // wanted), 1), 3 if canvas.landscape else 2)
    width = (canvas.width - GUTTER * (columns - 1)) / columns
    rows = ceil(len(items) / columns)
    _label(canvas, label)
    for row in range(rows):
        across = items[row::rows]
        names = [canvas.wrap(item.name, bold, width - besides) for item in across]
        height = max(map(len, names)) * style.leading + 2.4
        canvas.make_room(height)
        y = canvas.y + 1.2 + style.leading * 0.77
        for column, (item, name) in enumerate(zip(across, names, strict=True)):
            left = canvas.left + column * (width + GUTTER)
            canvas.write(left, y, item.place, SMALL._replace(size=9))
            for n, line in enumerate(name):
                canvas.write(
                    left + indent, y + n * style.leading, line, bold if item.won else style
                )
            canvas.write(left + width - figures, y, item.aside, ASIDE, "right")
            figure = bold._replace(color=ACCENT if item.won else INK)
            canvas.write(left + width, y, item.figure, figure, "right")
            canvas.rule(left, left + width, canvas.y + height)
        canvas.y += height

"""A game on its way out, and the wording that every format shares."""

from datetime import date
from typing import Literal, NamedTuple

from scorekeeper.games.card_game import CardGame
from scorekeeper.games.entries import Names
from scorekeeper.games.sheet import Line, Sheet, Side
from scorekeeper.text import count, money

PageSize = Literal["letter", "a4"]

SITTING_OUT = "out"


class Paper(NamedTuple):
    card_game: CardGame
    sheet: Sheet
    played_on: date
    note: str
    book_name: str


def file_stem(paper: Paper) -> str:
    return f"{paper.card_game.key}-{paper.played_on.isoformat()}"


def ranked(sheet: Sheet) -> list[tuple[int, Side]]:
    """Each side with its place. Winners lead, since a game can be won on fewer points."""

    def standing(side: Side) -> tuple[bool, int]:
        return side.position not in sheet.winners, -side.total

    sides = sorted(sheet.columns, key=standing)
    standings = [standing(side) for side in sides]
    return [(standings.index(standing(side)) + 1, side) for side in sides]


def progress(sheet: Sheet) -> list[str]:
    """How the game ended, if it has, and how long it took."""
    hands = sheet.hands
    return [words for words in (sheet.ending, count(hands, "hand") if hands else "") if words]


def holdings(side: Side) -> str:
    """What a side has besides its points."""
    bags = [] if side.bags is None else [count(side.bags, "bag")]
    return ", ".join(bags if side.cents is None else [*bags, money(side.cents)])


def debts(sheet: Sheet) -> list[tuple[str, int]]:
    """Who pays whom, and the cents."""
    names = sheet.names.sides
    return [(f"{names[payer]} pays {names[payee]}", c) for payer, payee, c in sheet.payments]


def entered(line: Line, names: Names) -> str:
    words = line.entry.describe(names)
    return words if line.counted else f"Not counted: {words}"

"""A game on its way out, and the wording that every format shares."""

from datetime import date
from typing import Literal, NamedTuple

from scorekeeper.games.card_game import CardGame
from scorekeeper.games.entries import Names
from scorekeeper.games.sheet import Line, Sheet, Side
from scorekeeper.text import count, money

PageSize = Literal["letter", "a4"]

SITTING_OUT = "out"


class ExportedGame(NamedTuple):
    """All that a file shows of one game."""

    card_game: CardGame
    sheet: Sheet
    played_on: date
    note: str
    book_name: str

    @property
    def places(self) -> list[tuple[int, Side]]:
        return self.card_game.ranking.places(self.sheet)


def file_stem(paper: ExportedGame) -> str:
    return f"{paper.card_game.key}-{paper.played_on.isoformat()}"


def progress(sheet: Sheet) -> list[str]:
    """Say how the game ended, if it has, and how long it took."""
    hands = sheet.hands
    return [words for words in (sheet.ending, count(hands, "hand") if hands else "") if words]


def holdings(side: Side) -> str:
    """Say what a side has besides its points."""
    bags = [] if side.bags is None else [count(side.bags, "bag")]
    return ", ".join(bags if side.cents is None else [*bags, money(side.cents)])


def debts(sheet: Sheet) -> list[tuple[str, int]]:
    """List who pays whom, and the cents."""
    names = sheet.names.sides
    return [(f"{names[payer]} pays {names[payee]}", c) for payer, payee, c in sheet.payments]


def entered(line: Line, names: Names) -> str:
    words = line.entry.describe(names)
    return words if line.counted else f"Not counted: {words}"

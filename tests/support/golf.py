"""A third game, in which the lowest total wins, to show that shared code assumes nothing."""

from typing import Annotated, Literal

from scorekeeper.games.card_game import CardGame, Statistics
from scorekeeper.games.entries import Entry
from scorekeeper.games.options import DISPUTED, Option, Preset, Rules
from scorekeeper.games.ranking import Measure, Ranking
from scorekeeper.games.scorer import Scorer
from scorekeeper.games.sheet import Deal, Line, Part, Result, Sheet, Side


class GolfRules(Rules):
    holes: Annotated[
        int, Option(DISPUTED, "Holes", "Hands in a game.", (1, 18), says="{} holes")
    ] = 2


class Hole(Entry):
    kind: Literal["hand"]
    strokes: list[int]
    title = "Hand"
    is_hand = True

    def describe(self, names):
        return f"Strokes: {self.strokes}"


class GolfScorer(Scorer):
    def __init__(self, setup):
        super().__init__(setup, [[player] for player in range(len(setup.players))])

    def play(self, entry):
        return Line(entry, entry.strokes, [[Part("strokes", n)] for n in entry.strokes], ())

    def ending(self):
        is_over = self.hands >= self.setup.rules.holes
        return Result(self.leaders(self.contenders()), "hands") if is_over else None

    def sheet(self, result):
        sides = [Side(n, [n], name, self.totals[n]) for n, name in enumerate(self.names.sides)]
        seats = range(len(sides))
        setup, deals = self.setup, [Deal(seat) for seat in seats]
        return Sheet(
            setup,
            self.names,
            setup.rules,
            sides,
            sides,
            self.lines,
            self.hands,
            seats,
            deals,
            result,
        )


GOLF = CardGame(
    key="golf",
    title="Golf",
    rules=GolfRules,
    presets={"standard": Preset("Standard", "Two holes.", GolfRules())},
    entries=[Hole],
    table_sizes=[2, 3, 4],
    usual_table=3,
    scorer=GolfScorer,
    ranking=Ranking(
        standings=[Measure("wins"), Measure("points", lowest_first=True)],
        total=Measure("total", lowest_first=True),
    ),
    statistics=Statistics("wins", "game", figures=[], records={}, highlights={}),
    reference=lambda sheet: [],
    play_on=lambda sheet: None,
    imagine=lambda random: None,
)

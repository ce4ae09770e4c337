"""Playing a game as the app does: one entry at a time, keeping what the scorer would store."""

from scorekeeper.games import GAMES
from scorekeeper.games.sheet import Setup

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", *(f"Guest {n}" for n in range(16))]
ANN, BO, CY, DI, ED, FLO, GUS, HAL = range(8)
END = {"kind": "end"}


class Game:
    """`late` more players are known to the game, but have no seat at the start."""

    def __init__(self, key, players, *, late=0, first_dealer=0, preset="standard", **options):
        self.card_game = GAMES[key]
        rules = self.card_game.presets[preset].rules.changed(options)
        self.setup = Setup(NAMES[: players + late], rules, players, first_dealer)
        self._score([])

    def play(self, *entries):
        for raw in entries:
            self.insert(len(self.entries), raw)
        return self

    def insert(self, index, raw):
        entry = self.card_game.parse_entry(raw)
        return self._score([*self.entries[:index], entry, *self.entries[index:]], index)

    def correct(self, index, raw):
        entry = self.card_game.parse_entry(raw).replacing(self.entries[index])
        return self._score([*self.entries[:index], entry, *self.entries[index + 1 :]], index)

    def delete(self, index):
        return self._score([*self.entries[:index], *self.entries[index + 1 :]])

    def change_rules(self, **options):
        self.setup = self.setup._replace(rules=self.setup.rules.changed(options))
        return self._score(self.entries)

    def _score(self, entries, fresh=None):
        self.sheet = self.card_game.score(self.setup, entries, fresh)
        stored = [line.entry.as_json() for line in self.sheet.lines]
        self.entries = [self.card_game.parse_entry(raw) for raw in stored]
        return self

    @property
    def last(self):
        return self.sheet.lines[-1]

    @property
    def totals(self):
        return [side.total for side in self.sheet.sides]

    @property
    def bags(self):
        return [side.bags for side in self.sheet.sides]

    @property
    def result(self):
        return self.sheet.result and (list(self.sheet.result.winners), self.sheet.result.reason)

    @property
    def dealer(self):
        return self.sheet.deals[0].dealer

    def events(self, name):
        """The players of each event of this name in the last line."""
        return [list(event.players) for event in self.last.events if event.name == name]


def spades(*entries, players=4, **options):
    return Game("spades", players, **options).play(*entries)


def sheepshead(*entries, players=5, **options):
    return Game("sheepshead", players, **options).play(*entries)


def adjust(*points, **more):
    return {"kind": "adjustment", "points": list(points), **more}


def totals(*points):
    return {"kind": "totals", "points": list(points)}

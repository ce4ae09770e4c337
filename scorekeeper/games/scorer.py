"""The scoring loop that every game shares. A subclass says what its own entries score."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from types import MappingProxyType
from typing import Self

from scorekeeper.deprecation import link_methods, old_name_for
from scorekeeper.errors import Illegal
from scorekeeper.games.entries import Adjustment, End, Entry, Names, Totals
from scorekeeper.games.ranking import BY_POINTS, Ranking
from scorekeeper.games.sheet import Line, Part, Result, Setup, Sheet
from scorekeeper.text import count

Fresh = int | Collection[int] | None  # The index of each entry that is being written now.
ByHand = Mapping[int, Collection[str]]  # By an entry's index, its `Line.set_by_hand`.


class Impossible(Illegal):
    """An illegal entry and its index: correcting one entry can make a later one illegal."""

    def __init__(self, reason: Illegal, index: int, title: str) -> None:
        super().__init__(str(reason))
        self.index = index
        self.title = title


class Scorer(ABC):
    ranking: Ranking = BY_POINTS  # `CardGame.score` sets the game's own.
    by_hand: ByHand = MappingProxyType({})  # And this, for `redeal` to keep.

    def __init_subclass__(cls, **options: object) -> None:
        super().__init_subclass__(**options)
        link_methods(cls, admit="check_new_entry", given="line_as_entered", remark="blank_line")

    def __init__(self, setup: Setup, sides: Sequence[Sequence[int]]) -> None:
        self.setup = setup
        self.sides = sides
        if len(setup.side_names) > len(sides):
            raise self.one_for_each_side("a team name or none", setup.side_names)
        self.names = Names.of(setup.players, sides, setup.side_names)
        self.totals = [0] * len(sides)
        self.lines: list[Line] = []
        self.hands = 0

    def score(
        self, entries: Sequence[Entry], fresh: Fresh = None, redeal_from: int | None = None
    ) -> Sheet:
        """Score the entries that have no line yet. `CardGame.score` explains the two indexes."""
        if isinstance(fresh, int):
            redeal_from = fresh + 1 if entries[fresh].changes_seats else redeal_from
            fresh = [fresh]
        final: Sheet | None = None
        for index, entry in enumerate(entries[len(self.lines) :], len(self.lines)):
            try:
                if fresh and index in fresh:
                    line = self._line(self.check_new_entry(entry))
                elif redeal_from is not None and index >= redeal_from:
                    line = self._line(self.redeal(entry))
                else:
                    line = self._line(entry)
            except Illegal as reason:
                title = f"Hand {self.hands + 1}" if entry.is_hand else entry.title
                raise Impossible(reason, index, title) from None
            self._write(line, counted=final is None)
            if final is None and (result := self._result(entry)):
                # Its `lines` go on growing: entries after the end stay on the sheet.
                final = self.sheet(result)
        return final or replace(self.sheet(None), scorer=self)

    def copy(self) -> Self:
        """Make a scorer that carries on from here, and leaves this one's sheet as it is."""
        fixed = (self.setup, self.setup.players, self.setup.rules, self.names, self.ranking)
        shared = {id(each): each for each in (*fixed, self.by_hand, self.sides, self.totals)}
        return deepcopy(self, {**shared, id(self.lines): [*self.lines]})

    def _line(self, entry: Entry) -> Line:
        if isinstance(entry, End):
            if any(side >= len(self.sides) for side in entry.forfeit):
                raise Illegal(f"A side that forfeits must be one of this game’s {len(self.sides)}.")
            return self.blank_line(entry)
        if isinstance(entry, Totals):
            if self.lines:
                raise Illegal("Final totals stand alone on a sheet; use an adjustment instead.")
            if any(side >= len(self.sides) for side in entry.winners):
                raise Illegal(f"A side that won must be one of this game’s {len(self.sides)}.")
            return self.line_as_entered(entry)
        return self.play(entry)

    def _write(self, line: Line, counted: bool) -> None:
        if line.entry.is_hand:
            self.hands += 1
            line.hand = self.hands
        if counted:
            self.totals = [a + b for a, b in zip(self.totals, line.points, strict=True)]
        else:
            line.counted = False
            line.points, line.parts = [0] * len(self.sides), [()] * len(self.sides)
            line.explanation = ["Not counted: the game was already over."]
            line.events, line.warning = (), ""
        line.totals, line.sides, line.names = self.totals, self.sides, line.names or self.names
        self.lines.append(line)

    def _result(self, entry: Entry) -> Result | None:
        if not isinstance(entry, End | Totals):
            return self.ending()
        self.close()
        if isinstance(entry, End) and entry.forfeit:
            left = set(self.contenders()).difference(entry.forfeit)
            left = left or set(self.present()).difference(entry.forfeit)
            return Result(self.leaders(left) if left else [], "forfeit")
        if isinstance(entry, Totals) and entry.winners:
            return Result([*dict.fromkeys(entry.winners)], "totals")
        contested = self.hands or any(self.totals)
        winners = self.leaders(self.contenders()) if contested else []
        return Result(winners, "called" if isinstance(entry, End) else "totals")

    def leaders(self, among: Iterable[int]) -> list[int]:
        return self.ranking.leaders(self.totals, among)

    def blank_line(self, entry: Entry, *explanation: str) -> Line:
        """Make a line that scores nothing."""
        sides = len(self.sides)
        return Line(entry, [0] * sides, [()] * sides, explanation)

    def line_as_entered(self, entry: Adjustment | Totals) -> Line:
        """Make a line whose points are as entered. Those who arrived after it get none."""
        points = [*entry.points, *[0] * (len(self.sides) - len(entry.points))]
        late_arrivals = len(self.setup.players) - self.setup.starters
        if not len(self.sides) - late_arrivals <= len(entry.points) <= len(self.sides):
            raise self.one_for_each_side("points", entry.points)
        return Line(entry, points, [[Part(entry.title, n)] for n in points], ())

    def add_to_last_line(self, label: str, gains: Mapping[int, int], sentence: str) -> None:
        line = self.lines[-1]
        line.add(label, gains, sentence)
        line.totals = self.totals = [n + gains.get(side, 0) for side, n in enumerate(self.totals)]

    def one_for_each_side(self, what: str, given: Sequence[object]) -> Illegal:
        sides = count(len(self.sides), "side")
        return Illegal(f"Give {what} for each of the {sides}; this has {len(given)}.")

    def check_new_entry(self, entry: Entry) -> Entry:
        """Check an entry that is being written now, and return it filled in as it is stored."""
        if isinstance(entry, Adjustment | Totals) and len(entry.points) != len(self.sides):
            raise self.one_for_each_side("points", entry.points)
        return entry

    def redeal(self, entry: Entry) -> Entry:
        """Fit a stored entry to the seats, after a seating above it has changed."""
        return entry

    def present(self) -> Iterable[int]:
        """List the sides that have taken part."""
        return range(len(self.sides))

    def contenders(self) -> Iterable[int]:
        """List the sides that could win if the game ended now."""
        return self.present()

    def close(self) -> None:  # noqa: B027 - most games have nothing to do.
        """Pay out whatever waits for the end of the game, before its winners are named."""

    @abstractmethod
    def play(self, entry: Entry) -> Line:
        """Score one entry, or raise `Illegal`."""

    @abstractmethod
    def ending(self) -> Result | None:
        """Return the result, if the rules end the game at the latest line."""

    @abstractmethod
    def sheet(self, result: Result | None) -> Sheet:
        """Return the sheet as it stands."""

    admit = old_name_for(check_new_entry)
    given = old_name_for(line_as_entered)
    remark = old_name_for(blank_line)

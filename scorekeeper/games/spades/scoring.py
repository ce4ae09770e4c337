"""A Spades game from hand to hand: bags, sets, the deal and the end."""

from collections.abc import Iterable, Sequence
from typing import cast

from scorekeeper.errors import Illegal
from scorekeeper.games.entries import Entry
from scorekeeper.games.scorer import Scorer
from scorekeeper.games.sheet import Deal, Event, Line, Result, Setup, Sheet, Side
from scorekeeper.games.spades import outlook
from scorekeeper.games.spades.entries import BagAdjustment, Hand
from scorekeeper.games.spades.hand import SideScore, score_side
from scorekeeper.games.spades.rules import SpadesRules
from scorekeeper.games.spades.table import Table, sides_of
from scorekeeper.text import count

ORDINALS = {5: "Fifth", 10: "Tenth"}


class SpadesScorer(Scorer):
    def __init__(self, setup: Setup) -> None:
        self.rules = cast(SpadesRules, setup.rules)
        super().__init__(setup, sides_of(len(setup.players), self.rules.partners))
        self.table = Table(self.rules, self.names, self.sides)
        if (self.rules.min_side_bid or 0) > self.table.tricks:
            raise Illegal(
                f"A hand has {self.table.tricks} tricks; lower the board to that or less."
            )
        self.dealer = setup.first_dealer
        self.bags = [0] * len(self.sides)
        self.sets = [0] * len(self.sides)
        self.boston: int | None = None

    def admit(self, entry: Entry) -> Entry:
        if isinstance(entry, BagAdjustment):
            for side, held, more in zip(
                self.names.sides, self.bags, entry.bags or (), strict=False
            ):
                if held + more < 0:
                    raise Illegal(f"Take at most {count(held, 'bag')} from {side}: that is all.")
        return super().admit(entry)

    def play(self, entry: Entry) -> Line:
        scores = self._hand(entry) if isinstance(entry, Hand) else self._adjustment(entry)
        for side, score in enumerate(scores):
            self._count_bags(side, score)
        return Line(
            entry,
            points=[score.points for score in scores],
            parts=[score.parts for score in scores],
            explanation=[
                f"{side}: {score.explained()}"
                for side, score in zip(self.names.sides, scores, strict=True)
                if entry.is_hand or len(score.parts) > 1
            ],
            marks=[score.mark for score in scores],
            events=[event for score in scores for event in score.events],
        )

    def _hand(self, hand: Hand) -> list[SideScore]:
        players = len(self.setup.players)
        if hand.dealer is not None and hand.dealer >= players:
            raise Illegal(f"The dealer must be one of the {players} players.")
        contracts = self.table.contracts(hand, self.hands + 1)
        by_side, own = self.table.tricks_taken(hand)
        scores = [
            score_side(self.table, side, contracts[side] if contracts else None, taken, own)
            for side, taken in enumerate(by_side)
        ]
        for side, score in enumerate(scores):
            if score.is_set:
                self.sets[side] += 1
            elif self.rules.sets_in_a_row:
                self.sets[side] = 0
        self.boston = by_side.index(self.table.tricks) if self.table.tricks in by_side else None
        self.dealer = ((self.dealer if hand.dealer is None else hand.dealer) + 1) % players
        return scores

    def _adjustment(self, entry: Entry) -> list[SideScore]:
        adjustment = cast(BagAdjustment, entry)
        bags = [0] * len(self.sides) if adjustment.bags is None else adjustment.bags
        if len(bags) != len(self.sides):
            raise self.one_for_each_side("bags", bags)
        scores = [SideScore(bags=more) for more in bags]
        for score, points in zip(scores, self.given(adjustment).points, strict=True):
            score.add("Adjustment", points)
        return scores

    def _count_bags(self, side: int, score: SideScore) -> None:
        limit, penalty = self.rules.bag_limit, self.rules.bag_penalty
        # A correction above can leave fewer bags than a saved adjustment takes away.
        self.bags[side] = max(self.bags[side] + score.bags, 0)
        while limit and self.bags[side] >= limit:
            self.bags[side] = self.bags[side] - limit if self.rules.bags_carry_over else 0
            if penalty:
                label = f"{ORDINALS[limit]} bag" if limit in ORDINALS else count(limit, "bag")
                score.add(label, -penalty)
                score.events.append(Event("bag_penalties", self.sides[side]))

    def _why_out(self, side: int) -> str | None:
        if self.rules.floor is not None and self.totals[side] <= self.rules.floor:
            return "floor"
        if self.rules.sets_to_lose and self.sets[side] >= self.rules.sets_to_lose:
            return "sets"
        return None

    def contenders(self) -> Iterable[int]:
        everyone = range(len(self.sides))
        return [side for side in everyone if not self._why_out(side)] or everyone

    def _reason_to_end(self) -> str | None:
        for side in range(len(self.sides)):
            if why := self._why_out(side):
                return why
        if self.rules.target is not None and max(self.totals) >= self.rules.target:
            return "target"
        if self.rules.max_hands is not None and self.hands >= self.rules.max_hands:
            return "hands"
        return None

    def ending(self) -> Result | None:
        if self.rules.boston_wins and self.boston is not None:
            return Result([self.boston], "boston")
        if reason := self._reason_to_end():
            winners = self.leaders(self.contenders())
            return Result(winners, reason) if len(winners) == 1 else None
        return None

    def sheet(self, result: Result | None) -> Sheet:
        seats = range(len(self.setup.players))
        sides = [self._side(n, players, result) for n, players in enumerate(self.sides)]
        in_force = {"partners": len(self.sides[0]) > 1, "tricks_per_hand": self.table.tricks}
        tied = result is None and self.lines and self._reason_to_end()
        return Sheet(
            self.setup,
            self.names,
            self.rules.model_copy(update=in_force),
            sides,
            columns=sides,
            lines=self.lines,
            hands=self.hands,
            seats=seats,
            deals=[Deal((self.dealer + ahead) % len(seats)) for ahead in seats],
            result=result,
            notice="Tied: play another hand" if tied else "",
        )

    def _side(self, n: int, players: Sequence[int], result: Result | None) -> Side:
        side = Side(n, players, self.names.sides[n], self.totals[n], self.bags[n])
        if result:
            return side
        return side._replace(
            needs=outlook.needs(self.rules, side.total),
            warning=outlook.warning(self.rules, self.bags[n], self.sets[n]),
        )

"""A Sheepshead evening from hand to hand: doublers, seats and the running totals."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import prod
from typing import cast

from scorekeeper.errors import Illegal
from scorekeeper.games.entries import Adjustment, Entry, Totals
from scorekeeper.games.scorer import Scorer
from scorekeeper.games.sheepshead import hand as payouts
from scorekeeper.games.sheepshead import statistics
from scorekeeper.games.sheepshead.entries import (
    MAX_DOUBLES,
    Doubler,
    Hand,
    Leaster,
    Penalty,
    Picked,
    Seating,
)
from scorekeeper.games.sheepshead.hand import Factor
from scorekeeper.games.sheepshead.money import payments
from scorekeeper.games.sheepshead.rules import SheepsheadRules
from scorekeeper.games.sheepshead.table import SMALLEST_HAND, Table
from scorekeeper.games.sheet import Event, Line, Part, Result, Setup, Sheet, Side
from scorekeeper.text import count, signed


class SheepsheadScorer(Scorer):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup, [[player] for player in range(len(setup.players))])
        self.rules = cast(SheepsheadRules, setup.rules)
        self.table = Table(setup, self.rules.players_per_hand)
        self.doublers: list[int] = []  # The hands that each running doubler has left.

    def admit(self, entry: Entry) -> Entry:
        return self.table.settle(entry) if isinstance(entry, Hand) else super().admit(entry)

    def play(self, entry: Entry) -> Line:
        if isinstance(entry, Hand):
            line = self._hand(entry, self.table.play(entry))
            self.doublers = [left - 1 for left in self.doublers if left > 1]
            return line
        if isinstance(entry, Doubler):
            self._add_doubler(entry.hands)
            return self.remark(entry, f"{self._doubling()}.")
        if isinstance(entry, Seating):
            self.table.reseat(entry.seats)
            return self.remark(
                entry, "Anyone who leaves keeps their total; a newcomer starts at 0."
            )
        return self.given(cast(Adjustment, entry))

    def given(self, entry: Adjustment | Totals) -> Line:
        line = super().given(entry)
        self.table.ever_seated.update(player for player, n in enumerate(line.points) if n)
        if sum(line.points):
            line.warning = f"These points add up to {signed(sum(line.points))}, not to zero."
        return line

    def _add_doubler(self, hands: int) -> None:
        if self.rules.doublers == "queue":
            self.doublers = [sum(self.doublers) + hands]
        elif len(self.doublers) < MAX_DOUBLES:
            self.doublers.append(hands)
        else:
            raise Illegal(f"At most {MAX_DOUBLES} doublers can be stacked; play a hand first.")

    def _doubling(self) -> str:
        if not self.doublers:
            return ""
        times = prod(f.times for f in payouts.doubling_factors(0, len(self.doublers), self.rules))
        return f"×{times} · {count(max(self.doublers), 'doubled hand')} left"

    def _hand(self, hand: Hand, playing: Sequence[int]) -> Line:
        if isinstance(hand, Picked):
            return self._picked(hand, playing)
        events = statistics.unpicked_events(hand, playing)
        factors = payouts.doubling_factors(0, len(self.doublers), self.rules)
        if isinstance(hand, Leaster):
            player, role, from_each, mark = hand.winner, "winner", self.rules.leaster_points, "L"
        else:
            player, role, from_each, mark = cast(Penalty, hand).loser, "loser", -1, "✕"
        if player is None:
            shares, marks = dict.fromkeys(playing, 0), {}
        else:
            self._check_playing(player, role, playing)
            shares, marks = payouts.lone_shares(player, playing, from_each), {player: mark}
        return self._pay(hand, hand.play(self.names), shares, factors, marks, events)

    def _picked(self, hand: Picked, playing: Sequence[int]) -> Line:
        picker, partner = hand.picker, hand.partner
        who, marks = f"{self._check_playing(picker, 'picker', playing)} alone", {picker: "P"}
        if partner is not None:
            if partner == picker:
                raise Illegal("The picker cannot be the partner too; choose another, or alone.")
            if len(playing) == SMALLEST_HAND:
                raise Illegal("Three-handed has no partner; enter the picker as alone.")
            partner_name = self._check_playing(partner, "partner", playing)
            who, marks[partner] = f"{self.names.players[picker]} and {partner_name}", "p"
        outcome = payouts.outcome_of(hand, self.rules, len(playing))
        factors = payouts.outcome_factors(outcome, self.rules)
        factors += payouts.doubling_factors(hand.doubles, len(self.doublers), self.rules)
        shares = payouts.picked_shares(picker, partner, playing, outcome, self.rules)
        events = statistics.picked_events(hand, playing, won=outcome in payouts.WINS)
        return self._pay(hand, f"{who} {hand.fared()}", shares, factors, marks, events)

    def _check_playing(self, player: int, role: str, playing: Sequence[int]) -> str:
        name = self.table.name(player, role)
        if player not in playing:
            raise Illegal(f"{name} is not in this hand, so cannot be the {role}; choose another.")
        return name

    def _pay(
        self,
        hand: Hand,
        story: str,
        shares: Mapping[int, int],
        factors: Sequence[Factor],
        marks: Mapping[int, str],
        events: Sequence[Event],
    ) -> Line:
        """Multiply the shares out, and explain them. `marks` holds the players worth naming."""
        everyone = range(len(self.sides))
        unit, steps = prod(factor.times for factor in factors), tuple(factors)
        points = [shares.get(player, 0) * unit for player in everyone]
        named = [f"{self.names.players[player]} {signed(points[player])}" for player in marks]
        others = next(points[player] for player in shares if player not in marks)
        paid = f"{', '.join(named)}, the others {signed(others)}" if named else "Nobody pays"
        why = f": {', '.join(map(str, factors))}" if factors and named else ""
        return Line(
            hand,
            points,
            parts=[_parts(shares.get(player, 0), steps) for player in everyone],
            explanation=[f"{story}{why}. {paid}."],
            marks=[marks.get(player, "") for player in everyone],
            out=[player for player in everyone if player not in shares],
            events=events,
        )

    def contenders(self) -> Iterable[int]:
        return self.table.ever_seated

    def ending(self) -> Result | None:
        if self.rules.max_hands is not None and self.hands >= self.rules.max_hands:
            return Result(self.leaders(self.contenders()), "hands")
        return None

    def sheet(self, result: Result | None) -> Sheet:
        stake = self.rules.stake_cents
        sides = [
            Side(n, [n], name, total, cents=total * stake if stake else None)
            for n, (name, total) in enumerate(zip(self.names.players, self.totals, strict=True))
        ]
        return Sheet(
            self.setup,
            self.names,
            self.rules.model_copy(update={"players_per_hand": self.table.hand_size}),
            sides,
            columns=[side for side in sides if side.position in self.table.ever_seated],
            lines=self.lines,
            hands=self.hands,
            seats=self.table.seats,
            deals=self.table.deals(),
            result=result,
            notice="" if result else self._doubling(),
            payments=payments([total * stake for total in self.totals]) if stake else (),
        )


@lru_cache(maxsize=1024)
def _parts(share: int, factors: tuple[Factor, ...]) -> tuple[Part, ...]:
    """A share, then what each factor adds to it."""
    parts = [Part("share", share)]
    for factor in factors:
        parts.append(Part(str(factor), share * (factor.times - 1)))
        share *= factor.times
    return tuple(part for part in parts if part.points)


def play_on(sheet: Sheet) -> tuple[str, dict[str, int]] | None:
    change = {"max_hands": sheet.hands + len(sheet.seats)}
    if sheet.result and sheet.result.reason == "hands" and sheet.rules.allows(change):
        return "Play another round", change
    return None

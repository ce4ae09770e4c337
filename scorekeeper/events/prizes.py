"""Sharing out the fund, to the cent."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

from scorekeeper.errors import Illegal
from scorekeeper.events.leaderboard import Standing
from scorekeeper.events.plan import Plan
from scorekeeper.events.state import State


def fund(state: State) -> int:
    return state.plan.fee_cents * len(state.active)


def check(plan: Plan, rounds: int) -> None:
    total = sum(map(_exactly, plan.prizes)) + _exactly(plan.round_prize) * rounds
    if total > 100:
        each = f", counting {plan.round_prize:g}% for each of {rounds} rounds"
        raise Illegal(
            f"The prizes add up to {float(total):g}%{each if plan.round_prize else ''}; "
            "lower them to 100% or less."
        )


def share(state: State, percent: float) -> int:
    """Work out one prize, rounded down to a cent."""
    return fund(state) * _exactly(percent) // 100


def won(state: State, standings: Sequence[Standing], finished: bool) -> dict[int, int]:
    """Add up each entrant's prizes: a round's once it is over, and the places' at the end."""
    cents: dict[int, int] = defaultdict(int)

    def award(amount: int, entrants: Sequence[int]) -> None:
        each, odd = divmod(amount, len(entrants))
        for order, entrant in enumerate(sorted(entrants)):
            cents[entrant] += each + (order < odd)

    by_place = [share(state, percent) for percent in state.plan.prizes]
    if finished:
        for place, level in groupby(standings, lambda row: row.place):
            entrants = [row.entrant for row in level]
            award(sum(by_place[place - 1 : place - 1 + len(entrants)]), entrants)
    left = fund(state) - sum(by_place)
    for index in range(len(state.rounds)):
        if best := best_of_round(state, standings, index):
            # A late arrival can make a round robin longer than the prizes allowed for.
            prize = min(share(state, state.plan.round_prize), left)
            award(prize, best)
            left -= prize
    return cents


def best_of_round(state: State, standings: Sequence[Standing], index: int) -> list[int]:
    """Find those with the best score of a round, once it is over."""
    scores = {row.entrant: p for row in standings if (p := row.rounds[index].points) is not None}
    if not scores or not state.rounds[index].finished:
        return []
    best = state.game.ranking.best(scores.values())
    return sorted(entrant for entrant, points in scores.items() if points == best)


def _exactly(percent: float) -> Fraction:
    return Fraction(str(percent))

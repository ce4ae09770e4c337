"""Settling up, in whole cents."""

from collections.abc import Sequence

from scorekeeper.games.sheet import Payment


def payments(cents: Sequence[int]) -> list[Payment]:
    """Work out who pays whom. Each payment squares a player, so there are fewer than players."""
    left = list(cents)
    players = range(len(left))
    settled = []
    while min(left) < 0 < max(left):
        payer = min(players, key=left.__getitem__)
        # An equal and opposite balance squares two at once.
        payee = left.index(-left[payer] if -left[payer] in left else max(left))
        amount = min(-left[payer], left[payee])
        left[payer] += amount
        left[payee] -= amount
        settled.append(Payment(payer, payee, amount))
    return settled

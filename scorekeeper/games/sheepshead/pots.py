"""The pots that a table starts when nobody picks."""

from collections.abc import Sequence
from typing import cast

from scorekeeper.errors import Illegal
from scorekeeper.games.sheepshead.entries import Pot
from scorekeeper.games.sheepshead.rules import SheepsheadRules
from scorekeeper.games.sheet import Sheet

# When a loss matches every pot, their number doubles with each loss.
MAX_POTS = 1000


def plays_pots(sheet: Sheet) -> bool:
    """Say whether this table has a use for the Pot key."""
    rules = cast(SheepsheadRules, sheet.rules)
    started = any(isinstance(line.entry, Pot) for line in sheet.lines)
    return rules.pots or rules.pot_with_leaster or started


class Pots:
    """Each method returns what players gain from the pots, so that all adds up to zero."""

    def __init__(self) -> None:
        self.sizes: list[int] = []  # Oldest first.

    @property
    def total(self) -> int:
        return sum(self.sizes)

    def start(self, seats: Sequence[int]) -> dict[int, int]:
        self._add([len(seats)])
        return dict.fromkeys(seats, -1)

    def buy_in(self, newcomers: Sequence[int]) -> dict[int, int]:
        self.sizes = [size + len(newcomers) for size in self.sizes]
        return dict.fromkeys(newcomers, -len(self.sizes)) if self.sizes else {}

    def play_for(
        self, picker: int, partner: int | None, hand_size: int, *, won: bool, every: bool
    ) -> dict[int, int]:
        """Take or match the oldest pot, or `every` one. Each pot is split on its own."""
        at_stake = self.sizes[: None if every else 1]
        if not at_stake:
            return {}
        if won:
            del self.sizes[: len(at_stake)]
        else:
            self._add(at_stake)
        sign = 1 if won else -1
        if partner is None:
            return {picker: sign * sum(at_stake)}
        part = sum(size // 2 if hand_size == 4 else round(size / 3) for size in at_stake)
        return {picker: sign * (sum(at_stake) - part), partner: sign * part}

    def shares(self, seats: Sequence[int], totals: Sequence[int]) -> dict[int, int]:
        """Divide what is left. Odd points go to the lowest totals, the earlier seat first."""
        if not self.sizes:
            return {}
        each, odd = divmod(self.total, len(seats))
        lowest = sorted(seats, key=totals.__getitem__)[:odd]
        return {player: each + (player in lowest) for player in seats}

    def _add(self, sizes: Sequence[int]) -> None:
        if len(self.sizes) + len(sizes) > MAX_POTS:
            raise Illegal(
                f"A table holds {MAX_POTS:,} pots; end the game, or let a loss match only one."
            )
        self.sizes += sizes

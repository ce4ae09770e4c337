"""Single and double elimination.

Each round follows from the one before as it was drawn, so a correction to an earlier game never
changes who is still in.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from scorekeeper.events import pairing
from scorekeeper.events.state import Bracket, Round, meetings, next_in_line_for_a_bye


class Survivors(NamedTuple):
    bracket: Bracket
    beaten: Sequence[int] = ()  # Those who have lost once, and have a second life.

    @property
    def unbeaten(self) -> list[int]:
        return [team for team in self.bracket if team is not None]

    @property
    def teams(self) -> list[int]:
        return [*self.unbeaten, *self.beaten]


def seeded(seeds: Sequence[int]) -> Survivors:
    """Lay out a bracket in which the best have the byes, and meet as late as they can."""
    lines = [0]
    while len(lines) < len(seeds):
        lines = [seed for line in lines for seed in (line, 2 * len(lines) - 1 - line)]
    return Survivors(tuple(seeds[line] if line < len(seeds) else None for line in lines))


def survivors(last: Round, lives: int, present: Collection[int]) -> Survivors:
    """Find who is still in after a round. A game with no winner yet puts nobody out."""
    losers = {
        team for table in last.tables for team in table.entrants if table.winner not in (None, team)
    }
    bracket = tuple(t if t in present and t not in losers else None for t in last.bracket)
    dropped = [team for team in last.bracket if team in losers and lives > 1]
    stayed = [team for team in last.entrants if team not in last.bracket and team not in losers]
    return Survivors(bracket, [t for t in (*dropped, *stayed) if t is not None and t in present])


def draw(alive: Survivors, past: Sequence[Round]) -> Round:
    """Draw the next round among at least two survivors."""
    bracket = _advanced(alive.bracket)
    if len(alive.teams) == 2:
        return Round.of([alive.teams], (), bracket)
    games = [(a, b) for a, b in lines_that_meet(bracket) if a is not None and b is not None]
    rests = next_in_line_for_a_bye(alive.beaten, past)[: len(alive.beaten) % 2]
    playing = [team for team in alive.beaten if team not in rests]
    # Those who have just dropped come first in the list, and meet those who were there before.
    half = len(playing) // 2
    order = [team for pair in zip(playing[:half], playing[half:], strict=True) for team in pair]
    games += pairing.neighbours(order, meetings(past)) if order else []
    seated = {team for game in games for team in game}
    return Round.of(games, (team for team in alive.teams if team not in seated), bracket)


def lines_that_meet(bracket: Bracket) -> list[tuple[int | None, int | None]]:
    return list(zip(bracket[::2], bracket[1::2], strict=False))


def _advanced(bracket: Bracket) -> Bracket:
    """Move everyone on until there is a game to play, or one line is left."""
    while len(bracket) > 1 and all(None in pair for pair in lines_that_meet(bracket)):
        bracket = tuple(b if a is None else a for a, b in lines_that_meet(bracket))
    return bracket


def most_rounds(teams: int, lives: int) -> int:
    """Count the rounds that a knockout takes if it goes the whole way."""
    if lives == 1:
        return (teams - 1).bit_length()
    unbeaten, beaten, rounds = teams, 0, 0
    while unbeaten + beaten > 2 or unbeaten > 1:
        through = 2 ** ((unbeaten - 1).bit_length() - 1) if unbeaten > 1 else 1
        unbeaten, beaten = through, (beaten + 1) // 2 + unbeaten - through
        rounds += 1
    return rounds + 2

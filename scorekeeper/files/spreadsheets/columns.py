"""Tells players from totals, counters and notes.

A heading alone never decides, since a player can be called anything. The evidence is that the
players' scores in a row sum to zero.
"""

import re
from collections import defaultdict
from collections.abc import Collection
from itertools import combinations
from typing import NamedTuple

from scorekeeper.files.spreadsheets.grid import Line
from scorekeeper.files.spreadsheets.scores import is_score, is_text, points
from scorekeeper.files.spreadsheets.tables import Table

_NOTES = re.compile(r"\b(?:notes?|comments?|remarks?|memo|notiz(?:en)?|bemerkung(?:en)?)\b", re.I)
_BOOKKEEPING = re.compile(
    r"\b(?:totals?|sum|summe|gesamt|check(?:sum)?|balance|average|avg|games?|hands|players)\b|#"
    r"|^(?:no|nr|num|number|№|id|index|row|round|table|session|spiel|count|net|diff|date|time|day"
    r"|weekday|week|month|year|season|location|place|venue|where|host|winner|scorer|name"
    r"|player)\.?$",
    re.I,
)
_SAMPLE = 100


class Columns(NamedTuple):
    players: list[int]
    note: int | None
    ignored: list[int]


def sort_columns(table: Table, games: list[Line], taken: Collection[int]) -> Columns:
    filled: dict[int, list[Line]] = defaultdict(list)
    for line in games:
        for column in line.cells:
            filled[column].append(line)
    samples = {c: filled[c][:_SAMPLE] for c in sorted(filled) if c not in taken}
    headings = table.header.cells
    doubted = {c for c in samples if not _is_plain_name(headings.get(c, ""))}
    wordy = {c for c, sample in samples.items() if _is_wordy(c, sample)}
    counters = {
        column
        for column, sample in samples.items()
        if len(filled[column]) >= max(3, len(games) * 0.75)
        and all(points(line.cells[column]) > 0 for line in sample)
    }
    players = _best_balanced(
        set(samples) - doubted - wordy, sorted((doubted | counters) - wordy), samples
    )
    players |= {c for c in wordy - doubted if _is_mistyped_player(c, samples[c], players)}
    others = [column for column in samples if column not in players]
    note = next((column for column in others if _NOTES.search(headings.get(column, ""))), None)
    return Columns(sorted(players), note, [column for column in others if column != note])


def count_balanced(lines: list[Line], players: Collection[int]) -> int:
    return sum(
        not sum(points(text) for column, text in line.cells.items() if column in players)
        for line in lines
    )


def _is_plain_name(heading: str) -> bool:
    return bool(heading) and not _NOTES.search(heading) and not _BOOKKEEPING.search(heading)


def _is_wordy(column: int, sample: list[Line]) -> bool:
    texts = [line.cells[column] for line in sample]
    return sum(map(is_text, texts)) > 4 * sum(map(is_score, texts))


def _best_balanced(
    players: set[int], doubtful: list[int], samples: dict[int, list[Line]]
) -> set[int]:
    """Moves doubtful columns in or out, if that is what makes the rows sum to zero.

    It tries up to three moves, starting from none of them and from all that hold any points.
    """
    scoring = {c for c in doubtful if any(points(line.cells[c]) for line in samples[c])}
    outermost = doubtful[:4] + doubtful[4:][-4:]
    rows = {
        line.number: {
            column: score for column, text in line.cells.items() if (score := points(text))
        }
        for column in outermost
        for line in samples[column]
    }.values()

    def balanced(choice: set[int]) -> int:
        # A row with no scores left in it also sums to zero, and shows nothing.
        chosen = ([row[column] for column in choice & row.keys()] for row in rows)
        return sum(bool(scores) and not sum(scores) for scores in chosen)

    choices = [
        start ^ set(moved)
        for start in (players, players | scoring)
        for n in range(4)
        for moved in combinations(outermost, n)
    ]
    best = max(choices, key=balanced)
    return best if balanced(best) > sum(map(bool, rows)) / 2 else players


def _is_mistyped_player(column: int, sample: list[Line], players: set[int]) -> bool:
    """A word or two among the players, or in rows that do not add up, stands for a score."""
    if len(players) < 2:
        return True
    among_players = min(players) < column < max(players)
    if len(sample) < 3:
        return among_players or count_balanced(sample, players) < len(sample)
    return among_players and count_balanced(sample, players) < len(sample) / 2

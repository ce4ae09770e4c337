"""Turns rows of hands, of single players or of running totals into games, and spots them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from itertools import groupby, pairwise
from statistics import fmean, median
from typing import NamedTuple

from scorekeeper.files.spreadsheets.grid import Row
from scorekeeper.files.spreadsheets.zeros import CROWDED_TABLE

# In running totals, the squared steps are under this share of the squared values.
_RUNNING = 0.7
_LARGEST_HAND = 200  # Where scores do not sum to zero, whole games reach more than this.


class Part(NamedTuple):
    """A row, with the date and number of the game that it belongs to."""

    game: tuple[date, str]
    row: Row


def size(scores: Mapping[str, float]) -> float:
    return sum(score**2 for score in scores.values())


def _step(before: Mapping[str, float], after: Mapping[str, int]) -> dict[str, float]:
    return {name: score - before.get(name, 0) for name, score in after.items()}


def looks_running(parts: Sequence[Part], zero_sum: bool) -> bool | None:
    """Say whether each row is close to the last, or None if there are too few to tell."""
    rows = [scores for scores, _ in groupby(part.row.scores for part in parts)]
    if len(rows) < (3 if zero_sum else 4):
        return None
    steps, totals = [], dict(rows[0])
    for row in rows[1:]:
        steps.append(_step(totals, row))
        totals |= row
    if not zero_sum:
        means = {name: fmean(row[name] for row in rows if name in row) for name in totals}
        return sum(map(size, steps)) < _RUNNING * sum(size(_step(means, row)) for row in rows)
    # Where players come and go, either the rows or the steps between them sum to zero.
    lead = sum(not sum(step.values()) for step in steps) - sum(
        not sum(r.values()) for r in rows[1:]
    )
    if abs(lead) > max(1, len(steps) / 4):
        return lead > 0
    oldest = min(size(rows[0]), size(rows[-1]))
    return oldest + sum(map(size, steps)) < _RUNNING * sum(map(size, rows))


def looks_like_hands(parts: Sequence[Part], zero_sum: bool, dated: bool) -> bool:
    """Say whether a day has many rows, each with the few, repeated amounts that one hand pays."""
    distinct = Counter(game for game, *_ in {(p.game, *p.row.scores.items()) for p in parts})
    if median(distinct.values()) < (3 if dated else 2) or (
        dated and len(parts) < 4 * len(distinct)
    ):
        return False
    paid = [[score for score in part.row.scores.values() if score] for part in parts]
    if not zero_sum:
        return median(max(map(abs, scores), default=0) for scores in paid) < _LARGEST_HAND
    return (
        fmean(len({*its}) <= 3 and len({*map(abs, its)}) < max(2, len(its)) for its in paid) >= 0.8
    )


def restarts_each_game(parts: Sequence[Part]) -> bool:
    """Say whether the running totals of hands begin again from zero in each game."""
    firsts = [(a.row.scores, b.row.scores) for a, b in pairwise(parts) if a.game != b.game]
    return sum(size(b) - size(_step(a, b)) for a, b in firsts) < 0


def steps_of(
    parts: Iterable[Part], totals: dict[str, int], each_game: bool, warnings: list[str]
) -> Iterator[Part]:
    """Turn running totals into scores. `totals` carries them from one table to the next."""
    before = None
    for game, row in parts:
        new_season = not before or before[0].year != game[0].year
        if each_game and game != before:
            totals.clear()
        elif new_season and size(row.scores) < size(_step(totals, row.scores)) / 2:
            warnings.append(f"The running totals begin again from zero in {row.place}.")
            totals.clear()
        scores = {name: total - totals.get(name, 0) for name, total in row.scores.items()}
        yield Part(game, row._replace(scores=scores))
        totals |= row.scores
        before = game


def join_hands(parts: Iterable[Part]) -> Iterator[Part]:
    for game, its in groupby(parts, lambda part: part.game):
        yield Part(game, _joined(part.row for part in its))


def join_players(parts: Iterable[Part]) -> Iterator[Part]:
    """Gather each game's players. Unnumbered games of one day end where they sum to zero."""
    games: dict[tuple[date, str], list[Row]] = defaultdict(list)
    for game, row in parts:
        games[game] += [row] if row.scores else []
    for game, rows in games.items():
        start = 0
        while start < len(rows):
            seated, end, balanced_at = dict[str, int](), start, 0
            while end < len(rows) and seated.keys().isdisjoint(rows[end].scores):
                seated |= rows[end].scores
                end += 1
                if not sum(seated.values()) and end - start > 1:
                    if end - start > CROWDED_TABLE and balanced_at and not game[1]:
                        break
                    balanced_at = end
            end = balanced_at if balanced_at and (end < len(rows) or not game[1]) else end
            yield Part(game, _joined(rows[start:end]))
            start = end


def _joined(rows: Iterable[Row]) -> Row:
    first, *others = rows
    scores = Counter(first.scores)
    for row in others:
        scores.update(row.scores)
    note = next(filter(None, (row.note for row in (first, *others))), "")
    return first._replace(scores=dict(scores), note=note)

"""Gives each column of a table its role."""

from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import islice

from scorekeeper.files.spreadsheets.balance import (
    count_balanced,
    find_players,
    is_counter,
    odd_ones_out,
)
from scorekeeper.files.spreadsheets.choices import Choices, Layout, Role
from scorekeeper.files.spreadsheets.dates import is_date
from scorekeeper.files.spreadsheets.grid import SAMPLE, Line
from scorekeeper.files.spreadsheets.scores import PAIR, is_number, is_score, is_text, points
from scorekeeper.files.spreadsheets.tables import (
    COUNT_WORD,
    DATE_WORD,
    NOTE_WORD,
    TOTAL_WORD,
    Table,
)
from scorekeeper.text import name_key


class Columns:
    """A table's columns, with the roles that were chosen and a guess for each of the others."""

    def __init__(self, table: Table, choices: Choices, titles: Collection[str], zero_sum: bool):
        self.table, self.headings = table, table.header.cells
        columns = enumerate(zip(*(line.cells for line in table.lines), strict=True))
        filled = {column: list(islice(filter(None, cells), SAMPLE)) for column, cells in columns}
        self._cells = {column: cells for column, cells in filled.items() if cells}
        chosen = {table.columns_by_key.get(name_key(x)): role for x, role in choices.roles.items()}
        self.roles: dict[int, Role] = {c: chosen[c] for c in self._cells if c in chosen}
        self.chosen = set(self.roles)
        self.doubtful: list[int] = []
        self.balances = False  # Whether the scores of most games sum to zero.
        self.titles = self._take_titles({name_key(title) for title in titles})
        self._take_date()
        self._take_scores(choices.rows, zero_sum)
        self._take("note", [c for c in self._free() if NOTE_WORD.search(self.headings[c])][:1])
        self._take("skipped", self._free())
        one_name = len(self.having("name")) == 1
        self.layout: Layout = choices.rows or ("players" if one_name else "games")

    def having(self, *roles: Role) -> list[int]:
        return sorted(column for column, role in self.roles.items() if role in roles)

    def first(self, role: Role) -> int | None:
        return next(iter(self.having(role)), None)

    def dated_lines(self) -> list[Line]:
        """List the lines that have a date, which no remark or total has, or else all of them."""
        date, lines = self.first("date"), self.table.lines
        return [line for line in lines if date is not None and is_date(line.cells[date])] or lines

    def _free(self) -> list[int]:
        return [column for column in self._cells if column not in self.roles]

    def _take(self, role: Role, columns: Collection[int]) -> None:
        self.roles |= {column: role for column in columns if column not in self.roles}

    def _take_titles(self, titles: set[str]) -> int | None:
        """Find the column that says which card game each row is."""
        for column in self.having("game") + self._free():
            cells = self._cells[column][:20]
            if sum(name_key(cell) in titles for cell in cells) > len(cells) / 2:
                self.roles[column] = "game"
                return column
        return None

    def _take_date(self) -> None:
        def fit(column: int) -> tuple[bool, bool, bool]:
            cells = self._cells[column][:20]
            dated = sum(map(is_date, cells)) >= len(cells) / 2
            # A score of five digits also reads as a date.
            return dated, bool(DATE_WORD.search(self.headings[column])), not is_score(cells[0])

        best = max(self._free(), key=fit, default=None)
        if best is not None and any(fit(best)[:2]) and not self.having("date"):
            self.roles[best] = "date"

    def _take_scores(self, layout: Layout | None, zero_sum: bool) -> None:
        if self.table.is_export and self.titles == 1:
            self._take("note", [2])
            self._take("player", self._free())
        others = [column for column in self._free() if _is_unlike_scores(self._cells[column])]
        fixed = self.having("player", "score")
        numeric = sorted({*self._free(), *fixed} - {*others})
        lines = self.dated_lines()
        lines = [
            x
            for x in lines[:: len(lines) // SAMPLE + 1]
            if any(points(x.cells[c]) for c in numeric)
        ]
        numbers = {column: [points(line.cells[column]) for line in lines] for column in numeric}
        scores = sorted(find_players(numbers, fixed, self._unlikely(numbers)))
        self.balances = count_balanced(numbers, scores) > len(lines) / 2
        others = [column for column in others if not NOTE_WORD.search(self.headings[column])]
        words = [column for column in others if not is_number(self._cells[column][0])]
        names = self.having("name") or self._name_columns(words, scores, layout, zero_sum)
        self._take("name", names)
        mistyped = [column for column in others if self._is_mistyped(column, scores)]
        if len(names) == 1:
            self._take_one_score(self.having("score") or (scores + mistyped or numeric)[:8])
        elif names:
            sides = 2 if len(names) == 4 > len(scores) else len(names)
            by_size = sorted(scores, key=lambda c: (c not in fixed, -max(map(abs, numbers[c]))))
            self._take("score", by_size[:sides])
        else:
            self._take("player", scores + mistyped)
            if count_balanced(numbers, scores) <= len(lines) / 3:
                self.doubtful = odd_ones_out({c: numbers[c] for c in scores}, self.chosen)

    def _unlikely(self, numbers: dict[int, list[int]]) -> set[int]:
        """Find the columns that are left out unless the sums need them."""
        date, columns = self.first("date") or 0, list(numbers)
        # Players stand together, so a few columns beyond the date are something else.
        beyond = min([c for c in columns if c < date], [c for c in columns if c > date], key=len)
        return {
            column
            for column, values in numbers.items()
            if not (heading := self.headings[column])
            or any(word.search(heading) for word in (TOTAL_WORD, NOTE_WORD, COUNT_WORD))
            or (column in beyond and min(values, default=0) >= 0)
            or (column in (columns[0], columns[-1]) and is_counter(values))
            or (
                not any(values)
                and len(values) > 4
                and self._cells[column].count("0") >= len(values)
            )
        }

    def _name_columns(
        self, words: list[int], scores: list[int], layout: Layout | None, zero_sum: bool
    ) -> list[int]:
        """Find the columns that say who played, where the headings do not."""
        sample = self.table.lines[:SAMPLE]
        values = {c: {*self._cells[c]} for c in words if len(self._cells[c]) > len(sample) / 2}
        # A column of winners or dealers names the headings.
        words = [column for column in values if values[column].isdisjoint(self.headings)]
        if self.having("player") or any(PAIR.search(self.headings[c]) for c in scores):
            return []
        if layout != "players":
            seen = Counter(value for column in words for value in values[column])
            seats = [c for c in words if any(seen[value] > 1 for value in values[c])]
            if not zero_sum and len(seats) < 2:
                seats = [column for column in words if column < max(scores, default=0)][-2:]
            if len(seats) in (3, 5) and len(seats) > len(scores):
                seats.pop()  # The winner.
            if len(seats) == len(scores) > 1 or (
                len(seats) > 1 and not (zero_sum and self.balances)
            ):
                return seats
        if not words or layout in ("games", "hands") or self.balances:
            return []
        days = self.table.filled_down(self.first("date"))
        met = {c: {*zip(days, (line.cells[c] for line in sample), strict=False)} for c in words}
        name = max(words, key=lambda column: len(met[column]) - len(values[column]) / 2)
        recur = len(met[name]) >= 3 * len({*days[:SAMPLE]}) and len(values[name]) < len(sample) / 2
        few = len(sample) > 1 and 0 < len(scores) < (3 if zero_sum else 2)
        adds_up = any(self._count_balanced_games(score, None) for score in scores[:8])
        return [name] if layout or recur or few or adds_up else []

    def _take_one_score(self, candidates: list[int]) -> None:
        """Find the score and the game's number, where each row is one player's."""
        adding_up = [score for score in candidates if self._count_balanced_games(score, None)]
        self.balances = bool(adding_up)
        self.doubtful = others if len(others := adding_up or candidates) > 1 else []
        self._take("score", others[:1])
        if adding_up and self.first("game") in (None, self.titles):
            games = {c: self._count_balanced_games(others[0], c) for c in self._free()[:8]}
            if games and max(games.values()) >= self._count_balanced_games(others[0], None):
                self._take("game", [max(games, key=games.__getitem__)])

    def _count_balanced_games(self, score: int, game: int | None) -> int:
        """Count the days, or their games, in which a column sums to zero; none unless most do."""
        table, games = self.table, defaultdict[tuple[str, str], list[int]](list)
        keys = zip(table.filled_down(self.first("date")), table.filled_down(game), strict=True)
        for key, line in zip(keys, table.lines, strict=True):
            games[key].append(points(line.cells[score]))
        balanced = [not sum(scores) for scores in games.values() if any(scores)]
        return sum(balanced) if sum(balanced) >= len(balanced) / 2 else 0

    def _is_mistyped(self, column: int, scores: list[int]) -> bool:
        """Say whether fractions, or a lone word, stand where a row lacks a score."""
        cells = next(line.cells for line in self.table.lines if line.cells[column])
        row = [points(cells[score]) for score in scores]
        is_short = bool(sum(row)) or not any(row)
        is_beside = min(scores, default=0) - 1 <= column <= max(scores, default=0) + 1
        is_lone = len(self._cells[column]) == 1 and is_beside
        return is_short and (is_lone or is_number(cells[column]))


def _is_unlike_scores(cells: list[str]) -> bool:
    return sum(map(is_text, cells)) > 4 * sum(map(is_score, cells))

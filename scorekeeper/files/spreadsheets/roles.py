"""Gives each column of a table its role."""

from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import islice

from scorekeeper.files.spreadsheets import balance
from scorekeeper.files.spreadsheets.choices import Choices, Layout, Role
from scorekeeper.files.spreadsheets.dates import is_date
from scorekeeper.files.spreadsheets.grid import Line
from scorekeeper.files.spreadsheets.scores import PAIR, is_number, is_score, is_text, points
from scorekeeper.files.spreadsheets.tables import DATE_WORD, NOTE_WORD, OTHER_WORDS, Table
from scorekeeper.text import name_key


class Columns:
    """A table's columns, with the roles that were chosen and a guess for each of the others."""

    def __init__(self, table: Table, choices: Choices, titles: Collection[str], zero_sum: bool):
        self.table, self.headings, self._zero_sum = table, table.header.cells, zero_sum
        columns = enumerate(zip(*(line.cells for line in table.lines), strict=True))
        filled = {c: list(islice(filter(None, cells), table.sample_size)) for c, cells in columns}
        self._cells = {column: cells for column, cells in filled.items() if cells}
        chosen = {table.columns_by_key.get(name_key(x)): role for x, role in choices.roles.items()}
        self.roles: dict[int, Role] = {c: chosen[c] for c in self._cells if c in chosen}
        self.chosen = set(self.roles)
        self.doubtful: list[int] = []
        self.balances = False  # Whether the scores of most games sum to zero.
        self.is_summed = False  # Whether a row adds up the others.
        self.titles = self._take_titles({name_key(title) for title in titles})
        self._take_date()
        if table.is_export and self.titles == 1:
            self._take("note", [2])
            self._take("player", self._free())
        self._take_scores(choices.rows)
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

    def _take_scores(self, layout: Layout | None) -> None:
        fixed = self.having("player", "score")
        others = [column for column in self._free() if _is_unlike_scores(self._cells[column])]
        numbers = self._numbers(sorted({*self._free(), *fixed} - {*others}))
        scores = balance.find_players(numbers, fixed, self._unlikely(numbers))
        share = balance.balanced_share(scores)
        self.balances = share > 1 / 2
        others = [column for column in others if not NOTE_WORD.search(self.headings[column])]
        mistyped = [column for column in others if self._is_mistyped(column, [*scores])]
        names = self.having("name") or self._name_columns(others, [*scores], layout)
        self._take("name", names)
        if len(names) == 1:
            self._take_one_score(self.having("score") or ([*scores, *mistyped] or [*numbers])[:8])
        elif names:
            sides = 2 if len(names) == 4 > len(scores) else len(names)
            largest = sorted(scores, key=lambda c: (c not in fixed, -sum(map(abs, scores[c]))))
            self._take("score", largest[:sides])
        else:
            self._take("player", [*scores, *mistyped])
            self.doubtful = balance.odd_ones_out(scores, fixed) if share <= 1 / 3 else []

    def _numbers(self, columns: list[int]) -> balance.Numbers:
        """Sample these columns from the whole table, since players come and go."""
        lines = self.dated_lines()
        spread = lines[:: len(lines) // self.table.sample_size + 1]
        rows = list(filter(any, ([points(line.cells[c]) for c in columns] for line in spread)))
        return {column: [row[n] for row in rows] for n, column in enumerate(columns)}

    def _unlikely(self, numbers: balance.Numbers) -> set[int]:
        """Find the columns that are left out unless the sums need them."""
        date, columns = self.first("date") or 0, list(numbers)
        # Players stand together, so a few columns beyond the date are something else.
        beyond = min([c for c in columns if c < date], [c for c in columns if c > date], key=len)
        largest = max((max(values, default=0) for values in numbers.values()), default=0)
        return {
            column
            for column, values in numbers.items()
            if not self.headings[column]
            or OTHER_WORDS.search(self.headings[column])
            or (column in beyond and min(values, default=0) >= 0)
            or (column in (columns[0], columns[-1]) and balance.is_counter(values))
            or (self._cells[column].count("0") >= len(values) > 4 and not any(values))
            or (not self._zero_sum and all(0 < value < min(50, largest / 10) for value in values))
        }

    def _name_columns(
        self, words: list[int], scores: list[int], layout: Layout | None
    ) -> list[int]:
        """Find the columns that say who played, where the headings do not."""
        if self.having("player") or any(PAIR.search(self.headings[c]) for c in scores):
            return []
        half = min(len(self.table.lines), self.table.sample_size) / 2
        names = {
            column: set(cells)
            for column in words
            if len(cells := self._cells[column]) > half and not is_number(cells[0])
            if set(cells).isdisjoint(self.headings)  # Or it is a column of winners or dealers.
        }
        if layout != "players" and (seats := self._seat_columns(names, scores)):
            return seats
        if not names or layout in ("games", "hands") or self.balances:
            return []
        return self._one_name_column(names, scores, is_certain=layout == "players")

    def _seat_columns(self, names: dict[int, set[str]], scores: list[int]) -> list[int]:
        """Find a name column for each score. They show by having the same people in them."""
        seen = Counter(name for its in names.values() for name in its)
        seats = [column for column in names if any(seen[name] > 1 for name in names[column])]
        if len(seats) < 2 and not self._zero_sum:
            seats = [column for column in names if column < max(scores, default=0)][-2:]
        if len(seats) in (3, 5) and len(seats) > len(scores):
            seats.pop()  # The winner.
        is_likely = len(seats) == len(scores) or not (self._zero_sum and self.balances)
        return seats if len(seats) > 1 and is_likely else []

    def _one_name_column(
        self, names: dict[int, set[str]], scores: list[int], is_certain: bool
    ) -> list[int]:
        """Find the names of a row for each player. They differ within a day, and come back."""
        sample = self.table.lines[: self.table.sample_size]
        days = self.table.filled_down(self.first("date"))[: len(sample)]
        met = {c: {*zip(days, (line.cells[c] for line in sample), strict=True)} for c in names}
        best = max(names, key=lambda column: len(met[column]) - len(names[column]) / 2)
        come_back = len(met[best]) >= 3 * len({*days}) and len(names[best]) < len(sample) / 2
        too_few_players = len(sample) > 1 and 0 < len(scores) < (3 if self._zero_sum else 2)
        adds_up = any(map(self._adds_up, scores[:8]))
        return [best] if is_certain or come_back or too_few_players or adds_up else []

    def _take_one_score(self, candidates: list[int]) -> None:
        """Find the score and the game's number, where each row is one player's."""
        adding_up = list(filter(self._adds_up, candidates))
        likely, self.balances = adding_up or candidates, bool(adding_up)
        self.doubtful = likely if len(likely) > 1 else []
        self._take("score", likely[:1])

        def count_games(number: int | None) -> int:
            games = self._games(likely[0], number)
            whole = [not sum(scores) if self.balances else len(scores) > 1 for scores in games]
            return sum(whole) if sum(whole) >= 0.9 * len(whole) else 0

        if likely and self.first("game") in (None, self.titles):
            best = max([*self._free()[:8], None], key=count_games)
            self._take("game", [best] if best is not None and count_games(best) else [])

    def _games(self, score: int, number: int | None) -> list[list[int]]:
        """Group a column's scores by day, and by the game's number if there is one."""
        table, games = self.table, defaultdict[tuple[str, str], list[int]](list)
        keys = zip(table.filled_down(self.first("date")), table.filled_down(number), strict=True)
        for key, line in zip(keys, table.lines, strict=True):
            games[key].append(points(line.cells[score]))
        return list(filter(any, games.values()))

    def _adds_up(self, score: int) -> bool:
        days = self._games(score, None)
        return sum(not sum(scores) for scores in days) >= max(1, len(days) / 2)

    def _is_mistyped(self, column: int, scores: list[int]) -> bool:
        """Say whether fractions, or a lone word, stand where a row lacks a score."""
        if OTHER_WORDS.search(self.headings[column]):
            return False
        is_beside = min(scores, default=0) - 1 <= column <= max(scores, default=0) + 1
        if not (is_number(self._cells[column][0]) or (is_beside and len(self._cells[column]) == 1)):
            return False
        cells = next(line.cells for line in self.table.lines if line.cells[column])
        row = [points(cells[score]) for score in scores]
        return bool(sum(row)) or not any(row)


def _is_unlike_scores(cells: list[str]) -> bool:
    return sum(map(is_text, cells)) > 4 * sum(map(is_score, cells))

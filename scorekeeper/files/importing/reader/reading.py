"""Read a file's bytes into games, oldest first."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from datetime import date
from itertools import compress, islice, pairwise

from scorekeeper.errors import Malformed, TooLarge
from scorekeeper.files import outcomes
from scorekeeper.files.importing.reader import cells, layouts, lines, zeros
from scorekeeper.files.importing.reader.cells import Order, Zero
from scorekeeper.files.importing.reader.choices import Choices, Spreadsheet
from scorekeeper.files.importing.reader.grid import MAX_ROWS, TOO_MANY_ROWS, Grid, Line, Row, quoted
from scorekeeper.files.importing.reader.roles import assign_roles
from scorekeeper.files.importing.reader.tables import Table, find_tables
from scorekeeper.files.importing.reader.workbook import open_file
from scorekeeper.files.importing.reader.worksheets import reasons_to_skip
from scorekeeper.text import clean_name, clean_note, count, day, listed, name_key, signed

Dated = list[tuple[date, Line]]

_NO_GAMES = "No games were found in this file. It needs a row of headings, with scores below them."
_NOT_READ = (
    "This sheet seems to have a row for each player in each hand, a layout that is not read; "
    "keep only each player’s final total in each game."
)


def read(
    data: bytes,
    *,
    zero: Zero | None = None,
    dates: Order | None = None,
    game: str = "Sheepshead",
    other_games: Collection[str] = ("Spades",),
    choices: Choices = Choices(),  # noqa: B008
    zero_sum: bool = True,
) -> Spreadsheet:
    """Read CSV, TSV, XLSX, XLS or ODS. Raise `Unsettled` where the file leaves a doubt."""
    choices = choices._replace(zero=zero or choices.zero, dates=dates or choices.dates)
    spreadsheet = Reader(open_file(data), choices, [game, *other_games], zero_sum).read()
    spreadsheet.check_settled()
    return spreadsheet


class Reader:
    """Finds the tables to read, which can be shown even if reading them then fails.

    `titles` names the card game to read, and then any others.
    """

    def __init__(self, grids: list[Grid], choices: Choices, titles: Sequence[str], zero_sum: bool):
        self.choices, self.read_as, self.titles, self.zero_sum = choices, choices, titles, zero_sum
        self.warnings, self.questions = list[str](), dict[str, str]()
        self._ask, self._warn = self.questions.setdefault, self.warnings.append
        self.looks_running: bool | None = None
        self.games_named = set[str]()  # The titles of the card games that it has rows of.
        self._spellings, self._carried = dict[str, str](), dict[Table, list[Line]]()
        self._running = layouts.RunningTotals(choices.restart)
        found = [table for grid in grids for table in find_tables(grid)]
        for table in found:
            assign_roles(table, choices, titles, zero_sum)
        self.headings = {heading for table in found for heading in table.header.cells}
        self.sheets = {grid.sheet: False for grid in grids if grid.sheet}  # Whether each is read.
        self.tables = list(self._choose_tables(found))

    def _choose_tables(self, found: list[Table]) -> Iterator[Table]:
        sheets = {name_key(name): name for name in self.sheets}
        for name in self.choices.sheets:
            if sheets and name_key(name) not in sheets:
                there = listed(map(quoted, self.sheets), "or")
                raise Malformed(f"This workbook has no sheet {quoted(name)}; choose {there}.")
        reasons = reasons_to_skip(found, not self.choices.played_on, self.zero_sum)
        usable = {table.grid.sheet for table in found if table not in reasons}
        used = {sheets[name_key(name)] for name in self.choices.sheets if sheets} or usable
        why = {table.grid.sheet: reasons.get(table, "was not chosen") for table in found}
        for name in self.sheets:
            self.sheets[name] = name in used
            if name not in used or name not in why:
                reason = why.get(name, "has no table of games")
                self._warn(f"Skipped sheet “{name}”, which {reason}.")
        for table in (table for table in found if table.grid.sheet in used):
            if table in reasons and table.grid.sheet in usable:
                self._warn(f"Skipped the table at {table.place}, which {reasons[table]}.")
            else:
                yield table

    def read(
        self, opening: Mapping[str, int] | None = None, who: Callable[[str], str] = name_key
    ) -> Spreadsheet:
        """Read the tables, once. Running totals go on from `opening`, by `who` a name is."""
        self._running.who = who
        orders = {table: lines.shown_order(table) for table in self.tables}
        shown = set(orders.values()) - {None}
        shared = shown.pop() if len(shown) == 1 else None
        dated = {t: self._dated_lines(t, self.choices.dates or orders[t] or shared) for t in orders}
        if sum(map(len, dated.values())) > MAX_ROWS:
            raise TooLarge(TOO_MANY_ROWS)
        names = {table: self._headings(table, dated[table]) for table in self.tables}
        rows, readings = list[Row](), list[zeros.Reading]()
        for table in sorted(filter(dated.get, dated), key=lambda table: dated[table][0][0]):
            games = self._games(table, names[table], dated[table], None if readings else opening)
            settled, reading = zeros.settle(games, table, self.choices.zero)
            rows += self._checked(settled)
            readings.append(reading)
        if not rows:
            raise Malformed(" ".join([_NO_GAMES, *self.warnings[:3]]))
        self._doubt_restarts()
        rows.sort(key=lambda row: row.played_on)
        played = {name for row in rows for name in row.scores}
        players = [name for name in self._spellings.values() if name in played]
        zero, reason = zeros.explain(readings)
        has_notes = all(table.having("note") for table in self.tables)
        how = self.warnings, self.questions, self.read_as
        return Spreadsheet(players, rows, zero, reason, *how, has_notes)

    def _dated_lines(self, table: Table, order: Order | None) -> Dated:
        """Pick the lines that hold scores, and put them in the order played."""
        of_sheet = f" in sheet “{table.grid.sheet}”" if table.grid.sheet else ""
        for name in map(table.column_name, sorted({*table.having("skipped")} - table.chosen)):
            self._warn(f"Ignored {name}{of_sheet}, which is not a player’s scores.")
        if table.doubtful:
            names = listed(map(table.column_name, table.doubtful[:5]))
            self._ask("roles", f"It is not clear whether the numbers in {names} are scores.")
        others = lines.by_game(table, self.titles)
        self.games_named.update(others)
        kept = others.pop(self.titles[0], [])
        for title, its in others.items():
            rows = count(len(its), "row")
            self._warn(f"Skipped {rows} of {title}. To add those, import the file as {title}.")
        if carried := self._carried.setdefault(table, lines.carried_over(table, kept)):
            self._warn(f"Took {table.grid.place(carried[0])} for totals carried over, not a game.")
            kept = kept[len(carried) :] if carried[0] is kept[0] else kept[: -len(carried)]
        kept = lines.without_totals(table, kept, self.warnings)
        if table.having("date"):
            days = lines.read_dates(table, kept, order or "mdy", self.warnings)
            if not order and (doubt := lines.doubt_order(table, kept)):
                self._ask("dates", doubt)
        else:
            days = [self.choices.played_on or date.min] * len(kept)
            if not self.choices.played_on:
                self._ask("played_on", f"There are no dates{of_sheet or ' in this file'}.")
        falls = sum((a > b) - (a < b) for a, b in pairwise(days))
        newest_first = falls > 0 if falls else bool(table.outcome_columns)
        dated = list(zip(days, kept, strict=True))
        return sorted(dated[::-1] if newest_first else dated, key=lambda pair: pair[0])

    def _games(
        self, table: Table, names: dict[int, str], dated: Dated, opening: Mapping[str, int] | None
    ) -> Iterator[Row]:
        """Judge from a sample what the rows are, and then read them all that way."""

        def parts() -> Iterator[Row]:
            rows = self._read_lines(table, names, dated)
            return iter(self._join_players(rows)) if table.layout == "players" else rows

        layout = table.layout
        if not (sample := list(islice(parts(), table.grid.sample_size))):
            return iter(())
        running = self._is_running(table, sample)
        if running and dated[0][0] == dated[-1][0] and self._is_newest_first(sample):
            dated.reverse()
            sample = list(islice(parts(), table.grid.sample_size))
        each_game = layout != "players" and layouts.restarts_each_game(sample)
        carried = self._read_lines(table, names, [(date.min, x) for x in self._carried[table]])
        opening = {name: n for row in carried for name, n in row.scores.items()} or opening
        scores = [*layouts.RunningTotals().steps(sample, each_game, opening)] if running else sample
        if not self.choices.rows and not table.is_export and self._doubt_rows(table, scores):
            layout = "hands"
        if self.zero_sum and not table.is_export:
            self._doubt_players(table, scores)
        self.read_as = self.read_as._replace(rows=layout, running=running)
        rows, each_game = parts(), each_game and layout == "hands"
        if running:
            rows = self._running.steps(rows, each_game, opening)
        return layouts.join_hands(rows) if layout == "hands" else rows

    def _is_running(self, table: Table, sample: list[Row]) -> bool:
        if table.is_export or len(table.having("name")) > 1:
            return bool(self.choices.running)
        looks = layouts.looks_running(sample, self.zero_sum)
        self.looks_running = self.looks_running or looks
        if looks and self.choices.running is None:
            text = f"From {sample[0].place}, each row is close to the last, as in running totals."
            self._ask("running", text)
        elif self._carried[table] and self.choices.running is None:
            self._ask("running", "Totals are carried over, so the rest may be running totals.")
        return bool(looks if self.choices.running is None else self.choices.running)

    def _is_newest_first(self, sample: list[Row]) -> bool:
        """Take the smaller end for the oldest, and ask if neither is clearly smaller."""
        first, last = layouts.size(sample[0].scores), layouts.size(sample[-1].scores)
        if not self.choices.first and len(sample) > 1 and max(first, last) < 3 * min(first, last):
            self._ask("first", "No date shows whether the oldest or the newest row comes first.")
        newest_first = self.choices.first == "newest" if self.choices.first else first > last
        self.read_as = self.read_as._replace(first="newest" if newest_first else "oldest")
        return newest_first

    def _doubt_rows(self, table: Table, sample: list[Row]) -> bool:
        """Ask what a row is, if that is in doubt, and say whether it is likelier a hand."""
        title, dated, names = self.titles[0], bool(table.having("date")), table.having("name")
        if self.zero_sum and names and not table.balances:
            self._ask("game", f"Names stand beside scores that do not sum to zero, unlike {title}.")
        elif table.balances and not self.zero_sum:
            self._ask("game", f"The scores in each row sum to zero, unlike {title}.")
        elif not names and layouts.looks_like_hands(sample, self.zero_sum, dated):
            self._ask("rows", "Each row looks more like one hand than a whole game.")
            return True
        return False

    def _doubt_players(self, table: Table, sample: list[Row]) -> None:
        """Ask which columns are players if most rows are off, unless some were chosen."""
        columns, off = table.having("player"), sum(bool(sum(x.scores.values())) for x in sample)
        chosen = (line.cells[column] for column in table.chosen for line in table.lines[:50])
        if columns and off > len(sample) / 2 and not any(map(cells.is_score, chosen)):
            names = [table.labels[column] for column in columns[:12]]
            which = listed([*names, "others"] if columns[12:] else names)
            question = f"Which of {which} are players?" if columns[1:] else f"Is {which} a player?"
            self._ask("players", f"Most rows do not sum to zero. {question}")
            table.is_off = True
            self.questions.pop("roles", None)

    def _doubt_restarts(self) -> None:
        restarts, chosen = self._running.restarts, self.choices.restart
        for place, is_sure in restarts.items():
            self.read_as = self.read_as._replace(restart=chosen is not False)
            if chosen is None and not is_sure:
                self._ask("restart", f"The running totals fall back towards zero in {place}.")
            elif chosen is not False:
                self._warn(f"The running totals begin again from zero in {place}.")

    def _join_players(self, rows: Iterator[Row]) -> list[Row]:
        """Refuse rows of players that make no games, and ask before parting a day's players."""
        splits: dict[str, bool] = {}
        games = list(layouts.join_players(rows, self.choices.split is not False, splits))
        numbered = [row.game for row in games if row.number]
        alone = sum(len(row.scores) == 1 for row in games) > len(games) / 2
        if len({*numbered}) < len(numbered) and (alone or self.choices.running):
            raise Malformed(_NOT_READ)
        for place, is_sure in splits.items():
            self.read_as = self.read_as._replace(split=True)
            if self.choices.split is None and not is_sure:
                self._ask("split", f"Another table’s game may begin in {place}.")
        return games

    def _headings(self, table: Table, dated: Dated) -> dict[int, str]:
        """Name the players' columns, but for those that only another card game fills."""
        filled = [c for c in table.having("player") if any(line.cells[c] for _, line in dated)]
        names = {column: self._name(table, table.header, [column]) for column in filled}
        firsts: dict[str, int] = {}
        for column, name in names.items():
            if (first := firsts.setdefault(name, column)) != column:
                both = listed(map(table.column_name, (first, column)))
                self._warn(f"Took {both} in {table.place} for one player.")
        return names

    def _name(self, table: Table, line: Line, columns: list[int]) -> str:
        """Read a player's or a side's name, spelled as when first met in the file."""
        if not (text := " & ".join(filter(None, (line.cells[column] for column in columns)))):
            raise table.unreadable(line, columns[0], "write whose scores these are")
        try:
            for name in [text] if self.zero_sum else cells.ANY_PAIR.split(text):
                clean_name(name)
        except Malformed as error:
            raise Malformed(f"Cannot read {table.describe(line, columns[0])}. {error}") from None
        return self._spellings.setdefault(name_key(text), clean_note(text))

    def _read_lines(self, table: Table, names: dict[int, str], dated: Dated) -> Iterator[Row]:
        seats, noted = table.seats(), table.first("note")
        numbered = next((c for c in table.having("game") if c != table.titles), None)
        games = dict(zip((x.number for x in table.lines), table.filled_down(numbered), strict=True))
        for played_on, line in dated:
            place, scores = table.grid.place(line), dict[str, int]()
            for column in (
                c for c in compress(range(len(line.cells)), line.cells) if c in names or c in seats
            ):
                if (score := cells.parse_score(line.cells[column])) is not None:
                    name = names.get(column) or self._name(table, line, seats[column])
                    if name in scores:
                        raise Malformed(f"{name} has scores in two columns of {place}; remove one.")
                    scores[name] = score
                elif cells.is_text(line.cells[column]):
                    raise table.unreadable(line, column, cells.SCORE_ADVICE)
            note = "" if noted is None else cells.parse_note(line.cells[noted])
            row = Row(place, played_on, scores, note, number=games[line.number])
            if any(texts := ["" if c is None else line.cells[c] for c in table.outcome_columns]):
                outcome = outcomes.read(texts, scores, place)
                scores.update({name: scores[name] + n for name, n in outcome.shares.items()})
                row = row._replace(outcome=outcome)
            yield row

    def _checked(self, games: list[Row]) -> list[Row]:
        for row in games:
            if self.zero_sum and (total := sum(row.scores.values())):
                self._warn(f"The scores in {_place(row)} sum to {signed(total)}, not zero.")
            if not row.scores:
                self._warn(f"Skipped {_place(row)}, in which nobody played.")
        return [row for row in games if row.scores]


def _place(row: Row) -> str:
    return row.place if row.played_on == date.min else f"{row.place} ({day(row.played_on)})"

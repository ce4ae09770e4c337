"""From a file's bytes to its games, oldest first."""

import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import compress, count, islice, pairwise

from scorekeeper.errors import Malformed
from scorekeeper.files.spreadsheets import layouts, lines, zeros
from scorekeeper.files.spreadsheets.choices import AmbiguousDates, Choices, Question, Unsettled
from scorekeeper.files.spreadsheets.dates import Order
from scorekeeper.files.spreadsheets.grid import MAX_ROWS, Line, Row, too_many_rows
from scorekeeper.files.spreadsheets.layouts import Part
from scorekeeper.files.spreadsheets.roles import Columns
from scorekeeper.files.spreadsheets.scores import PAIR, NoScore, parse_score
from scorekeeper.files.spreadsheets.survey import Survey, open_file, survey
from scorekeeper.files.spreadsheets.zeros import Zero
from scorekeeper.games.shapes import MAX_POINTS
from scorekeeper.text import MAX_NOTE, clean_name, clean_note, day, listed, name_key, signed

_NO_GAMES = "No games were found in this file. It needs a row of headings, with scores below them."
_WHOLE_POINTS = f"scores are whole points, within ±{MAX_POINTS:,}; leave it empty if absent"
_NO_DATE = date.min


@dataclass(frozen=True)
class Spreadsheet:
    """While there are `questions`, the rows are only the likeliest reading."""

    players: list[str]
    rows: list[Row]
    zero: Zero
    zero_reason: str
    warnings: list[str]
    questions: list[Question] = field(default_factory=list)
    read_as: Choices = Choices()  # noqa: RUF009
    looks_running: bool | None = None

    def check_settled(self) -> None:
        if self.questions:
            about_dates = any(question.choice == "dates" for question in self.questions)
            texts = " ".join(question.text for question in self.questions)
            raise (AmbiguousDates if about_dates else Unsettled)(texts)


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
    titles = [game, *other_games]
    found = survey(open_file(data), choices, titles, zero_sum)
    spreadsheet = Reader(found, choices, titles, zero_sum).read()
    spreadsheet.check_settled()
    return spreadsheet


class Reader:
    """Reads the surveyed tables. `titles` names the card game to read, and then any others."""

    def __init__(self, found: Survey, choices: Choices, titles: Sequence[str], zero_sum: bool):
        self.tables, self.choices, self.read_as = found.tables, choices, choices
        self.titles, self.zero_sum = titles, zero_sum
        self.warnings, self.questions = list(found.skipped), list[Question]()
        self.looks_running: bool | None = None
        self.spellings: dict[str, str] = {}
        self.running_totals: dict[str, int] = {}

    def read(self) -> Spreadsheet:
        orders = {each: lines.shown_order(each) for each in self.tables}
        shown = set(orders.values()) - {None}
        shared = shown.pop() if len(shown) == 1 else None
        dated = {each: self._dated_lines(each, orders[each] or shared) for each in self.tables}
        if sum(map(len, dated.values())) > MAX_ROWS:
            raise too_many_rows()
        names = {each: self._headings(each) for each in self.tables}
        rows, readings = list[Row](), list[zeros.Reading]()
        for columns in sorted(filter(dated.get, dated), key=lambda each: dated[each][0][0]):
            games = self._games(columns, names[columns], dated[columns])
            settled, reading = zeros.settle(games, columns.table.place, self._known_zero(columns))
            rows += self._checked(settled)
            readings.append(reading)
        if not rows:
            raise Malformed(" ".join([_NO_GAMES, *self.warnings[:3]]))
        rows.sort(key=lambda row: row.played_on)
        played = {name for row in rows for name in row.scores}
        return Spreadsheet(
            [name for name in self.spellings.values() if name in played],
            rows,
            *zeros.explain(readings),
            self.warnings,
            self.questions,
            self.read_as,
            self.looks_running,
        )

    def _ask(self, choice: str, text: str) -> None:
        if all(question.choice != choice for question in self.questions):
            self.questions.append(Question(choice, text))

    def _dated_lines(self, columns: Columns, order: Order | None) -> list[tuple[date, Line]]:
        """Pick the lines that hold scores, and put them in the order played."""
        table, warnings = columns.table, self.warnings
        of_sheet = f" in sheet “{table.grid.sheet}”" if table.grid.sheet else ""
        for column in sorted({*columns.having("skipped")} - columns.chosen):
            name = table.column_name(column)
            warnings.append(f"Ignored {name}{of_sheet}, which is not a player’s scores.")
        if columns.doubtful:
            names = listed(map(table.column_name, columns.doubtful[:5]))
            self._ask("roles", f"It is not clear whether the numbers in {names} are scores.")
        kept = lines.lines_of_game(columns, self.titles, warnings)
        kept = lines.without_totals(columns, kept, warnings)
        if columns.having("date"):
            order = self.choices.dates or order
            days = lines.read_dates(columns, kept, order, warnings, self._ask)
        else:
            days = [self.choices.played_on or _NO_DATE] * len(kept)
            if not self.choices.played_on:
                self._ask("played_on", f"There are no dates{of_sheet or ' in this file'}.")
        newest_first = sum((a > b) - (a < b) for a, b in pairwise(days)) > 0
        dated = list(zip(days, kept, strict=True))
        return sorted(dated[::-1] if newest_first else dated, key=lambda pair: pair[0])

    def _games(
        self, columns: Columns, names: dict[int, str], dated: list[tuple[date, Line]]
    ) -> Iterator[Row]:
        choices, layout, size = self.choices, columns.layout, columns.table.sample_size
        sample = list(islice(self._parts(columns, names, dated), size))
        if not sample:
            return iter(())
        running = self._is_running(columns, sample)
        if running and dated[0][0] == dated[-1][0] and self._is_newest_first(sample):
            dated = dated[::-1]
            sample = list(islice(self._parts(columns, names, dated), size))
        each_game = layout != "players" and layouts.restarts_each_game(sample)
        scores = list(layouts.steps_of(sample, {}, each_game, [])) if running else sample
        if not choices.rows and self._doubt_rows(columns, scores):
            layout = "hands"
        self.read_as = self.read_as._replace(rows=layout, running=running)
        parts = self._parts(columns, names, dated)
        if running:
            each_game &= layout == "hands"
            parts = layouts.steps_of(parts, self.running_totals, each_game, self.warnings)
        return (part.row for part in (layouts.join_hands(parts) if layout == "hands" else parts))

    def _is_running(self, columns: Columns, sample: list[Part]) -> bool:
        if columns.table.is_export or len(columns.having("name")) > 1:
            return bool(self.choices.running)
        looks = not columns.is_summed and layouts.looks_running(sample, self.zero_sum)
        self.looks_running = self.looks_running or looks
        if looks and self.choices.running is None:
            start = sample[0].row.place
            text = f"From {start}, each row is close to the last, as in running totals."
            self._ask("running", text)
        return bool(looks if self.choices.running is None else self.choices.running)

    def _is_newest_first(self, sample: list[Part]) -> bool:
        """Take the smaller end for the oldest, and ask if neither is clearly smaller."""
        first, last = (layouts.size(part.row.scores) for part in (sample[0], sample[-1]))
        if not self.choices.first and len(sample) > 1 and max(first, last) < 3 * min(first, last):
            self._ask("first", "No date shows whether the oldest or the newest row comes first.")
        newest_first = self.choices.first == "newest" if self.choices.first else first > last
        self.read_as = self.read_as._replace(first="newest" if newest_first else "oldest")
        return newest_first

    def _doubt_rows(self, columns: Columns, sample: list[Part]) -> bool:
        """Ask what a row is, if that is in doubt, and say whether it is likelier a hand."""
        title, dated, names = self.titles[0], bool(columns.having("date")), columns.having("name")
        if self.zero_sum and names and not columns.balances:
            self._ask("game", f"Names stand beside scores that do not sum to zero, unlike {title}.")
        elif columns.balances and not self.zero_sum and not columns.table.is_export:
            self._ask("game", f"The scores in each row sum to zero, unlike {title}.")
        elif not names and layouts.looks_like_hands(sample, self.zero_sum, dated):
            self._ask("rows", "Each row looks more like one hand than a whole game.")
            return True
        return False

    def _headings(self, columns: Columns) -> dict[int, str]:
        table = columns.table
        names = {c: self._name(columns, table.header, [c]) for c in columns.having("player")}
        firsts: dict[str, int] = {}
        for column, name in names.items():
            if (first := firsts.setdefault(name, column)) != column:
                both = listed(map(table.column_name, (first, column)))
                self.warnings.append(f"Took {both} in {table.place} for one player.")
        return names

    def _name(self, columns: Columns, line: Line, cells: list[int]) -> str:
        """Read a player's or a side's name, spelled as when first met in the file."""
        text = " & ".join(filter(None, (line.cells[column] for column in cells)))
        if not text:
            raise columns.table.unreadable(line, cells[0], "write whose scores these are")
        try:
            for name in [text] if self.zero_sum else PAIR.split(text):
                clean_name(name)
        except Malformed as error:
            cell = columns.table.describe(line, cells[0])
            raise Malformed(f"Cannot read {cell}. {error}") from None
        return self.spellings.setdefault(name_key(text), clean_note(text))

    def _parts(
        self, columns: Columns, names: dict[int, str], dated: list[tuple[date, Line]]
    ) -> Iterator[Part]:
        parts = self._read_lines(columns, names, dated)
        return layouts.join_players(parts) if columns.layout == "players" else parts

    def _read_lines(
        self, columns: Columns, names: dict[int, str], dated: list[tuple[date, Line]]
    ) -> Iterator[Part]:
        table, note = columns.table, columns.first("note")
        seats = _seats(columns)
        numbered = next((c for c in columns.having("game") if c != columns.titles), None)
        games = dict(zip((x.number for x in table.lines), table.filled_down(numbered), strict=True))
        for played_on, line in dated:
            place, scores = table.grid.place(line), dict[str, int]()
            for column in compress(count(), line.cells):
                is_scored = column in names or column in seats
                if not is_scored or (score := parse_score(line.cells[column])) is NoScore.ABSENT:
                    continue
                if not isinstance(score, int):
                    raise table.unreadable(line, column, _WHOLE_POINTS)
                name = names.get(column) or self._name(columns, line, seats[column])
                if name in scores:
                    raise Malformed(f"{name} has scores in two columns of {place}; remove one.")
                scores[name] = score
            row = Row(place, played_on, scores, "" if note is None else _note(line.cells[note]))
            yield Part((played_on, games[line.number]), row)

    def _known_zero(self, columns: Columns) -> tuple[Zero, str] | None:
        if self.choices.zero:
            return self.choices.zero, "as you chose"
        if columns.table.is_export:
            return "score", "as in every history that Scorekeeper exports"
        return ("score", "since a name stands beside it") if columns.having("name") else None

    def _checked(self, games: Iterable[Row]) -> Iterator[Row]:
        for row in games:
            total = sum(row.scores.values()) if self.zero_sum else 0
            if total or not row.scores:
                place = row.place + (f" ({day(row.played_on)})" if row.played_on > _NO_DATE else "")
                self.warnings.append(
                    f"The scores in {place} sum to {signed(total)}, not zero."
                    if row.scores
                    else f"Skipped {place}, in which nobody played."
                )
            if row.scores:
                yield row


def _seats(columns: Columns) -> dict[int, list[int]]:
    """Give each score column its name column, or its two for a pair."""
    names, scores = columns.having("name"), columns.having("score")
    if len(names) not in (len(scores), 2 * len(scores)):
        raise Malformed("Each score column needs a name column, or two for a pair; change a role.")
    width = len(names) // max(1, len(scores))
    return {score: names[n * width : (n + 1) * width] for n, score in enumerate(scores)}


def _note(text: str) -> str:
    letters = (" " if unicodedata.category(c) in ("Cc", "Cn") else c for c in text)
    return clean_note(" ".join(unicodedata.normalize("NFC", "".join(letters)).split())[:MAX_NOTE])

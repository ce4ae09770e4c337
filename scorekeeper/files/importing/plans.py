"""Plan an import, as a dry run that stores nothing."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from scorekeeper.errors import Conflict
from scorekeeper.files.importing import carrying, recording, repeats
from scorekeeper.files.importing.edits import Edit
from scorekeeper.files.importing.reader import Row, Spreadsheet
from scorekeeper.files.importing.repeats import Known, Mark, Totals
from scorekeeper.files.importing.roster import Merge, Roster
from scorekeeper.files.importing.sides import seat_sides
from scorekeeper.files.importing.sources import Source
from scorekeeper.files.outcomes import UNFINISHED
from scorekeeper.games.card_game import CardGame
from scorekeeper.text import day, name_key, number

# These can be ticked like a merge, to say what becomes of rows that are nearly a stored game.
UPDATE, KEEP, AS_NEW = "update", "keep", "as-new"
# And these, to say where running totals start, and that their look-alikes are different people.
CARRY_ON, FROM_ZERO, APART = "carry-on", "from-zero", "apart"


class Respelling(NamedTuple):
    """A stored player whom the file now calls something else, in so many of their games."""

    merge: Merge
    rows: int


class Total(NamedTuple):
    name: str
    games: int
    result: str  # Points, or wins and losses.


@dataclass(frozen=True)
class Plan:
    """For one file. `players` gives the scorebook's name for each name in the file."""

    file_name: str
    spreadsheet: Spreadsheet
    new_rows: list[tuple[Row, Totals]]
    players: dict[str, str]
    new_players: list[str]
    matched_players: dict[str, str]
    offers: list[Merge]
    merges: list[Merge]
    respellings: Sequence[Respelling] = ()
    edits: Sequence[Edit] = ()
    updates: Sequence[Edit] = ()  # The edits, if `UPDATE` is ticked.
    undecided: int = 0  # Rows that may count twice, until something is ticked.
    earlier: Mapping[str, int] = field(default_factory=dict)  # Totals that it may carry on from.
    handovers: Sequence[Merge] = ()  # The offers that would join two columns of running totals.
    waits_for: str | None = None  # One of those two fields, or "later", if that is decided first.
    respelled: Sequence[Merge] = ()  # The respellings that are ticked.

    @property
    def already_there(self) -> int:
        others = len(self.new_rows) + len(self.updates) + self.undecided
        return len(self.spreadsheet.rows) - others

    def totals(self, game: CardGame) -> list[Total]:
        """Add up each player's results in the whole file, best first."""
        ranking, figures = game.ranking, defaultdict[str, Counter[str]](Counter)
        for row in self.spreadsheet.rows:
            won = recording.winners(game, row)
            counts = bool(won) or (ranking.counts_unfinished and any(row.scores.values()))
            for name, score in row.scores.items():
                its = figures[self.players[name]]
                its["games"] += counts
                its["points"] += score
                its["wins" if name in won else "losses"] += 0 < len(won) < len(row.scores)

        def total(name: str) -> Total:
            its = figures[name]
            record = f"{its['wins']}–{its['losses']}"
            return Total(name, its["games"], number(its["points"]) if ranking.zero_sum else record)

        def rank(name: str) -> list[int]:
            return [measure.order(figures[name][measure.name]) for measure in ranking.standings]

        return [*map(total, sorted(figures, key=rank))]


def plan(
    book_id: int, game: CardGame, sources: Sequence[Source], ticked: Collection[str] = ()
) -> list[Plan]:
    """Plan each file as if those before it were in.

    `ticked` holds the tokens of merges, and any of the answers above.
    """
    days = [row.played_on for source in sources for row in source.spreadsheet.rows]
    known = repeats.known_games(book_id, game.key, min(days), max(days)) if days else []
    roster = Roster(book_id)
    plans: list[Plan] = []
    for source in sources:
        if plans:
            added = [*plans[-1].new_rows, *((edit.row, edit.totals) for edit in plans[-1].updates)]
            running = bool(plans[-1].spreadsheet.read_as.running)
            known += [Known(totals, totals, running=running) for _, totals in added]
            roster.names.update({name_key(name): name for name in plans[-1].new_players})
        plans.append(_Planner(book_id, game, source, roster, known, ticked).plan())
    roster.check_made({*ticked} - {UPDATE, KEEP, AS_NEW, CARRY_ON, FROM_ZERO, APART})
    return plans


def check_replaced_once(plans: Sequence[Plan]) -> None:
    """Refuse to update a game that an earlier file replaces, since its successor has no id yet."""
    replaced_by: dict[str, str] = {}
    for each in plans:
        for edit in each.updates:
            if earlier := replaced_by.get(edit.game.public_id):
                raise Conflict(
                    f"{earlier} and {each.file_name} ({edit.row.place}) both change a game of "
                    f"{day(edit.row.played_on)}; import them one at a time."
                )
            if edit.replaces:
                replaced_by[edit.game.public_id] = each.file_name


@dataclass
class _Planner:
    book_id: int
    game: CardGame
    source: Source
    roster: Roster
    known: Sequence[Known]
    ticked: Collection[str]

    def plan(self) -> Plan:
        ticked, who, stored = self.ticked, self.roster.who, self.roster.names
        self._take(self.source.spreadsheet)
        offers = self.roster.meet(self.rows, ticked)
        start = self._carry_on()
        self._match()
        respellings, waiting = self._respellings()
        names = {key: name for name, key in self.keys.items()} | stored
        edited = self._edits(waiting, names)
        updates = edited if UPDATE in ticked else {}
        near = {*edited, *waiting}.intersection(self.new) - {*updates}
        left_out = near if AS_NEW not in ticked or KEEP in ticked else set()
        new = [number for number in self.new if number not in updates and number not in left_out]
        undecided = 0 if KEEP in ticked else len(left_out)
        offers = [o for o in offers if all(o.name != r.merge.into for r in respellings)]
        running = {*self.keys.values(), *start.opening} if self.sheet.read_as.running else set()
        handovers = [offer for offer in offers if name_key(offer.into) in running]
        is_open = handovers and {APART, *(offer.token for offer in handovers)}.isdisjoint(ticked)
        waits_for = (start.doubt or ("handovers" if is_open else None)) if self.new else None
        if waits_for:
            new, edited, updates, undecided = [], {}, {}, len(self.new)
        players = {name: names[who(key)] for name, key in self.keys.items()}
        matched = {name: players[name] for name, key in self.keys.items() if who(key) in stored}
        playing = {name for number in (*new, *updates) for name in self.rows[number].scores}
        return Plan(
            self.source.file_name,
            self.sheet,
            [(self.rows[number], self.totals[number]) for number in new],
            players,
            new_players=sorted({players[name] for name in playing - {*matched}}, key=name_key),
            matched_players=dict(sorted(matched.items(), key=lambda pair: self.keys[pair[0]])),
            offers=offers,
            merges=[offer for offer in offers if offer.token in ticked],
            respellings=respellings,
            respelled=[merge for merge, _ in respellings if merge.token in ticked],
            edits=list(edited.values()),
            updates=list(updates.values()),
            undecided=undecided,
            earlier={names.get(key, key): total for key, total in start.earlier.items()},
            handovers=handovers,
            waits_for=waits_for,
        )

    def _take(self, sheet: Spreadsheet) -> None:
        if not self.game.ranking.zero_sum:
            sheet = seat_sides(self.book_id, self.game, sheet)
        warnings = [*sheet.warnings, *recording.cautions(self.game, sheet.rows)]
        self.sheet, self.rows = replace(sheet, warnings=warnings), sheet.rows
        self.keys = {name: name_key(name) for name in sheet.players}
        self.totals = [
            Totals(
                row.played_on.isoformat(),
                {self.keys[name]: n for name, n in row.scores.items()},
                row.note if row.note or sheet.has_notes else None,
                row.opening,
            )
            for row in self.rows
        ]

    def _carry_on(self) -> carrying.Start:
        """Read running totals again, from where they stood, and with one total for each player."""
        sheet, reread, ticked = self.source.spreadsheet, self.source.reread, self.ticked
        if not sheet.read_as.running or not reread:
            return carrying.Start()
        new_keys = dict(token.partition(" ")[::2] for token in ticked)

        def who(name: str) -> str:
            key = self.roster.who(name_key(name))
            return new_keys.get(key) or key

        stored = [game.as_read for game in self.known if game.running and game.as_read]
        start = carrying.find_start(self.totals, stored, sheet.read_as, who)
        if CARRY_ON in ticked and start.earlier:
            start = carrying.Start(start.earlier, start.earlier)
        if start.opening or len({*map(who, sheet.players)}) < len(sheet.players):
            self._take(reread(start.opening, who))
        return start._replace(doubt=None) if FROM_ZERO in ticked else start

    def _mark(self, totals: Totals) -> Mark:
        """Leave out the zeros that may mean absence, so that either reading gives the same game."""
        who, zeros = self.roster.who, not self.game.ranking.zero_sum
        scores = [(who(key), n) for key, n in totals.scores.items() if n or zeros]
        return Mark(totals.date, frozenset(scores))

    def _match(self) -> None:
        self.marks = [*map(self._mark, self.totals)] if self.known else []
        stories = ((row.note, row.ending == UNFINISHED) for row in self.rows)
        rows = [*zip(self.marks, stories, strict=False)]
        self.matched, self.unmatched = repeats.match(rows, self.known, self._mark)
        self.new = [number for number in range(len(self.rows)) if number not in self.matched]
        self.near = {number: self.marks[number] for number in self.new if self.unmatched}

    def _respellings(self) -> tuple[list[Respelling], set[int]]:
        """Offer each respelling and make those ticked. Also give the rows that await the others."""
        roster, respellings, waiting = self.roster, [], set[int]()
        spelled = {roster.who(key): name for name, key in self.keys.items()} | roster.names
        in_file = {roster.who(key) for key in self.keys.values()}
        found = list(repeats.find_respellings(self.near, self.unmatched, in_file, self._mark))
        for old, new, numbers in found:
            if old in roster.names:
                merge = Merge(spelled[old], spelled[new])
                respellings.append(Respelling(merge, len(numbers)))
                if merge.token in self.ticked:
                    roster.respell(merge)
                else:
                    waiting |= numbers
        if respellings:
            self._match()
        return respellings, waiting

    def _edits(self, waiting: set[int], names: Mapping[str, str]) -> dict[int, Edit]:
        recognised = {game.import_id for game in self.matched.values()}

        def same_file(game: Known) -> bool:
            # An evening's file of hands grows, so that none of its totals stay the same.
            grows = self.sheet.read_as.rows == "hands"
            return game.import_id in recognised or game.file_name == self.source.file_name or grows

        # One row under another name may only have had a score in the wrong column.
        rows = {n: its for n, its in self.near.items() if n not in waiting or len(waiting) == 1}
        undated = bool(self.sheet.read_as.played_on)
        found = repeats.find_edits(rows, self.unmatched, recognised, same_file, self._mark, undated)
        found |= {n: game for n, game in self.matched.items() if game.import_id}
        edits = {}
        for n, game in sorted(found.items()):
            new = self.marks[n]
            old = self._mark(game.as_read) if game.as_read and n not in self.matched else new
            edit = Edit(self.rows[n], self.totals[n], game, old, new, names)
            if any(edit.changes()):
                edits[n] = edit
        return edits

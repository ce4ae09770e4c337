"""What an import would do. Nothing here is stored."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.errors import Illegal
from scorekeeper.files import spreadsheets
from scorekeeper.files.importing.repeats import Known, Totals, are_new, known_games
from scorekeeper.files.importing.roster import Merge, Roster
from scorekeeper.files.spreadsheets import Order, Row, Spreadsheet, Zero
from scorekeeper.games import GAMES
from scorekeeper.games.card_game import CardGame
from scorekeeper.text import listed, name_key

MAX_FILE_NAME = 100


class Source(NamedTuple):
    file_name: str
    spreadsheet: Spreadsheet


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

    @property
    def already_there(self) -> int:
        return len(self.spreadsheet.rows) - len(self.new_rows)


def importable() -> list[CardGame]:
    """A row has a total for each player, but cannot say who were partners or who won."""
    return [game for game in GAMES.values() if game.ranking.zero_sum]


def read(
    game: CardGame,
    file_name: str,
    data: bytes,
    zero: Zero | None = None,
    dates: Order | None = None,
) -> Source:
    if game not in importable():
        choices = listed((other.title for other in importable()), "or")
        raise Illegal(
            f"{game.title} cannot be imported, since a row of totals does not say "
            f"who were partners or who won; choose {choices}."
        )
    others = [other.title for other in GAMES.values() if other is not game]
    found = spreadsheets.read(data, zero=zero, dates=dates, game=game.title, other_games=others)
    shown = "".join(c if c.isprintable() else "?" for c in file_name[-MAX_FILE_NAME:])
    return Source(shown.strip() or "spreadsheet", found)


def plan(
    book_id: int, game: CardGame, sources: Sequence[Source], ticked: Collection[str] = ()
) -> list[Plan]:
    """Each file is taken as if those before it were in. `ticked` holds tokens of merges."""
    days = [row.played_on for source in sources for row in source.spreadsheet.rows]
    known = known_games(book_id, game.key, min(days), max(days)) if days else []
    roster = Roster(book_id)
    plans: list[Plan] = []
    for source in sources:
        if plans:
            known += [Known(totals, totals) for _, totals in plans[-1].new_rows]
            roster.names.update({name_key(name): name for name in plans[-1].new_players})
        plans.append(_plan(source, roster, known, ticked))
    return plans


def _plan(source: Source, roster: Roster, known: Sequence[Known], ticked: Collection[str]) -> Plan:
    rows = source.spreadsheet.rows
    offers = roster.meet(rows, ticked)
    keys = {name: name_key(name) for name in source.spreadsheet.players}
    totals = [
        Totals(row.played_on.isoformat(), {keys[name]: n for name, n in row.scores.items()})
        for row in rows
    ]
    fresh = are_new(totals, known, roster.who)
    new_rows = [(row, its) for row, its, new in zip(rows, totals, fresh, strict=True) if new]
    names = {key: name for name, key in keys.items()} | roster.names
    players = {name: names[roster.who(key)] for name, key in keys.items()}
    matched = {name: players[name] for name in keys if roster.who(keys[name]) in roster.names}
    playing = {players[name] for row, _ in new_rows for name in row.scores if name not in matched}
    return Plan(
        *source,
        new_rows,
        players,
        new_players=sorted(playing, key=name_key),
        matched_players=dict(sorted(matched.items(), key=lambda pair: keys[pair[0]])),
        offers=offers,
        merges=[offer for offer in offers if offer.token in ticked],
    )

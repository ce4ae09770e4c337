"""A stored game together with its sheet: reading one, and keeping a change to one."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import bindparam, select, update

from scorekeeper.errors import Illegal, NotFound
from scorekeeper.games import GAMES
from scorekeeper.games.card_game import Bidding, CardGame
from scorekeeper.games.entries import Entry
from scorekeeper.games.scorer import Impossible
from scorekeeper.games.sheet import Line, Setup, Sheet
from scorekeeper.scorebook import summary
from scorekeeper.store.database import db, writing
from scorekeeper.store.models import Change, Game, Json, Player, Seat, StoredEntry, new_id, now

NO_SUCH_GAME = "There is no such game in this scorebook."

# Built once: these run for every page and every hand.
_GAME = select(Game).where(Game.book_id == bindparam("book"), Game.public_id == bindparam("game"))
_PLAYERS = (
    select(Player.id, Player.name)
    .join(Seat)
    .where(Seat.game_id == bindparam("game"))
    .order_by(Seat.position)
)
_ENTRIES = (
    select(
        StoredEntry.id,
        StoredEntry.key,
        StoredEntry.position,
        StoredEntry.revision,
        StoredEntry.deleted,
        StoredEntry.at,
        StoredEntry.data,
    )
    .where(StoredEntry.game_id == bindparam("game"))
    .order_by(StoredEntry.position)
)
_SUMMARY = update(Seat).where(Seat.game_id == bindparam("game"), Seat.position == bindparam("seat"))


class Written(NamedTuple):
    """An entry with its place in the database."""

    id: int
    key: str
    position: int
    revision: int
    deleted: bool
    at: datetime
    entry: Entry


@dataclass
class ScoredGame:
    game: Game
    card_game: CardGame
    setup: Setup
    player_ids: list[int]
    written: list[Written]  # In order, the deleted ones too.
    _sheet: Sheet | None = field(default=None, repr=False)

    @property
    def entries(self) -> list[Written]:
        return [written for written in self.written if not written.deleted]

    @property
    def sheet(self) -> Sheet:
        return self._sheet or self.rescore([written.entry for written in self.entries])

    @property
    def rows(self) -> list[tuple[Written, Line]]:
        return list(zip(self.entries, self.sheet.lines, strict=True))

    @property
    def bidding(self) -> Bidding | None:
        """The saved bids of the hand being played, unless a correction has made them void."""
        if self.game.bids is None or self.sheet.result:
            return None
        try:
            return self.card_game.bidding(self.game.bids, self.sheet)
        except Illegal:
            return None

    @property
    def length(self) -> timedelta:
        """From the start of the game to its last hand, leaving out hands inserted later."""
        hands = [written.at for written, line in self.rows if line.hand and line.counted]
        return hands[-1] - self.game.started_at if hands else timedelta()

    def sheet_before(self, written: Written) -> Sheet:
        above = self.entries[: self.entries.index(written)]
        return self.card_game.score(self.setup, [each.entry for each in above])

    def find(self, reference: str | int) -> Written | None:
        """An entry by its key, or by its id."""
        return next((w for w in self.written if reference in (w.key, w.id)), None)

    def rescore(self, entries: Sequence[Entry], fresh: int | None = None) -> Sheet:
        try:
            self._sheet = self.card_game.score(self.setup, entries, fresh)
        except Impossible as impossible:
            if impossible.index == fresh:
                raise
            raise Illegal(
                f"That would make {impossible.title.lower()} impossible: {impossible}"
            ) from None
        return self._sheet

    def log(self, subject: str, title: str, before: Json | None, after: Json | None) -> None:
        db.session.add(
            Change(game_id=self.game.id, subject=subject, title=title, before=before, after=after)
        )

    def keep(self) -> None:
        """Rewrite the summary from the sheet, and tell every open page."""
        seats = summary.of_seats(self.card_game, self.sheet, self.game.played_on, self.game.deleted)
        db.session.connection().execute(
            _SUMMARY, [{"game": self.game.id, "seat": n, **seat} for n, seat in enumerate(seats)]
        )
        for column, value in summary.of_game(self.sheet).items():
            setattr(self.game, column, value)
        self.game.stamp = new_id()
        self.game.updated_at = now()


def find_game(book_id: int, game_id: str) -> Game | None:
    return db.session.scalar(_GAME, {"book": book_id, "game": game_id})


def load(book_id: int, game_id: str, *, deleted_too: bool = False) -> ScoredGame:
    game = find_game(book_id, game_id)
    if game is None or (game.deleted and not deleted_too):
        raise NotFound(NO_SUCH_GAME)
    card_game, connection = GAMES[game.kind], db.session.connection()
    players = connection.execute(_PLAYERS, {"game": game.id}).all()
    rules = card_game.rules.parse(game.rules)
    return ScoredGame(
        game,
        card_game,
        Setup([name for _, name in players], rules, game.starters, game.first_dealer),
        [player for player, _ in players],
        [
            Written(row_id, key, position, revision, deleted, at, card_game.parse_entry(data))
            for row_id, key, position, revision, deleted, at, data in connection.execute(
                _ENTRIES, {"game": game.id}
            ).all()
        ],
    )


@contextmanager
def changing(book_id: int, game_id: str, *, deleted_too: bool = False) -> Iterator[ScoredGame]:
    """The game, read inside a write transaction. Whoever changes it calls `keep`."""
    with writing(book_id):
        yield load(book_id, game_id, deleted_too=deleted_too)

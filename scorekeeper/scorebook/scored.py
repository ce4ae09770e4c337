"""Load a stored game with its sheet, or open it to change it.

A game loaded inside a transaction is compared, when the transaction ends, with what was loaded.
If it differs, its summary is rewritten and it gets a new stamp. No caller has to ask for that.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, select, update
from sqlalchemy.orm.attributes import set_committed_value

from scorekeeper.deprecation import old_name_for
from scorekeeper.errors import Illegal, NotFound
from scorekeeper.games import GAMES
from scorekeeper.games.card_game import Bidding, CardGame
from scorekeeper.games.entries import Entry
from scorekeeper.games.options import Rules
from scorekeeper.games.scorer import ByHand, Fresh, Impossible
from scorekeeper.games.sheet import Line, Setup, Sheet
from scorekeeper.scorebook import just_saved, summary
from scorekeeper.store.database import NotWriting, db, open_transaction, writing
from scorekeeper.store.event_models import StoredEvent
from scorekeeper.store.models import Change, Game, Json, Player, Seat, StoredEntry, new_id, now

NO_SUCH_GAME = "There is no such game in this scorebook."

# Built once: these run for every page and every hand.
_GAME = select(Game).where(Game.book_id == bindparam("book"), Game.public_id == bindparam("game"))
_PLAYERS = (
    select(Player.id, Player.name, Player.nickname)
    .join(Seat)
    .where(Seat.game_id == bindparam("game"))
    .order_by(Seat.position)
)
_ENTRIES = (
    select(StoredEntry.id, StoredEntry.key, StoredEntry.position, StoredEntry.revision)
    .add_columns(StoredEntry.deleted, StoredEntry.at, StoredEntry.data, StoredEntry.device)
    .where(StoredEntry.game_id == bindparam("game"))
    .order_by(StoredEntry.position)
)
_SUMMARY = update(Seat).where(Seat.game_id == bindparam("game"), Seat.position == bindparam("seat"))
_OF_GAME = update(Game).where(Game.id == bindparam("game"))
_EVENT = update(StoredEvent).where(StoredEvent.public_id == bindparam("event"))


class EntryRecord(NamedTuple):
    """An entry with its place in the database."""

    id: int
    key: str
    position: int
    revision: int
    deleted: bool
    at: datetime
    entry: Entry
    device: str | None = None


Written = EntryRecord  # Deprecated.


@dataclass
class Batch:
    """Changes to a game's entries that are not yet scored or stored. See `batches.together`."""

    before: list[EntryRecord]
    fresh: set[str] = field(default_factory=set)  # The keys of entries to check as new.
    reseated: set[str] = field(default_factory=set)  # Of those whose deal may no longer fit.
    impossible: str | None = None  # Of the one that the rules refused.


@dataclass
class ScoredGame:
    """A game's row, its entries and the sheet that they give."""

    game: Game
    card_game: CardGame
    setup: Setup
    player_ids: list[int]
    written: list[EntryRecord]  # Every entry ever written, in order: the deleted ones too.
    batch: Batch | None = field(default=None, init=False, repr=False)
    _sheet: Sheet | None = field(default=None, repr=False)
    _saved_state: Any = field(default=None, repr=False)
    _sums: summary.Sums | None = field(default=None, repr=False)

    @property
    def entries(self) -> list[EntryRecord]:
        return [record for record in self.written if not record.deleted]

    @property
    def sheet(self) -> Sheet:
        return self._sheet or self.rescore()

    @property
    def is_over(self) -> bool:
        """Say whether the game has ended, without scoring it for that alone."""
        return self._sheet.result is not None if self._sheet else self.game.finished

    @property
    def rows(self) -> list[tuple[EntryRecord, Line]]:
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
        hands = [record.at for record, line in self.rows if line.hand and line.counted]
        return hands[-1] - self.game.started_at if hands else timedelta()

    def sheet_before(self, written: EntryRecord) -> Sheet:
        above = self.entries[: self.entries.index(written)]
        return self.score([each.entry for each in above])

    def score(self, entries: Sequence[Entry]) -> Sheet:
        """Score other entries than the game's, and keep nothing."""
        return self.card_game.score(self.setup, entries, earlier=self._sheet)

    def find(self, reference: str | int) -> EntryRecord | None:
        """Find an entry by its key, or by its id. It may be a deleted one."""
        return next((w for w in reversed(self.written) if reference in (w.key, w.id)), None)

    @property
    def rematch_rules(self) -> Rules:
        """The rules without any playing on, which belongs to this game alone."""
        before = self.game.before_play_on
        return self.setup.rules.changed(before) if before else self.setup.rules

    def set_up(self, setup: Setup) -> None:
        """Score the game again from another setup."""
        self.setup = setup
        self.rescore()

    def go_back_to(self, written: list[EntryRecord]) -> None:
        """Drop changes to the entries that were not stored, and any sheet made of them."""
        self.written, self._sheet = written, None

    def rescore(
        self,
        entries: Sequence[Entry] | None = None,
        fresh: Fresh = None,
        redeal_from: int | None = None,
        by_hand: ByHand | None = None,
    ) -> Sheet:
        """Make the sheet, by default from the game's entries. See `CardGame.score`."""
        entries = [record.entry for record in self.entries] if entries is None else entries
        try:
            self._sheet = self.card_game.score(
                self.setup, entries, fresh, redeal_from, by_hand, self._sheet
            )
        except Impossible as impossible:
            if impossible.index in ([fresh] if isinstance(fresh, int) else fresh or ()):
                raise
            raise Illegal(
                f"That would make {impossible.title.lower()} impossible: {impossible}"
            ) from None
        return self._sheet

    def log(self, subject: str, title: str, before: Json | None, after: Json | None) -> None:
        """Add a line to the game's change log."""
        self.check_changeable()
        db.session.add(
            Change(game_id=self.game.id, subject=subject, title=title, before=before, after=after)
        )

    def check_changeable(self) -> None:
        """Raise unless the game was loaded inside the transaction that is open now."""
        if not open_transaction() or self.game not in db.session:
            raise NotWriting

    def write_summary(self, connection: Connection, **more: Any) -> None:
        """Rewrite what lists and standings read, and renew the stamp that open pages poll."""
        game = self.game
        sums = self._sums = summary.add_up(self.sheet, self._sums)
        seats = summary.of_seats(self.card_game, self.sheet, game.played_on, game.deleted, sums)
        connection.execute(
            _SUMMARY, [{"game": game.id, "seat": n, **seat} for n, seat in enumerate(seats)]
        )
        columns = summary.of_game(self.sheet) | {"stamp": new_id(), **more}
        connection.execute(_OF_GAME, {"game": game.id, **columns})
        for column, value in columns.items():  # A flush for these would cost a tenth of a save.
            set_committed_value(game, column, value)
        if game.event_id:
            connection.execute(_EVENT, {"event": game.event_id, "stamp": game.stamp})
        self._saved_state = self._state()

    def save_changes(self) -> None:
        """Finish the game's changes, if it has any. The end of its transaction calls this."""
        if self._state() != self._saved_state:
            if self.sheet.setup != self.setup:  # Someone joined, and no entry came of it.
                self.rescore()
            self.write_summary(db.session.connection(), updated_at=now())
            just_saved.keep(self.game, self.written, self.sheet, self._sums)

    keep = old_name_for(save_changes)

    def _state(self) -> Any:
        return dict(vars(self.game)), self.setup, [*self.player_ids], [*self.written]


def find_game(book_id: int, game_id: str) -> Game | None:
    return db.session.scalar(_GAME, {"book": book_id, "game": game_id})


def read(connection: Connection, game: Game) -> ScoredGame:
    """Fetch the players and entries of a game's row."""
    card_game, saved = GAMES[game.kind], just_saved.find(game.public_id, game.stamp)
    players = connection.execute(_PLAYERS, {"game": game.id}).all()
    rules = saved.sheet.setup.rules if saved else card_game.rules.parse(game.rules)
    ids, names, nicknames = map(list, zip(*players, strict=True))
    if game.event_id:  # A table's key can seat any name, and must learn nothing from a guess.
        nicknames[game.starters :] = [None] * (len(ids) - game.starters)
    setup = Setup(names, rules, game.starters, game.first_dealer, game.side_names or (), nicknames)
    if saved and saved.sheet.setup == setup:
        return ScoredGame(
            game, card_game, setup, ids, [*saved.written], saved.sheet, _sums=saved.sums
        )
    entries = connection.execute(_ENTRIES, {"game": game.id}).all()
    written = [EntryRecord._make((*r[:-2], card_game.parse_entry(r[-2]), r[-1])) for r in entries]
    return ScoredGame(game, card_game, setup, ids, written)


def load(book_id: int, game_id: str, *, deleted_too: bool = False) -> ScoredGame:
    """Read a game. Within one transaction, asking twice gives the same object."""
    game = find_game(book_id, game_id)
    if game is None or (game.deleted and not deleted_too):
        raise NotFound(NO_SUCH_GAME)
    transaction = open_transaction()
    if transaction is None:
        return read(db.session.connection(), game)
    if game not in transaction.loaded:
        scored = transaction.loaded[game] = read(db.session.connection(), game)
        scored._saved_state = scored._state()
        transaction.before_commit.append(scored.save_changes)
    loaded: ScoredGame = transaction.loaded[game]
    return loaded


@contextmanager
def changing(book_id: int, game_id: str, *, deleted_too: bool = False) -> Iterator[ScoredGame]:
    """Open a game to change it. When the block ends, the change is saved and phones see it."""
    with writing(book_id):
        scored = load(book_id, game_id, deleted_too=deleted_too)
        yield scored
        scored.save_changes()  # Now, for the queries of an outer transaction.


def read_ahead(book_id: int, game_ids: Iterable[str]) -> AbstractContextManager[None]:
    """Score games now, so that a write in the block need not, unless they change meanwhile."""
    games = [load(book_id, game_id) for game_id in game_ids]
    return just_saved.also(
        {
            each.game.public_id: just_saved.Saved(
                each.game.stamp, each.written, each.sheet, summary.add_up(each.sheet)
            )
            for each in games
        }
    )


def update_games(*conditions: ColumnElement[bool], **columns: Any) -> None:
    """Give many games a new stamp, for a change that alters no score, such as their date."""
    db.session.execute(update(Game).where(*conditions).values(stamp=new_id(), **columns))

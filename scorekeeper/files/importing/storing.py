"""Carrying an import out, and taking it back."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from datetime import date, datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, func, select

from scorekeeper.errors import NotFound
from scorekeeper.files.importing.plans import Plan, Source, plan
from scorekeeper.games.card_game import CardGame
from scorekeeper.games.sheet import Setup
from scorekeeper.scorebook import bulk, players
from scorekeeper.scorebook.scored import update_games
from scorekeeper.store.database import db, writing
from scorekeeper.store.models import Game, Import, Json, Seat, Spelling
from scorekeeper.text import name_key


class Listed(NamedTuple):
    id: int
    file_name: str
    at: datetime
    games: int
    first: date
    last: date


def store(
    book_id: int,
    game: CardGame,
    sources: Sequence[Source],
    ticked: Collection[str] = (),
    progress: Callable[[int], None] | None = None,
) -> list[Plan]:
    """All the files or none. Each that adds a game is an import of its own, to undo."""
    with writing(book_id):
        plans = plan(book_id, game, sources, ticked)
        for each in plans:
            player_ids = _add_players(book_id, each)
            if progress:
                progress(each.already_there)
            if each.new_rows:
                record = Import(book_id=book_id, file_name=each.file_name)
                db.session.add(record)
                db.session.flush()
                bulk.add_games(book_id, _games(game, each, record.id, player_ids), progress)
        return plans


def _add_players(book_id: int, planned: Plan) -> dict[str, int]:
    players.find_or_add(book_id, planned.new_players)
    everyone = {player.name: player for player in players.everyone(book_id)}
    for name, into in planned.merges:
        if into in everyone:
            players.remember_spelling(everyone[into], name_key(name))
    return {name: player.id for name, player in everyone.items()}


def _games(
    game: CardGame, planned: Plan, import_id: int, player_ids: Mapping[str, int]
) -> Iterator[bulk.WholeGame]:
    rules, merged = game.rules(), {name_key(merge.name) for merge in planned.merges}
    for row, totals in planned.new_rows:
        names = [planned.players[name] for name in row.scores]
        entry = game.parse_entry({"kind": "totals", "points": list(row.scores.values())})
        sheet = game.score(Setup(names, rules, len(names)), [entry])
        imported_as: Json = {"date": totals.date, "scores": totals.scores}
        if merged and (keys := merged.intersection(totals.scores)):
            imported_as["merged"] = sorted(keys)
        columns = {"note": row.note, "import_id": import_id, "imported_as": imported_as}
        yield bulk.WholeGame(game, sheet, [player_ids[n] for n in names], row.played_on, columns)


def listed(book_id: int) -> list[Listed]:
    """Newest first."""
    games = (func.count(), func.min(Game.played_on), func.max(Game.played_on))
    query = select(Import.id, Import.file_name, Import.at, *games).join(Game)
    query = query.where(Import.book_id == book_id).group_by(Import.id).order_by(Import.id.desc())
    return [Listed(*row) for row in db.session.execute(query)]


def undo(book_id: int, import_id: int) -> None:
    with writing(book_id):
        record = db.session.get(Import, import_id)
        if record is None or record.book_id != book_id:
            raise NotFound("There is no such import in this scorebook; it may have been undone.")
        its = Game.import_id == import_id
        seated = db.session.scalars(select(Seat.player_id).join(Game).where(its).distinct()).all()
        merged = _keys("merged", its)
        connection, gone = db.session.connection(), select(Game.public_id).where(its)
        update_games(Game.book_id == book_id, Game.rematch_id.in_(gone), rematch_id=None)
        connection.execute(delete(Game).where(its))
        db.session.delete(record)
        # Or a merge ticked by mistake would be made again, unasked, by the next import.
        if merged and (unused := merged - _keys("scores", Game.book_id == book_id)):
            ours = delete(Spelling).where(Spelling.book_id == book_id)
            connection.execute(ours.where(Spelling.name_key.in_(unused)))
        players.forget_unseated(book_id, seated)


def _keys(part: str, games: ColumnElement[bool]) -> set[str]:
    rows = db.session.scalars(select(Game.imported_as).where(games))
    return {key for row in rows if row for key in row.get(part, ())}

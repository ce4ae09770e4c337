"""Deleting for good. The rows to delete are found from the tables' own foreign keys."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, Table, delete, select

from scorekeeper.errors import Conflict
from scorekeeper.scorebook import players
from scorekeeper.scorebook.scored import load
from scorekeeper.store.database import db, writing
from scorekeeper.store.models import Base, Book, Game, Import


def delete_book(book_id: int) -> None:
    with writing(book_id):
        _delete(Base.metadata.tables["books"], Book.id == book_id)


def purge_game(book_id: int, game_id: str) -> None:
    """Erase a deleted game, with any player and import that had no other."""
    with writing(book_id):
        scored = load(book_id, game_id, deleted_too=True)
        game = scored.game
        if not game.deleted:
            raise Conflict("This game has been brought back; delete it first.")
        _delete(Base.metadata.tables["games"], Game.id == game.id)
        players.forget_unseated(book_id, scored.player_ids)
        in_use = select(Game.id).where(Game.import_id == Import.id).exists()
        db.session.execute(delete(Import).where(Import.id == game.import_id, ~in_use))


def _delete(table: Table, rows: ColumnElement[bool], within: Sequence[Table] = ()) -> None:
    """Delete rows, after those that depend on them and that the database would not cascade to."""
    for child in reversed(Base.metadata.sorted_tables):
        for key in child.foreign_keys:
            if key.references(table) and not key.ondelete and child not in (table, *within):
                _delete(child, key.parent.in_(select(key.column).where(rows)), (*within, table))
    db.session.connection().execute(delete(table).where(rows))

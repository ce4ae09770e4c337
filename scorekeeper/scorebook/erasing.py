"""Delete a game or a scorebook permanently."""

from collections.abc import Sequence

from sqlalchemy import bindparam, select

from scorekeeper.errors import Conflict
from scorekeeper.scorebook import books, long_writes, players
from scorekeeper.scorebook.imports import steps
from scorekeeper.scorebook.scored import load
from scorekeeper.store.database import db, writing
from scorekeeper.store.deleting import delete_rows
from scorekeeper.store.models import ErasedGame, Game, Import

ERASED = "This game has been deleted for good."
_LATELY = (
    select(ErasedGame.public_id)
    .where(ErasedGame.book_id == bindparam("book"))
    .order_by(ErasedGame.at.desc())
    .limit(100)
)


def delete_book(book_id: int) -> None:
    """Close a scorebook to everyone in one commit, and then erase it."""
    with long_writes.removing(book_id) as leftovers:
        leftovers.whole_book = True
        book = books.get(book_id)
        book.score_key, book.watch_key = books.new_key(), books.new_key()
        book.name_key, book.published_key = "", None
        db.session.flush()


def purge_game(book_id: int, game_id: str) -> None:
    """Erase a deleted game, with any player and import that had no other."""
    with writing(book_id):
        scored = load(book_id, game_id, deleted_too=True)
        game = scored.game
        if not game.deleted:
            raise Conflict("This game has been brought back; delete it first.")
        delete_rows(Game, Game.id == game.id)
        db.session.merge(ErasedGame(public_id=game_id, book_id=book_id))
        players.forget_unseated(book_id, scored.player_ids)
        in_use = select(Game.id).where(Game.import_id == Import.id).exists()
        spent = db.session.scalar(select(Import).where(Import.id == game.import_id, ~in_use))
        if spent and not (spent.changes or steps.exist(spent.id)):  # Nothing is left to undo.
            db.session.delete(spent)


def is_erased(game_id: str) -> bool:
    return db.session.get(ErasedGame, game_id) is not None


def lately_erased(book_id: int) -> Sequence[str]:
    """List the ids of the last games to be deleted for good, for phones to let go of."""
    return db.session.connection().scalars(_LATELY, {"book": book_id}).all()

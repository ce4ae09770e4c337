"""Note each step as it is made, so that neither an import nor its Undo needs one long commit."""

from sqlalchemy import ColumnElement, Integer, Text, bindparam, delete, insert, select, update

from scorekeeper.scorebook.imports.records import GameId, Step
from scorekeeper.store.database import db
from scorekeeper.store.models import Game, ImportStep, Json


def add(book_id: int, import_id: int, data: Json) -> int:
    row = {"book_id": book_id, "import_id": import_id, "data": data}
    return db.session.connection().scalars(insert(ImportStep).returning(ImportStep.id), row).one()


def rewrite(step_id: int, data: Json) -> None:
    db.session.connection().execute(update(ImportStep).filter_by(id=step_id), {"data": data})


def of_imports(ids: list[int]) -> dict[int, Step]:
    """Give the steps by their own ids, in the order that they were made."""
    query = select(ImportStep.id, ImportStep.data).where(ImportStep.import_id.in_(ids))
    rows = db.session.execute(query.order_by(ImportStep.id))
    return {step_id: Step.parse(data) for step_id, data in rows}


def exist(import_id: int) -> bool:
    return bool(db.session.scalar(select(ImportStep.id).filter_by(import_id=import_id).limit(1)))


def remove(step_ids: list[int]) -> None:
    ids = bindparam(None, step_ids, Integer(), expanding=True, literal_execute=True)
    db.session.connection().execute(delete(ImportStep).where(ImportStep.id.in_(ids)))


def among(book_id: int, ids: list[GameId]) -> ColumnElement[bool]:
    """Choose games by id. There can be more of them than a query takes parameters."""
    known = bindparam(None, [*filter(None, ids)], Text(), expanding=True, literal_execute=True)
    return (Game.book_id == book_id) & Game.public_id.in_(known)

"""Deleting rows with all that depends on them, as found from the tables' own foreign keys."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, Table, delete, select

from scorekeeper.store.database import db
from scorekeeper.store.models import Base


def delete_rows(model: type[Base], rows: ColumnElement[bool]) -> None:
    _delete(Base.metadata.tables[model.__tablename__], rows, ())


def _delete(table: Table, rows: ColumnElement[bool], within: Sequence[Table]) -> None:
    """Delete rows, after those that depend on them and that the database would not cascade to."""
    for child in reversed(Base.metadata.sorted_tables):
        for key in child.foreign_keys:
            if key.references(table) and not key.ondelete and child not in (table, *within):
                _delete(child, key.parent.in_(select(key.column).where(rows)), (*within, table))
    db.session.connection().execute(delete(table).where(rows))

"""Scoring every stored game again, when an upgrade changes scores or summaries."""

from sqlalchemy import Connection, select
from sqlalchemy.orm import Session

from scorekeeper.scorebook import scored
from scorekeeper.store.database import TRANSACTION, Transaction
from scorekeeper.store.models import Game

BATCH = 500


def rescore_all(connection: Connection) -> None:
    """Rewrite every game's summary, within the transaction that `connection` is in."""
    with Session(connection, info={TRANSACTION: Transaction()}) as session:
        batch, last_id = select(Game).order_by(Game.id).limit(BATCH), 0
        while games := session.scalars(batch.where(Game.id > last_id)).all():
            for game in games:
                scored.read(connection, game).write_summary(connection)
            session.flush()
            last_id = games[-1].id
        session.commit()

"""The second format."""

import sqlalchemy as sa
from alembic import op

from scorekeeper.store.migrate import rescore_afterwards

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _add_places()
    rescore_afterwards()


def _add_places() -> None:
    op.add_column("games", sa.Column("ending", sa.Text()))
    op.add_column("seats", sa.Column("sides", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("seats", sa.Column("place", sa.Integer()))
    op.add_column("seats", sa.Column("tied", sa.Boolean(), nullable=False, server_default="0"))
    op.add_column(
        "seats", sa.Column("against", sa.BigInteger(), nullable=False, server_default="0")
    )
    op.drop_index("ix_seats_standings", "seats")
    figures = ["total", "against", "won", "tied", "sides", "hands", "hand_points", "cents"]
    op.create_index(
        "ix_seats_standings", "seats", ["player_id", "counts_in", "played_on", *figures]
    )

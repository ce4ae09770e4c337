"""The second format."""

import sqlalchemy as sa
from alembic import op

from scorekeeper.store.migrate import rescore_afterwards

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _add_places()
    _prepare_for_hosting()
    _remember_deliveries()
    _add_leftovers()
    _add_events()
    _remember_merges_and_imports()
    _add_teams_and_nicknames()
    rescore_afterwards()


def _add_teams_and_nicknames() -> None:
    op.add_column("players", sa.Column("nickname", sa.Text()))
    op.add_column("games", sa.Column("side_names", sa.JSON(none_as_null=True)))
    op.add_column("games", sa.Column("before_play_on", sa.JSON(none_as_null=True)))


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


def _prepare_for_hosting() -> None:
    # SQLite takes AUTOINCREMENT only in a new table; PostgreSQL never reuses an id.
    is_sqlite, options = op.get_bind().dialect.name == "sqlite", {"sqlite_autoincrement": True}
    for name in ("books", "players", "presets", "imports"):
        with op.batch_alter_table(
            name, recreate="always" if is_sqlite else "never", table_kwargs=options
        ) as table:
            if name == "books":
                table.drop_constraint("uq_books_name_key", type_="unique")
                table.add_column(
                    sa.Column("on_one_device", sa.Boolean(), nullable=False, server_default="0")
                )
    op.create_table(
        "receipts",
        sa.Column("form", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("book_id", sa.Integer()),
        sa.Column("content", sa.Text(), nullable=False),
        sa.Column("answer", sa.JSON(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("form", "number", name="pk_receipts"),
        sa.ForeignKeyConstraint(
            ["book_id"], ["books.id"], name="fk_receipts_book_id", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_receipts_at", "receipts", ["at"])


def _remember_deliveries() -> None:
    op.add_column("entries", sa.Column("device", sa.Text()))
    op.create_table(
        "delivered",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("same_as", sa.Text()),
        sa.Column("follows", sa.Text()),
        sa.PrimaryKeyConstraint("game_id", "key", name="pk_delivered"),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="fk_delivered_game_id", ondelete="CASCADE"
        ),
        sqlite_with_rowid=False,
    )


def _remember_merges_and_imports() -> None:
    for table, column in (("players", "placeholder"), ("spellings", "merged")):
        op.add_column(table, sa.Column(column, sa.Boolean(), nullable=False, server_default="0"))
    op.add_column("imports", sa.Column("choices", sa.JSON(none_as_null=True)))


def _add_leftovers() -> None:
    op.add_column("books", sa.Column("leftovers", sa.JSON(none_as_null=True)))


def _add_events() -> None:
    op.add_column("games", sa.Column("event_id", sa.Text()))
    op.create_table(
        "events",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("public_id", sa.Text(), nullable=False, unique=True),
        sa.Column("book_id", sa.Integer(), sa.ForeignKey("books.id"), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("played_on", sa.Date(), nullable=False),
        sa.Column("plan", sa.JSON(), nullable=False),
        sa.Column("guest_key", sa.Text(), nullable=False, unique=True),
        sa.Column("stamp", sa.Text(), nullable=False),
        sa.Index("ix_events_book_id_played_on", "book_id", "played_on"),
    )
    op.create_table(
        "entrants",
        sa.Column("event_id", sa.Integer(), primary_key=True),
        sa.Column("position", sa.Integer(), primary_key=True),
        sa.Column("player_id", sa.Integer(), sa.ForeignKey("players.id"), nullable=False),
        sa.Column("partner_id", sa.Integer(), sa.ForeignKey("players.id")),
        sa.Column("team_name", sa.Text()),
        sa.Column("active", sa.Boolean(), nullable=False),
        sa.Column("paid", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["event_id"], ["events.id"], ondelete="CASCADE"),
        sa.Index("ix_entrants_player_id", "player_id"),
        sa.Index("ix_entrants_partner_id", "partner_id"),
    )
    op.create_table(
        "rounds",
        sa.Column("event_id", sa.Integer(), primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True),
        sa.Column("byes", sa.JSON(), nullable=False),
        sa.Column("bracket", sa.JSON(), nullable=False),
        sa.Column("clock_ends_at", sa.DateTime()),
        sa.ForeignKeyConstraint(["event_id"], ["events.id"], ondelete="CASCADE"),
    )
    op.create_table(
        "event_tables",
        sa.Column("event_id", sa.Integer(), primary_key=True),
        sa.Column("round", sa.Integer(), primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True),
        sa.Column("game_id", sa.Integer(), sa.ForeignKey("games.id"), nullable=False, unique=True),
        sa.Column("key", sa.Text(), nullable=False, unique=True),
        sa.Column("entrants", sa.JSON(), nullable=False),
        sa.Column("picked", sa.Integer()),
        sa.ForeignKeyConstraint(
            ["event_id", "round"], ["rounds.event_id", "rounds.number"], ondelete="CASCADE"
        ),
    )

"""The third format."""

import sqlalchemy as sa
from alembic import op

from scorekeeper.store.migrate import rescore_afterwards

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _remember_erased_games()
    op.add_column("seats", sa.Column("pending", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("books", sa.Column("house_rules", sa.JSON(none_as_null=True), nullable=True))
    op.add_column("books", sa.Column("currency", sa.Text(), nullable=False, server_default="USD"))
    op.add_column("books", sa.Column("published_key", sa.Text(), nullable=True))
    op.add_column("books", sa.Column("stamp", sa.Text(), nullable=False, server_default=""))
    op.create_index("ix_books_published_key", "books", ["published_key"])
    op.add_column("delivered", sa.Column("turn", sa.Integer(), nullable=False, server_default="0"))
    op.create_index("ix_games_book_id_played_on_stamp", "games", ["book_id", "played_on", "stamp"])
    op.add_column("rounds", sa.Column("lower", sa.JSON(none_as_null=True), nullable=True))
    op.add_column("rounds", sa.Column("played_on", sa.Date(), nullable=True))
    _remember_what_imports_change()
    _add_seasons()
    _lock_and_remember_tables()
    rescore_afterwards()


def _add_seasons() -> None:
    op.create_table(
        "seasons",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("book_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        *(sa.Column(name, sa.Date(), nullable=False) for name in ("since", "until")),
        *(sa.Column(name, sa.Integer(), nullable=True) for name in ("least", "nights", "best")),
        sa.PrimaryKeyConstraint("id", name="pk_seasons"),
        sa.ForeignKeyConstraint(["book_id"], ["books.id"], name="fk_seasons_book_id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_seasons_book_id", "seasons", ["book_id"])


def _remember_what_imports_change() -> None:
    op.add_column("imports", sa.Column("changes", sa.JSON(none_as_null=True), nullable=True))
    op.create_table(
        "import_steps",
        *(sa.Column(n, sa.Integer(), nullable=False) for n in ("id", "book_id", "import_id")),
        sa.Column("data", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_import_steps"),
        sa.ForeignKeyConstraint(["book_id"], ["books.id"], name="fk_import_steps_book_id"),
        sa.ForeignKeyConstraint(["import_id"], ["imports.id"], name="fk_import_steps_import_id"),
    )
    for name in ("book_id", "import_id"):
        op.create_index(f"ix_import_steps_{name}", "import_steps", [name])


def _remember_erased_games() -> None:
    op.create_table(
        "erased_games",
        sa.Column("public_id", sa.Text(), nullable=False),
        sa.Column("book_id", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("public_id", name="pk_erased_games"),
        sa.ForeignKeyConstraint(["book_id"], ["books.id"], name="fk_erased_games_book_id"),
    )
    op.create_index("ix_erased_games_book_id", "erased_games", ["book_id"])


def _lock_and_remember_tables() -> None:
    op.add_column(
        "events", sa.Column("locked", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.create_table(
        "former_tables",
        *(
            sa.Column(n, sa.Integer(), nullable=False)
            for n in ("id", "event_id", "round", "number")
        ),
        *(sa.Column(n, sa.Text(), nullable=False) for n in ("key", "game_id", "stamp", "kept_as")),
        sa.Column("setup", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_former_tables"),
        sa.ForeignKeyConstraint(
            ["event_id"], ["events.id"], name="fk_former_tables_event_id", ondelete="CASCADE"
        ),
    )
    for name in ("event_id", "game_id", "kept_as"):
        op.create_index(f"ix_former_tables_{name}", "former_tables", [name])

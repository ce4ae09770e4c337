"""Bring a database up to this version, wholly or not at all."""

from collections.abc import Callable
from pathlib import Path

from alembic import command, context
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, inspect

from scorekeeper.errors import Unavailable
from scorekeeper.store.copies import copy_database
from scorekeeper.store.database import sqlite_file
from scorekeeper.store.faults import own_words
from scorekeeper.store.folder import create_if_new

MIGRATIONS = Path(__file__).parent / "migrations"
MIGRATION_LOCK = 61  # Any number that every Scorekeeper process agrees on.


def alembic_config(migrations: Path = MIGRATIONS) -> Config:
    config = Config()
    config.set_main_option("script_location", str(migrations).replace("%", "%%"))
    return config


def rescore_afterwards() -> None:
    """Call from a migration to have every game's summary rewritten.

    That waits for the last migration, because the code that scores knows only the newest tables.
    """
    context.config.attributes["rescore"] = True


def migrate(
    engine: Engine, rescore: Callable[[Connection], None], migrations: Path = MIGRATIONS
) -> None:
    config = alembic_config(migrations)
    known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    path = sqlite_file(engine)
    if path:
        create_if_new(path)
    with engine.connect() as connection:
        current = MigrationContext.configure(connection).get_current_revision()
        if current is None and inspect(connection).get_table_names():
            raise Unavailable("This database belongs to another program; choose an empty one.")
    if current == known[0]:
        return
    if current and current not in known:
        raise Unavailable(
            "This database was written by a newer Scorekeeper; upgrade this one to open it."
        )
    if path and current:
        copy_database(path, f"before-upgrade-from-{current}")
    try:
        with engine.connect() as connection:
            _prepare(connection)
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
            if config.attributes.get("rescore"):
                rescore(connection)
            if path and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise Unavailable("the upgrade would have left games without their players")
            connection.commit()
    except Exception as fault:
        raise Unavailable(
            f"The database could not be upgraded ({own_words(fault)}), and is as it was; "
            "the version that wrote it still opens it."
        ) from fault
    finally:
        engine.dispose()  # The pool must not keep a connection with foreign keys off.


def _prepare(connection: Connection) -> None:
    """Begin the one transaction of the upgrade, shutting out other processes."""
    if connection.dialect.name == "sqlite":
        cursor = connection.connection.cursor()
        cursor.execute("PRAGMA journal_mode=WAL")
        # Altering a table drops and remakes it, which would cascade to its children.
        cursor.execute("PRAGMA foreign_keys=OFF")
        cursor.close()
        connection.execution_options(writing=True).exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.execution_options(isolation_level="READ COMMITTED", writing=True)
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})")

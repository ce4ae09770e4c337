"""Connect to the database, and open the transactions in which every write runs."""

import shutil
import sqlite3
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from time import monotonic, sleep
from typing import Any

from flask import Flask
from flask_sqlalchemy import SQLAlchemy
from pydantic_core import from_json, to_json
from sqlalchemy import URL, Connection, Engine, event, exc, func, inspect, make_url, select
from sqlalchemy.orm import Mapper, Session

from scorekeeper.errors import Conflict, Unavailable
from scorekeeper.store.faults import DATABASE_FAULTS, trouble
from scorekeeper.store.folder import DATABASE_NAME
from scorekeeper.store.models import Base, Book

PATIENCE = 5  # Seconds to wait for a lock or a connection.
GIVE_WAY_SECONDS = 0.5  # At most, so that saves without pause cannot starve an import.
CONNECTIONS = 10  # One for each of the server's threads.
OLDEST_SQLITE = (3, 35)  # The first with RETURNING.
TRANSACTION = "writing"  # Where a session's `info` holds its open transaction.

db = SQLAlchemy(model_class=Base, session_options={"expire_on_commit": False})
# SQLite makes waiting writers sleep and retry; a queue is fairer and quicker.
_one_writer = threading.Lock()
_writers: set[object] = set()  # The sessions that hold that lock, or wait for it.


def database_url(folder: Path, chosen: str | None) -> URL:
    if not chosen:
        return URL.create("sqlite", database=str(folder / DATABASE_NAME))
    try:
        url = make_url(chosen)
    except (exc.ArgumentError, ValueError):
        url = URL.create("unknown")
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return URL.create("sqlite", database=str(Path(url.database or "").resolve()))
    raise Unavailable("Give the database as postgresql://user@host/name or sqlite:///file.")


def sqlite_file(engine: Engine) -> Path | None:
    return Path(engine.url.database or "") if engine.dialect.name == "sqlite" else None


def connect(app: Flask, url: URL) -> None:
    options: dict[str, Any] = {
        "pool_size": CONNECTIONS,
        "pool_timeout": PATIENCE,
        "pool_use_lifo": True,
        "json_deserializer": from_json,
        "json_serializer": lambda value: to_json(value).decode(),
        "hide_parameters": True,  # Keys are parameters, and errors are logged.
    }
    if url.drivername == "sqlite":
        _check_sqlite_version()
        options["creator"] = lambda: _open_sqlite(Path(url.database or ""))
    else:
        options["pool_pre_ping"] = True
        options["isolation_level"] = "REPEATABLE READ"  # A page's queries see one moment.
        # No prepared statements: behind PgBouncer, the next transaction has another connection.
        options["connect_args"] = {"connect_timeout": PATIENCE, "prepare_threshold": None}
    app.config.update(SQLALCHEMY_DATABASE_URI=url, SQLALCHEMY_ENGINE_OPTIONS=options)
    try:
        db.init_app(app)
    except ImportError:
        raise Unavailable(
            "PostgreSQL needs its driver; install Scorekeeper with the “postgres” extra."
        ) from None
    with app.app_context():
        # A listener on the engine's connections would slow every query; these are the dialect's.
        for name in ("do_execute", "do_executemany"):
            event.listen(db.engine, name, _guard_statement)
        if path := sqlite_file(db.engine):
            _watch_sqlite(db.engine, path)


def _check_sqlite_version() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise Unavailable(
            f"Scorekeeper needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or newer, and this "
            f"Python has {sqlite3.sqlite_version}; install a newer Python, or use PostgreSQL."
        )


def _open_sqlite(path: Path) -> sqlite3.Connection:
    # "rw" never creates: a file that has gone must not come back as an empty scorebook.
    connection = sqlite3.connect(
        f"{path.as_uri()}?mode=rw",
        uri=True,
        timeout=PATIENCE,
        isolation_level=None,
        check_same_thread=False,
    )
    connection.execute("PRAGMA synchronous=FULL")
    connection.execute("PRAGMA fullfsync=ON")  # A plain fsync on macOS stops at the drive's cache.
    connection.execute("PRAGMA foreign_keys=ON")
    return connection


def _watch_sqlite(engine: Engine, path: Path) -> None:
    @event.listens_for(engine, "checkout")
    def still_the_same_file(connection: Any, record: Any, proxy: Any) -> None:
        # An open connection would go on "saving" to a file that has been deleted.
        try:
            identity = path.stat().st_ino
        except OSError:
            identity = None
        if identity is None or record.info.setdefault("file", identity) != identity:
            raise exc.DisconnectionError


def close() -> None:
    """Let go of the database, leaving everything in the SQLite file and nothing in its `-wal`."""
    db.session.close()
    if path := sqlite_file(db.engine):
        try:
            with closing(db.engine.raw_connection()) as connection:
                connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
        except DATABASE_FAULTS as fault:
            raise Unavailable(
                f"The latest hands are still in {path.name}-wal, as {trouble(fault)}; "
                "keep that file with the database."
            ) from None
    db.engine.dispose()


def is_nearly_full() -> bool:
    """Tell whether SQLite may soon lack the room to empty its `-wal`, and so even to delete."""
    wal = Path(f"{sqlite_file(db.engine)}-wal")
    return wal.exists() and shutil.disk_usage(wal.parent).free < 2 * wal.stat().st_size


class NotWriting(RuntimeError):
    """A programmer's mistake, which would otherwise lose the change in silence."""

    def __init__(self) -> None:
        super().__init__("Load and change stored data inside one `writing` or `changing` block.")


@dataclass
class Transaction:
    """What lasts as long as one `writing` block."""

    loaded: dict[Base, Any] = field(default_factory=dict)  # By row, whatever was built from it.
    before_commit: list[Callable[[], None]] = field(default_factory=list)
    is_partial: bool = False  # One batch of a long write, which does not yet settle anything.


def open_transaction() -> Transaction | None:
    transaction: Transaction | None = db.session().info.get(TRANSACTION)
    return transaction


@event.listens_for(db.session, "after_begin")
def _begin_on_sqlite(session: Session, _: object, connection: Connection) -> None:
    """Give a page's queries one moment to see, and a write the lock before it reads."""
    if connection.dialect.name == "sqlite":
        if session.info.get(TRANSACTION):
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.connection.cursor().execute("BEGIN")


def _guard_statement(_cursor: object, _statement: str, _values: object, context: Any) -> None:
    if context and context.is_crud and "writing" not in context.execution_options:
        raise NotWriting


@event.listens_for(Base, "mapper_configured", propagate=True)
def _guard_columns(mapper: Mapper[Any], _: type) -> None:
    def guard(row: Base, *_: Any) -> None:
        state = inspect(row)
        if state.has_identity and not (state.session and state.session.info.get(TRANSACTION)):
            raise NotWriting

    for column in mapper.column_attrs:
        event.listen(column.class_attribute, "set", guard)


@contextmanager
def writing(book_id: int | None = None) -> Iterator[None]:
    """Open a transaction that has the scorebook to itself, and is on disk when it ends.

    Read what you will change inside it. One opened inside another joins it. A change made
    outside one raises `NotWriting`.
    """
    session = db.session()
    if session.info.get(TRANSACTION):
        yield
        return
    session.close()
    is_sqlite = db.engine.dialect.name == "sqlite"
    if is_sqlite:
        _writers.add(session)
        if not _one_writer.acquire(timeout=PATIENCE):
            _writers.remove(session)
            raise Unavailable("Not saved: the scorebook is busy. Try again in a moment.")
    transaction = session.info[TRANSACTION] = Transaction()
    try:
        if is_sqlite:
            session.connection(execution_options={"writing": True})
        else:
            options = {"writing": True, "isolation_level": "READ COMMITTED"}
            connection = session.connection(execution_options=options)
            connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{PATIENCE}s'")
            session.execute(select(Book.id).where(Book.id == book_id).with_for_update())
        yield
        for finish in transaction.before_commit:
            finish()
        session.commit()
    except exc.IntegrityError:
        raise Conflict("Someone else changed this at the same moment; try again.") from None
    finally:
        session.info[TRANSACTION] = None
        try:
            session.close()
        finally:
            if is_sqlite:
                _one_writer.release()
                _writers.remove(session)


def lock_name(name: str) -> None:
    """Make other transactions wait for something that has no row to lock, until this one ends."""
    if not sqlite_file(db.engine):  # SQLite has one writer anyway.
        db.session.execute(select(func.pg_advisory_xact_lock(zlib.crc32(name.encode()))))


def give_way() -> None:
    """Let the saves that are queuing go first. Slow work calls this between its steps."""
    deadline = monotonic() + GIVE_WAY_SECONDS
    while _writers and monotonic() < deadline:
        sleep(0.005)

"""Opening a SQLite file: keeping it private, and upgrading it safely."""

import sqlite3
import time
from contextlib import suppress
from pathlib import Path

from pydantic_core import from_json, to_json
from sqlalchemy import URL, Engine, StaticPool, create_engine, event
from sqlalchemy.exc import DBAPIError

from engine.store import failures, schema
from engine.store.backup import copy_sqlite, files_of, read_only
from engine.store.failures import DatabaseUnusable


def open_file(path: Path) -> Engine:
    engine = _engine(path)
    try:
        # A connection that can write changes the file just by opening and closing. Other faults show again below.
        with suppress(DBAPIError), read_only(path) as conn:
            schema.upgrade_due(conn)
        _make_private(path)
        _upgrade(engine, path)
    except (OSError, DBAPIError, schema.NewerRelease) as error:
        engine.dispose()
        raise DatabaseUnusable(f"Can't use the database at {path}: {_cause(error)}") from None
    return engine


def _engine(path: Path) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        poolclass=StaticPool,
        connect_args={"check_same_thread": False, "isolation_level": None, "timeout": failures.LOCK_SECONDS},
        json_serializer=lambda value: to_json(value).decode(),
        json_deserializer=from_json,
        hide_parameters=True,  # errors are logged, and parameters hold dice
    )
    event.listen(engine, "connect", _configure)
    # Taking the write lock before reading is what makes load, apply and save one step, also between processes.
    # A listener for "begin" would do the same, and slow every statement.
    engine.dialect.do_begin = lambda driver: driver.execute("BEGIN IMMEDIATE")  # type: ignore[assignment,method-assign]
    return engine


def _configure(connection: sqlite3.Connection, _: object) -> None:
    # SQLite doesn't wait its turn when two processes switch a new file to WAL together.
    deadline = time.monotonic() + failures.LOCK_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            break
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
    for pragma in ("synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _make_private(path: Path) -> None:
    """SQLite gives the files that it makes later the database's own mode."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(mode=0o600)
    for file in files_of(path):
        with suppress(FileNotFoundError):
            if file.is_file() and file.stat().st_mode & 0o077:
                file.chmod(0o600)


def _upgrade(engine: Engine, path: Path) -> None:
    with engine.connect() as conn:
        driver = conn.connection.cursor()
        # SQLite alters a table by dropping and remaking it, which would cascade to every row that refers to it.
        driver.execute("PRAGMA foreign_keys=OFF")
        with conn.begin():
            if target := schema.upgrade_due(conn):
                if schema.revision(conn):
                    copy_sqlite(path, path.with_stem(f"{path.stem}.before-{target}"))
                schema.upgrade(conn)
        driver.execute("PRAGMA foreign_keys=ON")


def _cause(error: Exception) -> str:
    if isinstance(error, schema.NewerRelease):
        return str(error)
    detail = error.orig if isinstance(error, DBAPIError) else getattr(error, "strerror", error)
    if getattr(detail, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
        return "another program has it locked. Close that program, and start again."
    return f"{detail}. Set DATABASE_URL to a file that this user can write, on a disk with room."

"""A SQLite file: private to its owner, synced at every commit, and copied before an upgrade."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable, Collection
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, NullPool
from sqlalchemy.exc import DBAPIError, OperationalError
from sqlalchemy.ext.asyncio import create_async_engine

from engine.store import failures, schema
from engine.store.backend import ENGINE_OPTIONS, Backend
from engine.store.backup import copy_sqlite, files_of, read_only
from engine.store.failures import CommitUnknown, DatabaseUnusable

T = TypeVar("T")
log = logging.getLogger(__name__)

# Moves wait while the file is scrubbed, so both steps are bounded.
_MOST_BYTES_TO_REWRITE = 50_000_000
_CHECKPOINT_PATIENCE_MS = 100


class Sqlite(Backend):
    def __init__(self, path: Path) -> None:
        self._path = path
        self._engine = create_async_engine(
            URL.create("sqlite+aiosqlite", database=str(path)),
            poolclass=NullPool,
            connect_args={"isolation_level": None, "timeout": failures.LOCK_SECONDS},
            **ENGINE_OPTIONS,
        )
        # Before SQLite 3.51.3, a checkpoint from a second connection during a commit can corrupt the file.
        self._connection = self._engine.connect()
        self._in_use = asyncio.Lock()
        self._shards = ExitStack()

    async def open(self) -> None:
        try:
            # A connection that can write changes the file just by opening and closing. Other faults show again below.
            with suppress(DBAPIError), read_only(self._path) as conn:
                schema.upgrade_due(conn)
            _make_private(self._path)
            await self._connection.start()
            await self._switch_to_wal()
            # SQLite alters a table by dropping and remaking it, which would cascade to every row that refers to it.
            await self._execute("PRAGMA synchronous=FULL", "PRAGMA secure_delete=ON", "PRAGMA foreign_keys=OFF")
            await self.transact(self._upgrade)
            await self._execute("PRAGMA foreign_keys=ON", "PRAGMA temp_store=MEMORY")
        except (OSError, DBAPIError, schema.NewerRelease) as error:
            await self.close()
            raise DatabaseUnusable(f"Can't use the database at {self._path}: {_cause(error)}") from None

    async def revision(self) -> str | None:
        with suppress(DBAPIError), read_only(self._path) as conn:
            return schema.revision(conn)
        return None

    async def close(self) -> None:
        if self._connection.sync_connection:
            async with self._in_use:
                await self._connection.close()
        self._shards.close()

    async def transact(self, work: Callable[[Connection], T]) -> T:
        def locked(conn: Connection) -> T:
            with conn.begin():
                conn.exec_driver_sql("BEGIN IMMEDIATE")
                return work(conn)

        try:
            async with self._in_use:
                return await self._connection.run_sync(locked)
        except OperationalError as error:
            # The commit is written by then, and may yet be found after a restart.
            if _code(error) == sqlite3.SQLITE_IOERR_FSYNC:
                raise CommitUnknown("The disk failed to sync a commit.") from error
            raise

    async def hold(self, shards: Collection[int]) -> bool:
        with ExitStack() as held:
            self._shards.close()
            try:
                for shard in shards:
                    held.enter_context(FileLock(f"{self._path.resolve()}-shard-{shard}.lock", timeout=0, mode=0o600))
            except Timeout:
                return False
            self._shards = held.pop_all()
        return True

    async def scrub(self, *, deleted: bool) -> None:
        """Empty the write-ahead log, which keeps old pages. Rewriting the file also clears stray copies of rows."""
        try:
            if deleted and self._path.stat().st_size <= _MOST_BYTES_TO_REWRITE:
                await self._execute("VACUUM")
            # If a backup is reading this gives up, and the next call does the work.
            await self._execute(
                f"PRAGMA busy_timeout={_CHECKPOINT_PATIENCE_MS}",
                "PRAGMA wal_checkpoint(TRUNCATE)",
            )
        except OperationalError as error:
            log.warning("Couldn't clear deleted data from the database's unused space: %s", error.orig)
        finally:
            await self._execute(f"PRAGMA busy_timeout={failures.LOCK_SECONDS * 1000:.0f}")

    async def _execute(self, *statements: str) -> None:
        """Run statements that can't be inside a transaction. The driver begins none by itself."""
        async with self._in_use, self._connection.begin():
            for statement in statements:
                await self._connection.exec_driver_sql(statement)

    async def _switch_to_wal(self) -> None:
        # SQLite doesn't wait its turn when two processes switch a new file to WAL together.
        deadline = time.monotonic() + failures.LOCK_SECONDS
        while True:
            try:
                return await self._execute("PRAGMA journal_mode=WAL")
            except OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                await asyncio.sleep(0.01)

    def _upgrade(self, conn: Connection) -> None:
        if target := schema.upgrade_due(conn):
            if schema.revision(conn):
                copy_sqlite(self._path, self._path.with_stem(f"{self._path.stem}.before-{target}"))
            schema.migrate(conn)


def _make_private(path: Path) -> None:
    """SQLite gives the files that it makes later the database's own mode."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(mode=0o600)
    for file in files_of(path):
        with suppress(FileNotFoundError):
            if file.is_file() and file.stat().st_mode & 0o077:
                file.chmod(0o600)


def _code(error: Exception) -> int | None:
    return getattr(getattr(error, "orig", None), "sqlite_errorcode", None)


def _cause(error: Exception) -> str:
    if isinstance(error, schema.NewerRelease):
        return str(error)
    if _code(error) == sqlite3.SQLITE_BUSY:
        return "another program has it locked. Close that program, and start again."
    detail = error.orig if isinstance(error, DBAPIError) else getattr(error, "strerror", error)
    return f"{detail}. Set DATABASE_URL to a file that this user can write, on a disk with room."

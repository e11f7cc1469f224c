"""A PostgreSQL database, over a network that may fail at any moment."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, TypeVar

import asyncpg  # type: ignore[import-untyped]
from sqlalchemy import URL, Connection, exc, text
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from engine.store import failures, schema
from engine.store.backend import ENGINE_OPTIONS, Backend
from engine.store.failures import CommitUnknown, DatabaseUnusable
from engine.store.location import described

T = TypeVar("T")

SILENCE_SECONDS = 15.0  # after this a connection counts as lost
PING_SECONDS = 3.0  # the same, for one that has been idle
_FAILURES = (exc.DBAPIError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)

_LOCKS = int.from_bytes(b"setp")  # the first key of every advisory lock; the second is a shard, or -1 for writing
# The idle limit frees the lock of a process that hangs. After a crash or a failover the server can give a
# transaction's id out again, and either one also resets its statistics.
_BEGIN = text("""
    SELECT pg_current_xact_id(), stats_reset, set_config('lock_timeout', :patience, true),
        set_config('idle_in_transaction_session_timeout', :idle, true) FROM pg_stat_bgwriter""")
_LOCK = text(f"SELECT pg_advisory_xact_lock({_LOCKS}, -1)")
_FATE = "SELECT CASE WHEN stats_reset = $2 THEN pg_xact_status($1) END FROM pg_stat_bgwriter"
# The shards' locks last as long as an open transaction. If the machine dies, the server notices within 20 s.
_KEEP_OPEN = """BEGIN; SET LOCAL idle_in_transaction_session_timeout = 0;
    SET LOCAL tcp_keepalives_idle = 10; SET LOCAL tcp_keepalives_interval = 3; SET LOCAL tcp_keepalives_count = 3"""
_HOLD = f"SELECT bool_and(pg_try_advisory_xact_lock({_LOCKS}, shard)) FROM unnest($1::int[]) AS shard"


class _Stale(ConnectionError):
    """The connection had died while it was idle."""


class Postgres(Backend):
    def __init__(self, url: URL) -> None:
        self._url = url
        address = url.difference_update_query(["connect_timeout"]).render_as_string(hide_password=False)
        self._connect = partial(
            asyncpg.connect, address, timeout=int(str(url.query.get("connect_timeout", 10))) or None
        )
        self._engine = create_async_engine(
            "postgresql+asyncpg://", async_creator=self._connect, isolation_level="READ COMMITTED", **ENGINE_OPTIONS
        )
        self._shards: Any = None  # the connection that holds them

    async def open(self) -> None:
        try:
            async with self._engine.begin() as conn:
                await conn.execute(_LOCK)
                if await conn.run_sync(schema.upgrade_due):
                    await conn.run_sync(schema.migrate)
        except (*_FAILURES, ValueError, OverflowError, schema.NewerRelease) as error:
            await self.close()
            raise DatabaseUnusable(f"Can't use {described(self._url)}: {_cause(error)}") from None

    async def revision(self) -> str | None:
        with suppress(*_FAILURES, ValueError, OverflowError):
            async with self._engine.connect() as conn:
                return await conn.run_sync(schema.revision)
        return None

    async def close(self) -> None:
        await self.hold(())
        await self._engine.dispose()

    async def transact(self, work: Callable[[Connection], T]) -> T:
        try:
            with suppress(_Stale):
                return await self._attempt(work)
            return await self._attempt(work)
        except _FAILURES as error:
            raise exc.OperationalError(None, None, Exception(_summary(error))) from None

    async def hold(self, shards: Collection[int]) -> bool:
        if self._shards:
            with suppress(*_FAILURES):
                await self._shards.close(timeout=PING_SECONDS)
        self._shards = await self._connect() if shards else None
        if not self._shards:
            return True
        await self._shards.execute(_KEEP_OPEN)
        if not await self._shards.fetchval(_HOLD, list(shards)):
            return not await self.hold(())
        await self._shards.execute("SELECT")  # ends the last statement's snapshot, which would hold up vacuuming
        return True

    async def _attempt(self, work: Callable[[Connection], T]) -> T:
        async with self._engine.connect() as conn:
            limits = {"patience": f"{failures.LOCK_SECONDS * 1000:.0f}", "idle": "10s"}
            try:
                async with _cut_off(conn, PING_SECONDS):
                    transaction_id, since, *_ = (await conn.execute(_BEGIN, limits)).one()
            except _FAILURES as error:
                await conn.invalidate()
                raise _Stale(_summary(error)) from None
            async with _cut_off(conn, SILENCE_SECONDS):
                await conn.execute(_LOCK)
                result = await conn.run_sync(work)
                try:
                    await conn.commit()
                    return result
                except _FAILURES as error:
                    failure = error
                    await conn.invalidate()
        if await self._was_committed(transaction_id, since):
            return result
        raise failure

    async def _was_committed(self, transaction_id: int, since: object) -> bool:
        """Ask the server about a COMMIT that got no answer, and may have worked all the same."""
        deadline, fate = time.monotonic() + SILENCE_SECONDS, "in progress"
        while fate == "in progress" and time.monotonic() < deadline:
            with suppress(*_FAILURES):
                asking = await self._connect()
                try:
                    fate = await asyncio.wait_for(asking.fetchval(_FATE, transaction_id, since), PING_SECONDS)
                finally:
                    asking.terminate()
            if fate in ("committed", "aborted"):
                return fate == "committed"
            await asyncio.sleep(0.1)
        raise CommitUnknown("The connection was lost during a commit, and the server can't say whether it was made.")


@asynccontextmanager
async def _cut_off(conn: AsyncConnection, seconds: float) -> AsyncIterator[None]:
    """End the connection if the block is slow. asyncpg's own timeout waits on the same dead network to cancel."""
    driver: Any = (await conn.get_raw_connection()).driver_connection
    timer = asyncio.get_running_loop().call_later(seconds, driver.terminate)
    try:
        yield
    finally:
        timer.cancel()


def _summary(error: Exception) -> str:
    """Only the first line, because the details can quote a row, and rows hold dice."""
    return str(getattr(error, "orig", error)).partition("\n")[0] or "the server didn't answer"


def _cause(error: Exception) -> str:
    if isinstance(error, schema.NewerRelease):
        return str(error)
    said = _summary(error).rstrip(".")
    if str(getattr(getattr(error, "orig", error), "sqlstate", "")).startswith("28"):
        return f"{said}. Check the user and the password in DATABASE_URL."
    if isinstance(error, OSError):
        return f"{said}. Check that the server is running, and the host, port and sslmode in DATABASE_URL."
    return f"{said}. Check DATABASE_URL, and that the database exists and its user can create tables there."

"""Running work on PostgreSQL, beside other work and other processes.

Transactions are SERIALIZABLE, so the server undoes one that clashes with another. That one is run again alone,
where it can't lose twice. Only for that moment does anything wait for unrelated work.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any

import asyncpg  # type: ignore[import-untyped]
from sqlalchemy import Connection, exc
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from engine.store import failures
from engine.store.failures import CommitUnknown

CONNECTIONS = 4
SILENCE_SECONDS = 15.0  # after this a connection counts as lost
BEGIN_SECONDS = 3.0  # the same, for one just taken from the pool
FAILURES = (
    exc.DBAPIError,
    exc.TimeoutError,
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    OSError,
)

_CLASHES = ("40001", "40P01", "23505")  # not serializable, a deadlock, or two inserts of one key
_LOCKED = "55P03"

# The table is only a gate. Unlike an advisory lock, LOCK is granted before the transaction's snapshot is taken.
# A short wait for locks breaks a deadlock sooner than the server would. The idle limit frees those of a hung process.
_BEGIN = """BEGIN ISOLATION LEVEL SERIALIZABLE;
    SET LOCAL lock_timeout = '{}'; SET LOCAL idle_in_transaction_session_timeout = '10s';
    LOCK alembic_version IN {} MODE"""
_BESIDE_OTHERS, _ALONE = _BEGIN.format("250ms", "ROW SHARE"), _BEGIN.format("1s", "EXCLUSIVE")

# After a crash or a failover the server can give an id out again. Either one also resets its statistics.
_RECEIPT = "SELECT pg_current_xact_id_if_assigned(), stats_reset FROM pg_stat_bgwriter"
_FATE = "SELECT CASE WHEN stats_reset = $2 THEN pg_xact_status($1) END FROM pg_stat_bgwriter"


class _Stale(ConnectionError):
    """The connection had died while it lay in the pool."""


async def run(engine: AsyncEngine, job: Callable[[Connection], Any]) -> Any:
    deadline, alone, stale = time.monotonic() + failures.LOCK_SECONDS, False, 0
    while True:
        try:
            return await _attempt(engine, job, _ALONE if alone else _BESIDE_OTHERS)
        except FAILURES as error:
            if sqlstate(error) in _CLASHES and not alone:
                alone = True
            elif isinstance(error, _Stale) and stale < CONNECTIONS:
                stale += 1
            elif sqlstate(error) == _LOCKED and time.monotonic() < deadline:
                alone = False  # running alone wouldn't open the lock, and would stop everyone else
            else:
                raise exc.OperationalError(None, None, Exception(summary(error))) from None


def sqlstate(error: Exception) -> str:
    return getattr(getattr(error, "orig", error), "sqlstate", None) or ""


def summary(error: Exception) -> str:
    """Only the first line, because the details can quote a row, and rows hold dice."""
    return str(getattr(error, "orig", error)).partition("\n")[0] or "the server didn't answer"


async def _attempt(engine: AsyncEngine, job: Callable[[Connection], Any], begin: str) -> Any:
    async with _connected(engine) as (conn, driver):
        try:
            with _cut_off(driver, BEGIN_SECONDS):
                await driver.execute(begin)
        except FAILURES as error:
            raise (error if sqlstate(error) == _LOCKED else _Stale(summary(error))) from None
        result = await conn.run_sync(job)
        transaction_id, since = await driver.fetchrow(_RECEIPT)
        try:
            await driver.execute("COMMIT")
            return result
        except FAILURES as error:
            if transaction_id is None or sqlstate(error) in _CLASHES:
                raise
            failure = error
    if await _was_committed(engine, transaction_id, since):
        return result
    raise failure


async def _was_committed(engine: AsyncEngine, transaction_id: int, since: object) -> bool:
    """A COMMIT that got no answer may have worked all the same."""
    deadline, fate = time.monotonic() + SILENCE_SECONDS, "in progress"
    while fate == "in progress" and time.monotonic() < deadline:
        with suppress(*FAILURES):
            async with _connected(engine) as (_, driver):
                fate = await driver.fetchval(_FATE, transaction_id, since)
        if fate in ("committed", "aborted"):
            return fate == "committed"
        await asyncio.sleep(0.1)
    raise CommitUnknown("The connection was lost during a commit, and the server can't say whether it was made.")


@asynccontextmanager
async def _connected(engine: AsyncEngine) -> AsyncIterator[tuple[AsyncConnection, Any]]:
    """A connection, with asyncpg's own. It goes back to the pool only if it is sound and outside a transaction."""
    async with engine.connect() as conn:
        driver: Any = (await conn.get_raw_connection()).driver_connection
        with _cut_off(driver, SILENCE_SECONDS):
            try:
                yield conn, driver
            finally:
                try:
                    if not driver.is_closed() and driver.is_in_transaction():
                        await driver.execute("ROLLBACK")
                except FAILURES:
                    driver.terminate()
                if driver.is_closed():
                    await conn.invalidate()


@contextmanager
def _cut_off(driver: Any, seconds: float) -> Iterator[None]:
    """asyncpg's own timeout asks the server to cancel, and then waits on the same dead network."""
    timer = asyncio.get_running_loop().call_later(seconds, driver.terminate)
    try:
        yield
    finally:
        timer.cancel()

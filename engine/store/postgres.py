"""Opening a PostgreSQL database. Its connections live on a thread with an event loop of its own."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from contextvars import Context
from functools import partial
from threading import Thread
from typing import Any

import asyncpg  # type: ignore[import-untyped]
from sqlalchemy import URL, Connection
from sqlalchemy.ext.asyncio import create_async_engine

from engine.store import schema, serializable
from engine.store.failures import DatabaseUnusable
from engine.store.location import described
from engine.store.same_dice import repeatable

_CONNECT_SECONDS = 10
_UPGRADING = int.from_bytes(b"setpiece")  # the key of an advisory lock
# Hosting services put these in their URLs for other drivers. asyncpg would send them to the server as settings.
_NOT_FOR_ASYNCPG = ("channel_binding", "connect_timeout", "pgbouncer")


class Postgres:
    def __init__(self, url: URL) -> None:
        address = url.difference_update_query(_NOT_FOR_ASYNCPG).render_as_string(hide_password=False)
        self._engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=partial(asyncpg.connect, address, timeout=_CONNECT_SECONDS),
            isolation_level="AUTOCOMMIT",  # `serializable` begins and ends transactions itself
            pool_size=serializable.CONNECTIONS,
            max_overflow=0,
            pool_timeout=serializable.SILENCE_SECONDS,
            hide_parameters=True,  # errors are logged, and parameters hold dice
        )
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever, name="database", daemon=True)
        self._thread.start()
        try:
            self._start(self._upgrade()).result()
        except (*serializable.FAILURES, ValueError, OverflowError, schema.NewerRelease) as error:
            self.close()
            raise DatabaseUnusable(f"Can't use {described(url)}: {_cause(error)}") from None

    def submit(self, work: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> asyncio.Future[Any]:
        transaction = serializable.run(self._engine, repeatable(work, args, kwargs))
        # As on SQLite, work is finished even if its caller stops waiting.
        return asyncio.shield(asyncio.wrap_future(self._start(transaction)))

    def close(self) -> None:
        if not self._loop.is_closed():
            self._start(self._finish()).result()
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()

    def _start(self, task: Coroutine[Any, Any, Any]) -> Future[Any]:
        """In an empty context, because a simulated Discord keeps its own clock in the caller's."""
        return Context().run(asyncio.run_coroutine_threadsafe, task, self._loop)

    async def _upgrade(self) -> None:
        async with self._engine.connect() as conn:
            await conn.execution_options(isolation_level="READ COMMITTED")
            async with conn.begin():
                await conn.run_sync(_upgrade_in_turn)

    async def _finish(self) -> None:
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)
        await self._engine.dispose()


def _upgrade_in_turn(conn: Connection) -> None:
    conn.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_UPGRADING})")
    if schema.upgrade_due(conn):
        schema.upgrade(conn)


def _cause(error: Exception) -> str:
    if isinstance(error, schema.NewerRelease):
        return str(error)
    said = serializable.summary(error).rstrip(".")
    if serializable.sqlstate(error).startswith("28"):
        return f"{said}. Check the user and the password in DATABASE_URL."
    if isinstance(error, OSError):
        return f"{said}. Check that the server is running, and the host, port and sslmode in DATABASE_URL."
    return f"{said}. Check DATABASE_URL, and that the database exists and its user can create tables there."

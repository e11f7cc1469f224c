"""The connection: opening, migrating, and running work in transactions off the event loop."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Connection, Engine, StaticPool, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError

P = ParamSpec("P")
T = TypeVar("T")
_Job = Callable[[Connection], Any]


class DatabaseUnusable(Exception):
    """The message is for the host."""


class Database:
    """Each piece of work is atomic, and on disk before its result is returned.

    One thread does all of it, so a move costs one hop however many statements it runs, and work that
    arrives during a commit shares the next one.
    """

    def __init__(self, url: str) -> None:
        self._engine = _open(url)
        self._thread = ThreadPoolExecutor(1, "database")
        self._waiting: list[tuple[_Job, asyncio.Future[Any]]] = []
        self._worker: asyncio.Task[None] | None = None

    async def run(self, work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        result: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((lambda conn: work(conn, *args, **kwargs), result))
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work())
        return await result

    def close(self) -> None:
        self._thread.shutdown()
        self._engine.dispose()

    async def _work(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            commit = partial(self._commit, [job for job, _ in batch])
            try:
                results = await asyncio.get_running_loop().run_in_executor(self._thread, commit)
            except Exception as error:
                results = [error] * len(batch)
            for (_, future), result in zip(batch, results, strict=True):
                if future.cancelled():
                    continue
                if isinstance(result, Exception):
                    future.set_exception(result)
                else:
                    future.set_result(result)

    def _commit(self, jobs: list[_Job]) -> list[Any]:
        results = []
        with self._engine.begin() as conn:
            for job in jobs:
                try:
                    with conn.begin_nested():
                        results.append(job(conn))
                except OperationalError:
                    raise  # a full or failing disk can undo the whole transaction
                except Exception as error:
                    results.append(error)
        return results


def _open(url_text: str) -> Engine:
    try:
        url = make_url(url_text)
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise DatabaseUnusable("DATABASE_URL must name a SQLite file, like sqlite:////data/setpiece.db.")
    path = Path(url.database).expanduser()
    engine = create_engine(
        url.set(drivername="sqlite", database=str(path)),
        poolclass=StaticPool,
        connect_args={"check_same_thread": False, "isolation_level": None},
        hide_parameters=True,  # errors are logged, and parameters hold dice
    )
    event.listen(engine, "connect", _configure)
    # Taking the write lock before reading is what makes load, apply and save one step, also between processes.
    event.listen(engine, "begin", lambda conn: conn.exec_driver_sql("BEGIN IMMEDIATE"))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
        with engine.begin() as conn:
            command.upgrade(migration_config(conn), "head")
    except (OSError, DBAPIError, CommandError) as error:
        engine.dispose()
        raise DatabaseUnusable(f"Can't use the database at {path}: {_cause(error)}") from None
    return engine


def _cause(error: Exception) -> str:
    if isinstance(error, CommandError):
        return "it was made by a newer Setpiece. Upgrade Setpiece."
    detail = error.orig if isinstance(error, DBAPIError) else getattr(error, "strerror", error)
    return f"{detail}. Set DATABASE_URL to a file that this user can write."


def _configure(connection: sqlite3.Connection, _: object) -> None:
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")


def migration_config(conn: Connection) -> Config:
    config = Config(attributes={"connection": conn})
    config.set_main_option("script_location", "migrations:.")
    return config

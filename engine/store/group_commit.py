"""Running work on SQLite.

One thread does all of it, so a move costs one hop however many statements it runs, and work that
arrives during a commit shares the next one.
"""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from sqlalchemy import Connection, Engine, text
from sqlalchemy.exc import OperationalError

from engine.store.failures import CommitUnknown
from engine.store.prepared import Prepared

_Job = Callable[[Connection], Any]

_SAVE, _UNDO, _RELEASE = (Prepared(text(f"{verb} job")) for verb in ("SAVEPOINT", "ROLLBACK TO", "RELEASE"))


class GroupCommit:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._thread = ThreadPoolExecutor(1, "database")
        self._waiting: list[tuple[_Job, asyncio.Future[Any]]] = []
        self._worker: asyncio.Task[None] | None = None

    def submit(self, work: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> asyncio.Future[Any]:
        result = asyncio.get_running_loop().create_future()
        self._waiting.append((lambda conn: work(conn, *args, **kwargs), result))
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work())
        return result

    def close(self) -> None:
        self._thread.shutdown()
        self._engine.dispose()

    async def _work(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            jobs = [job for job, _ in batch]
            try:
                results = await asyncio.get_running_loop().run_in_executor(self._thread, self._commit, jobs)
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
        try:
            with self._engine.begin() as conn:
                return [jobs[0](conn)] if len(jobs) == 1 else [_in_savepoint(conn, job) for job in jobs]
        except OperationalError as error:
            # The commit is written by then, and may yet be found after a restart.
            if getattr(error.orig, "sqlite_errorcode", None) == sqlite3.SQLITE_IOERR_FSYNC:
                raise CommitUnknown("The disk failed to sync a commit.") from error
            raise


def _in_savepoint(conn: Connection, job: _Job) -> Any:
    """The result, or what went wrong. `begin_nested` would compile two new statements for each job."""
    _SAVE.run(conn)
    try:
        result = job(conn)
    except OperationalError:
        raise  # a full or failing disk can undo the whole transaction
    except Exception as error:
        _UNDO.run(conn)
        result = error
    _RELEASE.run(conn)
    return result

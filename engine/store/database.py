"""The one way to the database, whichever kind DATABASE_URL names."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from contextvars import Context
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from sqlalchemy import URL, Connection

from engine.records import record
from engine.store import requests, schema, shards
from engine.store.backend import Backend
from engine.store.failures import AlreadyHandled, DatabaseUnusable
from engine.store.location import described, locate
from engine.store.sqlite import Sqlite
from engine.store.transaction import Done, Transaction

P = ParamSpec("P")
T = TypeVar("T")

_MOST_AT_ONCE = 20  # pieces of work run on the event loop, so a crowd of them must take turns with it


@record
class _Job:
    work: Callable[[Transaction], Any]
    scene_id: int | None
    request_id: int | None
    outcome: asyncio.Future[Done[Any] | Exception]


class Database:
    """Runs each piece of work as if nothing else used the database, and has it on disk before returning its result.

    Work that arrives during one commit shares the next.
    """

    def __init__(self, url: str) -> None:
        self._place = locate(url)
        self._backend = _backend(self._place)
        self._waiting: list[_Job] = []
        self._worker: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        return await self.open()

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def open(self) -> Self:
        """Connect, and bring the tables up to this release."""
        await self._backend.open()
        return self

    async def examine(self) -> str:
        """Tell a host how the database stands, or raise DatabaseUnusable. It needn't be open, and is left closed."""
        where = self._place if isinstance(self._place, Path) else described(self._place)
        try:
            found = await self._backend.revision()
            if found in schema.revisions()[:-1]:  # that release may be running on it
                return f"An older release made {where}. The next start will upgrade it."
            await self.open()
        finally:
            await self.close()
        return f"The bot can write to {where}{'' if found else ', which is new and empty'}."

    async def close(self) -> None:
        if self._worker:
            await self._worker
        await self._backend.close()

    async def commit(
        self, work: Callable[[Transaction], T], *, scene_id: int | None = None, request_id: int | None = None
    ) -> Done[T]:
        """Run work, and return its result with the scenes that it changed. It goes on if the caller stops waiting.

        `scene_id` names a scene that it will read. Work with a `request_id` that was seen before isn't run.
        """
        job = _Job(work, scene_id, request_id, asyncio.get_running_loop().create_future())
        self._waiting.append(job)
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work(), context=Context())  # it serves every caller alike
        if isinstance(outcome := await job.outcome, Exception):
            raise outcome
        return outcome

    async def run(self, work: Callable[Concatenate[Transaction, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run work whose result is all that matters."""
        return (await self.commit(lambda tx: work(tx, *args, **kwargs))).result

    async def hold_shards(self, count: int, own: Collection[int]) -> None:
        """Keep other processes off these shards until this one ends, or refuse if one of them is there already."""
        await shards.hold(self._backend, count, own)

    async def scrub(self, *, deleted: bool) -> None:
        """Get deleted rows off the disk, as far as this kind of database allows."""
        await self._backend.scrub(deleted=deleted)

    async def _work(self) -> None:
        while self._waiting:
            jobs, self._waiting = self._waiting[:_MOST_AT_ONCE], self._waiting[_MOST_AT_ONCE:]
            try:
                outcomes = await self._backend.transact(partial(_run_together, jobs))
            except Exception as error:
                outcomes = [error] * len(jobs)
            for job, outcome in zip(jobs, outcomes, strict=True):
                if not job.outcome.cancelled():
                    job.outcome.set_result(outcome)


def _run_together(jobs: Sequence[_Job], connection: Connection) -> list[Done[Any] | Exception]:
    tx = Transaction(connection, (job.scene_id for job in jobs if job.scene_id))
    unseen = requests.note(tx, {job.request_id for job in jobs if job.request_id})
    outcomes: list[Done[Any] | Exception] = []
    for job in jobs:
        outcomes.append(AlreadyHandled() if job.request_id and job.request_id not in unseen else tx.attempt(job.work))
        unseen -= {job.request_id}
    tx.finish()
    return outcomes


def _backend(place: Path | URL) -> Backend:
    if isinstance(place, Path):
        return Sqlite(place)
    if not find_spec("asyncpg"):
        raise DatabaseUnusable(
            'PostgreSQL is an extra. Install it from the project\'s folder with: pip install ".[postgres]"'
        )
    from engine.store.postgres import Postgres

    return Postgres(place)

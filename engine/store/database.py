"""The one way to the database, whichever kind DATABASE_URL names."""

from collections.abc import Awaitable, Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from sqlalchemy import Connection

from engine.store.failures import CommitUnknown, DatabaseUnusable
from engine.store.group_commit import GroupCommit
from engine.store.location import locate
from engine.store.sqlite_file import open_file

__all__ = ["CommitUnknown", "Database", "DatabaseUnusable"]

P = ParamSpec("P")
T = TypeVar("T")


class _Runner(Protocol):
    def submit(self, work: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Awaitable[Any]: ...

    def close(self) -> None: ...


class Database:
    """Each piece of work runs off the event loop, as if nothing else used the database, and is on disk before its
    result is returned.

    On PostgreSQL it may be undone and run again, so it must change nothing outside the database.
    """

    def __init__(self, url: str) -> None:
        self._runner: _Runner
        place = locate(url)
        if isinstance(place, Path):
            self._engine = open_file(place)
            self._runner = GroupCommit(self._engine)
        elif find_spec("asyncpg") and find_spec("greenlet"):
            from engine.store.postgres import Postgres

            self._runner = Postgres(place)
        else:
            raise DatabaseUnusable(
                'PostgreSQL is an extra. Install it from the project\'s folder with: pip install ".[postgres]"'
            )

    async def run(self, work: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        result: T = await self._runner.submit(work, args, kwargs)
        return result

    def close(self) -> None:
        self._runner.close()

"""The little that differs between SQLite and PostgreSQL."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from typing import Any, TypeVar

from pydantic_core import from_json, to_json
from sqlalchemy import Connection

T = TypeVar("T")

ENGINE_OPTIONS: dict[str, Any] = {
    "json_serializer": lambda value: to_json(value).decode(),
    "json_deserializer": from_json,
    "hide_parameters": True,  # errors are logged, and parameters hold dice
}


class Backend(ABC):
    @abstractmethod
    async def open(self) -> None:
        """Connect and upgrade, or raise DatabaseUnusable."""

    @abstractmethod
    async def revision(self) -> str | None:
        """Read which release the database is from, changing nothing. None if it is new, or can't be read."""

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def transact(self, work: Callable[[Connection], T]) -> T:
        """Run one transaction. It takes the database's write lock before it reads, so none is ever run again."""

    @abstractmethod
    async def hold(self, shards: Collection[int]) -> bool:
        """Lock just these shards for as long as the process lives. False, and none is held, if another has any."""

    async def scrub(self, *, deleted: bool) -> None:
        """Get deleted rows off the disk. `deleted` says that a user's or a campaign's have just gone."""
        return

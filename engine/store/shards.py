"""Keeping two processes off the same shard, where each would be sent every command."""

from collections.abc import Collection

from sqlalchemy import select

from engine.store.backend import Backend
from engine.store.failures import DatabaseUnusable
from engine.store.tables import notes

_COUNT = "shard count"


async def hold(backend: Backend, count: int, own: Collection[int]) -> None:
    """The locks end with the process that has them, so a restart after a kill doesn't wait."""
    noted = notes.c.key == _COUNT
    last_count = int(await backend.transact(lambda conn: conn.scalar(select(notes.c.value).where(noted))) or 0)
    if last_count != count:
        # With another count, any two shards may share servers.
        if not await backend.hold(range(last_count)):
            raise DatabaseUnusable(
                f"Setpiece is already running on this database with a SHARD_COUNT of {last_count}, and this has "
                f"{count}. Stop every process before you change it."
            )
        await backend.hold(())
        row = {"key": _COUNT, "value": str(count)}
        await backend.transact(
            lambda conn: (conn.execute(notes.delete().where(noted)), conn.execute(notes.insert(), row))
        )
    if not await backend.hold(own):
        raise DatabaseUnusable(
            "Setpiece is already running on this database with the same shards. Stop that process first or, to run "
            "several, give each its own SHARD_IDS."
        )

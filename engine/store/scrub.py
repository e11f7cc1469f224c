"""Getting deleted data out of SQLite's write-ahead log, which keeps old copies of pages."""

import asyncio
import sqlite3
from contextlib import closing

from engine.store.database import Database

_PATIENCE = 0.5  # seconds; moves wait too while this does


async def scrub(database: Database) -> None:
    """While a backup is reading, it does nothing, and the next call does the work."""
    url = await database.run(lambda conn: conn.engine.url)
    if url.get_backend_name() == "sqlite" and url.database:
        await asyncio.to_thread(_empty_log, url.database)


def _empty_log(path: str) -> None:
    # It can't be done inside a transaction, and all other work is in one.
    with closing(sqlite3.connect(path, timeout=_PATIENCE)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

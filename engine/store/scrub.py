"""Getting deleted data out of SQLite's files.

SQLite zeroes a deleted row, but its write-ahead log keeps old pages, and a page that was split can keep a stale
copy of a row in its unused space.
"""

import asyncio
import logging
import sqlite3
from contextlib import closing
from pathlib import Path

from engine.store.database import Database

log = logging.getLogger(__name__)

# Moves wait while either step runs, so both are bounded.
_MOST_BYTES_TO_REWRITE = 50_000_000
_PATIENCE_MS = 500


async def scrub(database: Database, *, deleted: bool = True) -> None:
    """Empties the log and, if someone's data was just `deleted`, rewrites the file first."""
    url = await database.run(lambda conn: conn.engine.url)
    if url.get_backend_name() == "sqlite" and url.database:
        try:
            await asyncio.to_thread(_scrub, Path(url.database), deleted)
        except sqlite3.OperationalError as error:
            log.warning("Couldn't clear deleted data from the database's unused space: %s", error)


def _scrub(path: Path, deleted: bool) -> None:
    # Neither step can be inside a transaction, and all other work is in one.
    with closing(sqlite3.connect(path)) as connection:
        if deleted and path.stat().st_size <= _MOST_BYTES_TO_REWRITE:
            connection.executescript("PRAGMA temp_store=MEMORY; VACUUM")
        # If a backup is reading this gives up, and the next call does the work.
        connection.executescript(f"PRAGMA busy_timeout={_PATIENCE_MS}; PRAGMA wal_checkpoint(TRUNCATE)")

"""A fresh database of either kind. PostgreSQL needs a server's URL in SETPIECE_TEST_POSTGRES."""

import asyncio
import os
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from sqlalchemy import select

from engine.store.location import locate
from engine.store.tables import metadata

BOTH = ("sqlite", "postgres")
SERVER = os.environ.get("SETPIECE_TEST_POSTGRES")


@contextmanager
def fresh_database(kind, folder):
    """The URL of a database with nothing in it, not even tables."""
    if kind == "sqlite":
        yield f"sqlite:///{folder}/{uuid.uuid4().hex}.db"
        return
    if not SERVER:
        pytest.skip("SETPIECE_TEST_POSTGRES names no PostgreSQL server. scripts/with-postgres starts one.")
    name = f"setpiece_test_{uuid.uuid4().hex}"
    on_postgres(SERVER, f"CREATE DATABASE {name}")
    try:
        yield changed(SERVER, database=name)
    finally:
        on_postgres(SERVER, f"DROP DATABASE {name} WITH (FORCE)")


def changed(url, **parts):
    return locate(url).set(**parts).render_as_string(hide_password=False)


def on_postgres(url, statements):
    """It has a thread of its own, so that it can be called with or without a running event loop."""
    import asyncpg

    async def execute():
        connection = await asyncpg.connect(changed(url))
        try:
            await connection.execute(statements)
        finally:
            await connection.close()

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, execute()).result()


def every_row(conn):
    return {
        table.name: [dict(row) for row in conn.execute(select(table).order_by(*table.primary_key)).mappings()]
        for table in metadata.sorted_tables
    }

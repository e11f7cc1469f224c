"""A fresh database of either kind. PostgreSQL needs a server's URL in SETPIECE_TEST_POSTGRES."""

import asyncio
import os
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import lru_cache

import pytest
from sqlalchemy import NullPool, create_engine, select

from engine.service import scenes
from engine.store.backend import ENGINE_OPTIONS
from engine.store.location import locate
from engine.store.tables import metadata
from engine.store.transaction import Transaction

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


def every_row(tx):
    return {
        table.name: [dict(row) for row in tx.execute(select(table).order_by(*table.primary_key)).mappings()]
        for table in metadata.sorted_tables
    }


@lru_cache(1)
def _plain_engine(path):
    """It is kept for the statements that it has compiled."""
    return create_engine(
        f"sqlite:///{path}", poolclass=NullPool, connect_args={"isolation_level": None}, **ENGINE_OPTIONS
    )


@contextmanager
def plain_transaction(path):
    """One that a test can call the service with directly. It skips aiosqlite's thread, which makes it far faster."""
    with _plain_engine(path).connect() as connection:
        connection.exec_driver_sql("PRAGMA foreign_keys=ON")
        connection.exec_driver_sql("BEGIN")
        yield Transaction(connection)


def attempt(tx, work, *args):
    """Run work as its own piece, so that a refusal undoes it."""
    tx.attempt(lambda _: None)  # keeps whatever was done before
    if isinstance(done := tx.attempt(lambda tx: work(tx, *args)), Exception):
        raise done
    return done.result


def stored_scene(tx, scene_id):
    """The scene as it is read back, and not as the transaction remembers it."""
    tx.scenes.clear()
    return scenes.fetch(tx, scene_id)

"""A database that a release made.

samples/database-0001.sql.xz was made by commit dc22835. It holds every type that was stored then, in scenes that were
left in every phase. It is never made again: a change that breaks it needs a migration.
"""

import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

from alembic import command
from sqlalchemy import MetaData, NullPool, create_engine, select
from sqlalchemy.ext.asyncio import create_async_engine

from engine.service.access import Caller, Person
from engine.store.location import locate
from engine.store.schema import migration_config

_IDS = 1456074443980800000
GUILD, CHANNEL = _IDS + 13, _IDS + 16
PEOPLE = [Person(_IDS + 17 + n, name) for n, name in enumerate(["Morgan", "Kess", "Bram", "Oda"])]


def released_caller(person, channel_id=CHANNEL):
    return Caller(person, GUILD, channel_id, CHANNEL)


def write_released(path):
    dump = lzma.decompress((Path(__file__).parents[1] / "samples/database-0001.sql.xz").read_bytes())
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript(dump.decode())
    return path


async def copy_to_postgres(path, url):
    """Give an empty PostgreSQL database the released schema and the file's rows."""

    def copy(target):
        command.upgrade(migration_config(target), "0001")
        with create_engine(f"sqlite:///{path}", poolclass=NullPool).connect() as source:
            old, new = MetaData(), MetaData()
            old.reflect(source), new.reflect(target)
            for table in (each for each in new.sorted_tables if each.name != "alembic_version"):
                rows = [dict(row) for row in source.execute(select(old.tables[table.name])).mappings()]
                for name in {"sheet", "practice_points"} & {*table.c.keys()}:
                    table.c[name].type.none_as_null = True
                if rows:
                    target.execute(table.insert(), rows)
                if table.name in ("campaigns", "characters", "scenes", "ledger"):
                    target.exec_driver_sql(
                        f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), max(id)) FROM {table}"
                    )

    engine = create_async_engine(locate(url).set(drivername="postgresql+asyncpg"), poolclass=NullPool)
    async with engine.begin() as connection:
        await connection.run_sync(copy)

import asyncio
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from engine.refusal import Refusal
from engine.store import notes
from engine.store.database import Database, DatabaseUnusable
from engine.store.tables import metadata


@pytest.fixture
def database(database_path):
    with closing(Database(f"sqlite:///{database_path}")) as opened:
        yield opened


async def test_the_migrations_build_the_tables_that_the_code_uses(database):
    assert await database.run(lambda conn: compare_metadata(MigrationContext.configure(conn), metadata)) == []


async def test_refused_work_is_undone_and_its_neighbours_in_the_commit_are_kept(database, database_path):
    def refuse(conn):
        notes.write(conn, "refused", "x")
        raise Refusal("No.")

    work = (database.run(notes.write, "before", "x"), database.run(refuse), database.run(notes.write, "after", "x"))
    assert [type(each) for each in await asyncio.gather(*work, return_exceptions=True)] == [
        type(None),
        Refusal,
        type(None),
    ]
    with closing(sqlite3.connect(database_path)) as other:
        assert other.execute("SELECT key FROM notes ORDER BY key").fetchall() == [("after",), ("before",)]


def test_a_new_database_is_readable_only_by_its_owner(tmp_path):
    Database(f"sqlite+aiosqlite:///{tmp_path}/new/games.db").close()
    assert (tmp_path / "new/games.db").stat().st_mode & 0o077 == 0


def test_a_database_from_a_newer_release_is_refused(database_path):
    with closing(sqlite3.connect(database_path)) as other, other:
        other.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(DatabaseUnusable, match="newer Setpiece"):
        Database(f"sqlite:///{database_path}")

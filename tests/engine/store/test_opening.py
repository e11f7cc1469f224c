"""DATABASE_URL, who can read the files, and upgrades."""

import re
import shutil
import socket
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import CheckConstraint, NullPool, create_engine, inspect

import migrations
from engine.service import points
from engine.store import schema
from engine.store.backup import files_of
from engine.store.database import Database
from engine.store.failures import DatabaseUnusable
from engine.store.location import locate
from engine.store.tables import metadata
from tests.engine.store.common import directly, only_postgres, only_sqlite, write, written
from tests.support.databases import changed, every_row
from tests.support.random_play import GM, caller


async def refusal(url):
    with pytest.raises(DatabaseUnusable) as refused:
        await Database(url).open()
    return str(refused.value)


async def test_the_migrations_build_the_tables_that_the_code_uses(database):
    def compare(conn):
        assert schema.revision(conn) == schema.revisions()[-1]
        context = MigrationContext.configure(conn, opts={"compare_server_default": True})
        assert compare_metadata(context, metadata) == []
        # Alembic compares neither of these.
        for table in metadata.sorted_tables:
            assert inspect(conn).get_pk_constraint(table.name)["constrained_columns"] == table.primary_key.c.keys()
            checks = {each.name for each in table.constraints if isinstance(each, CheckConstraint)}
            assert {each["name"] for each in inspect(conn).get_check_constraints(table.name)} == checks

    await directly(database, compare)


def test_the_migrations_give_the_tables_their_options():
    def options(build):
        with create_engine("sqlite://", poolclass=NullPool).begin() as conn:
            build(conn)
            made = conn.exec_driver_sql(
                "SELECT name, sql FROM sqlite_master WHERE tbl_name != 'alembic_version' AND sql > ''"
            )
            return {name: re.findall("AUTOINCREMENT|WITHOUT ROWID|WHERE .*", sql) for name, sql in made}

    assert options(schema.migrate) == options(metadata.create_all)


@pytest.mark.parametrize("option", ["channel_binding=require", "pgbouncer=true", "connect_timeout=soon"])
async def test_an_option_that_cant_be_honoured_is_refused(option):
    assert option.partition("=")[0] in await refusal(f"postgres://bot:hunter2@db.invalid/games?{option}")


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+asyncpg"])
@pytest.mark.parametrize(("typed", "password"), [("p%40ss", "p@ss"), ("p@s/s#?:", "p@s/s#?:")])
@pytest.mark.parametrize("ssl", ["sslmode=require", "ssl=require", "ssl=true"])
async def test_a_url_is_read_as_it_is_pasted(scheme, typed, password, ssl):
    url = locate(f"{scheme}://bot:{typed}@db.invalid:6543/games?{ssl}")
    assert tuple(url) == ("postgresql", "bot", password, "db.invalid", 6543, "games", {"sslmode": "require"})


@pytest.mark.parametrize("typed", ["games.db", "sqlite://", "mysql://a:hunter2@b/c", "postgres://bot:hunter2"])
async def test_any_other_url_is_refused_without_being_repeated(typed):
    assert (await refusal(typed)).startswith("DATABASE_URL must name")
    assert "hunter2" not in (await refusal(typed))


@pytest.fixture
def nobody_listening():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"postgres://bot:hunter2@127.0.0.1:{reserved.getsockname()[1]}/games"


async def test_a_server_that_is_down(nobody_listening):
    message = await refusal(nobody_listening)
    assert "games at 127.0.0.1" in message and "server is running" in message and "hunter2" not in message


async def test_postgres_without_its_extra(nobody_listening, monkeypatch):
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    assert 'pip install ".[postgres]"' in (await refusal(nobody_listening))


@only_postgres
async def test_what_the_server_or_the_driver_refuses_is_explained(url):
    assert 'database "absent" does not exist' in (await refusal(changed(url, database="absent")))
    assert "`sslmode` parameter must be one of" in (await refusal(changed(url, query={"sslmode": "yes"})))
    await (
        await Database(
            changed(url, drivername="postgres", query={"sslmode": "prefer", "channel_binding": "prefer"})
        ).open()
    ).close()


@only_postgres
async def test_a_wrong_password(url):
    if not locate(url).password:
        pytest.skip("The tests' server asks for no password.")
    message = await refusal(changed(url, password="hunter2"))
    assert "Check the user and the password" in message and "hunter2" not in message


async def test_the_files_are_readable_only_by_their_owner(tmp_path):
    path = tmp_path / "new/games.db"
    async with Database(f"sqlite+aiosqlite:///{path}") as database:
        await database.run(write, "x")
        assert [each.stat().st_mode & 0o777 for each in files_of(path)] == [0o600] * 3


async def test_a_restored_file_is_made_private_too(database_path):
    database_path.chmod(0o644)
    async with Database(f"sqlite:///{database_path}") as database:
        await database.run(write, "x")
        assert [each.stat().st_mode & 0o777 for each in files_of(database_path)] == [0o600] * 3


def from_the_future(conn):
    conn.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")


async def test_a_database_from_a_newer_release_is_refused(database, url):
    await directly(database, from_the_future)
    assert "newer Setpiece" in (await refusal(url))
    assert await directly(database, schema.revision) == "9999"


@only_sqlite
@pytest.mark.parametrize("state", ["stopped", "killed", "backed up"])
async def test_a_file_from_a_newer_release_keeps_every_byte(database, url, tmp_path, state):
    await directly(database, from_the_future)
    newer = tmp_path / "newer.db"
    files = files_of(newer)[: 2 if state == "killed" else 1]
    if state != "killed":
        await database.close()
    for source, copy in zip(files_of(locate(url)), files, strict=False):
        shutil.copy(source, copy)
    if state == "backed up":
        with closing(sqlite3.connect(newer)) as connection:
            connection.execute("PRAGMA journal_mode=DELETE")
    before = [(each.read_bytes(), each.stat().st_mtime_ns) for each in files]
    assert "newer Setpiece" in (await refusal(f"sqlite:///{newer}"))
    assert [(each.read_bytes(), each.stat().st_mtime_ns) for each in files] == before


NEXT_MIGRATION = """
from alembic import op

revision, down_revision = "9000", "{current}"

def upgrade():
    with op.batch_alter_table("campaigns") as table:
        table.alter_column("house_rules", nullable=True)
    op.execute("INSERT INTO notes VALUES ('upgraded', 'x')")
    op.execute("{last}")
"""


@pytest.fixture
async def next_release(database, tmp_path, monkeypatch):
    """Adds a migration, for which SQLite must remake the table that everything else belongs to."""
    await database.run(points.award, caller(GM), None, 1, "Daring")
    current = await directly(database, schema.revision)

    def release(last="SELECT 1"):
        folder = shutil.copytree(Path(migrations.__file__).parent, tmp_path / "migrations")
        (folder / "versions/9000_next.py").write_text(NEXT_MIGRATION.format(current=current, last=last))
        monkeypatch.setattr(schema, "MIGRATIONS", folder)

    return release


async def test_an_upgrade_keeps_every_row(database, url, next_release):
    before = await database.run(every_row)
    next_release()
    async with Database(url) as upgraded:
        assert await upgraded.run(every_row) == before | {"notes": [{"key": "upgraded", "value": "x"}]}


async def test_an_upgrade_that_fails_changes_nothing(database, url, next_release):
    before = await database.run(every_row), await directly(database, schema.revision)
    next_release(last="SELECT * FROM absent")
    assert "absent" in (await refusal(url))
    assert (await database.run(every_row), await directly(database, schema.revision)) == before


@only_sqlite
async def test_a_file_is_backed_up_before_an_upgrade_and_only_then(database, url, next_release, tmp_path, monkeypatch):
    await (await Database(url).open()).close()
    assert list(tmp_path.glob("*.before-*")) == []
    next_release()
    await (await Database(url).open()).close()
    (backup,) = tmp_path.glob("*.before-9000.db")
    assert backup.stat().st_mode & 0o077 == 0
    monkeypatch.undo()
    async with Database(f"sqlite:///{backup}") as rolled_back:
        assert await rolled_back.run(written) == set()
        assert (await rolled_back.run(points.statement, caller(GM))).balances == (("GM", 3),)

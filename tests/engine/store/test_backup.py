"""`setpiece backup`, and restoring as the hosting guide says."""

import asyncio
import shutil
import subprocess
from itertools import count

import pytest
from typer.testing import CliRunner

from bot.hosting.cli import app
from engine.service import points
from engine.store.backup import files_of
from engine.store.database import Database
from engine.store.location import locate
from tests.engine.store.common import check_ledger, only_postgres, only_sqlite, play_out, write, written
from tests.support.databases import changed, fresh_database
from tests.support.random_play import GM, RandomPlay, caller


@pytest.fixture
def backup(url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *args, source=url: CliRunner().invoke(app, ["backup", *map(str, args)], env={"DATABASE_URL": source})


def refused(result):
    assert result.exit_code == 1 and isinstance(result.exception, SystemExit)
    return result.output


def restore(file, url):
    if url.startswith("sqlite"):
        shutil.copy(file, locate(url))
    else:
        subprocess.run(["pg_restore", "--no-owner", "--single-transaction", f"--dbname={url}", file], check=True)


async def test_a_backup_made_during_play_is_restored_and_played_on(database, url, backup, tmp_path):
    game = await database.run(RandomPlay, "pursuit", 0)
    file = tmp_path / "Tuesday's 100% #1?.backup"
    copying = asyncio.create_task(asyncio.to_thread(backup, file.name))
    for number in count():
        await database.run(points.set_balance, caller(GM), None, number % 9)
        if copying.done():
            break
    assert copying.result().output == f"Backed up to {file.name}\n"
    assert file.stat().st_mode & 0o777 == 0o600
    with fresh_database("sqlite" if url.startswith("sqlite") else "postgres", tmp_path) as new:
        restore(file, new)
        async with Database(new) as restored:
            await restored.run(check_ledger)
            await play_out(restored, game)


@only_sqlite
async def test_a_file_is_replaced_only_when_asked(database, backup, tmp_path):
    await database.run(write, "kept")
    (file := tmp_path / "copy.db").write_text("precious")
    assert "already exists" in refused(backup(file))
    assert file.read_text() == "precious"
    assert backup(file, "--overwrite").exit_code == 0
    async with Database(f"sqlite:///{file}") as copy:
        assert await copy.run(written) == {"kept"}


@only_sqlite
async def test_places_where_a_backup_cant_go(database, url, backup, tmp_path):
    (link := tmp_path / "link").symlink_to(locate(url))
    for file in (*files_of(locate(url)), link):
        assert "the database itself" in refused(backup(file, "--overwrite"))
    assert "is a folder" in refused(backup(tmp_path, "--overwrite"))
    assert "No such file or directory" in refused(backup("absent/copy.db"))


@only_sqlite
def test_the_source_is_never_made_or_migrated(url, backup, tmp_path):
    assert "no Setpiece database" in refused(backup("copy.db"))
    assert list(tmp_path.iterdir()) == []
    locate(url).touch()
    assert "no Setpiece database" in refused(backup("copy.db"))
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b""]
    locate(url).write_text("Not a database. " * 100)
    assert "not a database" in refused(backup("copy.db"))


@only_postgres
def test_a_failed_dump_leaves_the_last_one(url, backup, tmp_path, monkeypatch):
    (file := tmp_path / "copy.dump").write_text("precious")
    said = refused(backup(file, "--overwrite", source=changed(url, database="absent", password="hunter2")))
    assert "pg_dump: error" in said and "hunter2" not in said
    monkeypatch.setenv("PATH", "")
    assert "needs pg_dump" in refused(backup(file, "--overwrite"))
    assert [each.read_text() for each in tmp_path.iterdir()] == ["precious"]

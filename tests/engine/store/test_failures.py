"""The database failing. A `DBAPIError` is what tells a player that nothing changed, so that must be true."""

import asyncio
import resource
import sqlite3

import pytest
from sqlalchemy import text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.util import await_

from engine.store import failures, postgres, tables
from engine.store.database import Database
from engine.store.failures import CommitUnknown
from engine.store.location import locate
from tests.engine.store.common import directly, only_postgres, only_sqlite, write, written
from tests.engine.store.relay import Relay
from tests.support.databases import on_postgres


async def fails_cleanly(database, message=None, **options):
    with pytest.raises(DBAPIError, match=message):
        await database.run(write, "first", "second", **options)


async def recovers(database, *kept):
    await database.run(write, "next")
    assert await database.run(written) == {"next", *kept}


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(failures, "LOCK_SECONDS", 0.1)


async def test_a_lock_fails_work_instead_of_hanging_it(impatient, database, other):
    locked, released = asyncio.Event(), asyncio.Event()

    def hold(tx):
        write(tx, "second")
        locked.set()
        await_(released.wait())

    holding = asyncio.create_task(other.run(hold))
    try:
        await locked.wait()
        await fails_cleanly(database, "lock")
    finally:
        released.set()
    await holding
    await recovers(database, "second")


@only_sqlite
async def test_a_disk_that_fills_during_work_fails_all_that_shares_its_commit(database):
    await directly(database, lambda conn: conn.exec_driver_sql("PRAGMA max_page_count = 1").close())
    await fails_cleanly(database, "disk is full", value="x" * 10**5)
    work = (database.run(write, "small"), database.run(write, "large", value="x" * 10**5), database.run(write, "last"))
    assert all(isinstance(each, DBAPIError) for each in await asyncio.gather(*work, return_exceptions=True))
    await recovers(database)


@only_sqlite
async def test_a_disk_that_fills_during_a_commit(database, other, url):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    log = locate(f"{url}-wal")
    resource.setrlimit(resource.RLIMIT_FSIZE, (log.stat().st_size + 20_000, limits[1]))
    try:
        await fails_cleanly(database, "disk", value="x" * 10**5)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert await other.run(written) == set()
    await recovers(database)


@only_sqlite
async def test_a_commit_that_cant_be_synced_is_not_called_undone(database, monkeypatch):
    def fail_to_sync(_):
        error = sqlite3.OperationalError("disk I/O error")
        error.sqlite_errorcode = sqlite3.SQLITE_IOERR_FSYNC
        raise error

    monkeypatch.setattr(database._backend._engine.dialect, "do_commit", fail_to_sync)
    with pytest.raises(CommitUnknown):
        await database.run(write, "first")


@only_postgres
@pytest.mark.parametrize("when", ["IMMEDIATE", "DEFERRED"])
async def test_a_server_that_reports_a_full_disk_during_work_or_its_commit(database, url, when):
    on_postgres(
        url,
        f"""CREATE FUNCTION fill() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
        CREATE CONSTRAINT TRIGGER fill AFTER INSERT ON notes DEFERRABLE INITIALLY {when}
        FOR EACH ROW WHEN (NEW.key = 'second') EXECUTE FUNCTION fill()""",
    )
    await fails_cleanly(database, "disk_full")
    await recovers(database)


async def test_an_error_never_quotes_a_row(database):
    secret = "six six four"
    with pytest.raises(DBAPIError) as failure:
        await database.run(lambda conn: conn.execute(tables.notes.insert(), {"key": secret, "value": None}))
    assert secret not in f"{failure.value} {failure.value.orig}"


@pytest.fixture
async def relay(url):
    async with Relay(url) as running:
        yield running


@pytest.fixture
async def distant(relay):
    async with Database(relay.url) as database:
        yield database


@only_postgres
@pytest.mark.parametrize(
    ("statement", "arrives"), [("second", True), ("pg_advisory_xact_lock", True), ("COMMIT;", False)]
)
async def test_a_connection_lost_before_the_commit_arrives(relay, distant, statement, arrives):
    relay.fail_at(statement, arrives=arrives)
    await fails_cleanly(distant)
    await recovers(distant)


@only_postgres
async def test_a_commit_whose_answer_is_lost_is_confirmed(relay, distant):
    relay.fail_at("COMMIT;", arrives=True, stays_down=True)
    work = asyncio.create_task(distant.run(write, "first"))
    async with asyncio.timeout(30):
        while not relay.down:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    relay.down = False
    assert await work == ("first",)
    await recovers(distant, "first")


@only_postgres
async def test_a_commit_that_cant_be_asked_about_is_not_called_undone(relay, distant, monkeypatch):
    monkeypatch.setattr(postgres, "SILENCE_SECONDS", 1)
    relay.fail_at("COMMIT;", arrives=True, stays_down=True)
    with pytest.raises(CommitUnknown):
        await distant.run(write, "first")
    monkeypatch.undo()
    relay.down = False
    await recovers(distant, "first")


@only_postgres
async def test_a_server_that_may_have_crashed_since_a_commit_is_not_believed(relay, distant, monkeypatch):
    """A crash resets the server's statistics, after which the transaction's id may be another's."""
    monkeypatch.setattr(postgres, "_FATE", postgres._FATE.replace("stats_reset", "now()"))
    relay.fail_at("COMMIT;", arrives=True)
    with pytest.raises(CommitUnknown):
        await distant.run(write, "first")


@only_postgres
async def test_a_server_that_goes_down_and_comes_back(relay, distant):
    await distant.run(written)
    relay.down = True
    relay.cut()
    await fails_cleanly(distant)
    relay.down = False
    await recovers(distant)


@only_postgres
@pytest.mark.parametrize("fault", [Relay.cut, Relay.go_silent])
async def test_connections_that_died_while_idle_cost_no_request(relay, distant, monkeypatch, fault):
    await distant.run(written)
    monkeypatch.setattr(postgres, "PING_SECONDS", 0.3)
    fault(relay)
    await recovers(distant)


@only_postgres
async def test_a_network_that_goes_silent_during_work(relay, distant, monkeypatch):
    def work(conn):
        write(conn, "first")
        relay.go_silent()
        write(conn, "second")

    monkeypatch.setattr(postgres, "SILENCE_SECONDS", 0.5)
    with pytest.raises(DBAPIError):
        await distant.run(work)
    monkeypatch.undo()
    await recovers(distant)


@only_postgres
async def test_a_connection_that_the_server_ends(url):
    def end_it(conn):
        write(conn, "first")
        conn.execute(text("SELECT pg_terminate_backend(pg_backend_pid())"))

    async with Database(url) as database:
        with pytest.raises(DBAPIError):
            await database.run(end_it)
        await recovers(database)

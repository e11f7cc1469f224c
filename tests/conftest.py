import asyncio
import logging
import os
import shutil
from contextlib import nullcontext

import pytest
from hypothesis import HealthCheck, settings

from engine.armournaut.autopilot import forecast
from engine.store.database import Database
from tests.support.databases import fresh_database, plain_transaction
from tests.support.server import Server

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_errors_logged(caplog):
    """The bot answers a crash politely, so the log is where a test learns of one."""
    yield
    assert [each.getMessage() for each in caplog.get_records("call") if each.levelno >= logging.ERROR] == []


@pytest.fixture(autouse=True)
def short_forecasts(monkeypatch):
    """Every change to a battle's set-up is forecast, and the simulated Discord waits for it."""
    monkeypatch.setattr(forecast, "GAMES", 1)


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "empty.db"

    async def create():
        async with Database(f"sqlite:///{path}"):
            pass

    asyncio.run(create())
    return path


@pytest.fixture
def database_path(empty_database, tmp_path):
    return shutil.copy(empty_database, tmp_path / "setpiece.db")


@pytest.fixture
def tx(database_path):
    with plain_transaction(database_path) as transaction:
        yield transaction


@pytest.fixture
async def server(database_path):
    """SETPIECE_TEST_COMMANDS_ON=postgres plays the commands' tests on that."""
    on_postgres = os.environ.get("SETPIECE_TEST_COMMANDS_ON") == "postgres"
    with fresh_database("postgres", None) if on_postgres else nullcontext() as url:
        async with Server(database_path, url=url) as running:
            yield running

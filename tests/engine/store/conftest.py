import pytest

from engine.store.database import Database
from tests.support.databases import BOTH, fresh_database


@pytest.fixture(params=BOTH)
def url(request, tmp_path):
    with fresh_database(request.param, tmp_path) as fresh:
        yield fresh


@pytest.fixture
async def database(url):
    async with Database(url) as opened:
        yield opened


@pytest.fixture
async def other(url):
    """It shares nothing with `database` but what is stored, like a second process."""
    async with Database(url) as opened:
        yield opened

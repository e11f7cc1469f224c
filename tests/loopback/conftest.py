import pytest

from tests.support.databases import BOTH, fresh_database

pytest.register_assert_rewrite(
    "tests.loopback.audit", "tests.loopback.stored_messages", "tests.loopback.kills", "tests.loopback.scenarios"
)


@pytest.fixture(params=BOTH)
def database_url(request, tmp_path):
    with fresh_database(request.param, tmp_path) as url:
        yield url

import pytest

pytest.register_assert_rewrite("tests.loopback.audit", "tests.loopback.kills", "tests.loopback.scenarios")


@pytest.fixture
def database_url(database_path):
    """For the tests that need nothing particular to SQLite."""
    return f"sqlite:///{database_path}"

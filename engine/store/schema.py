"""Which release a database is from, and bringing it up to this one."""

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

MIGRATIONS = "migrations:."


class NewerRelease(Exception):
    def __init__(self) -> None:
        super().__init__("it was made by a newer Setpiece. Upgrade Setpiece, or restore a backup from this release.")


def revision(conn: Connection) -> str | None:
    """None for a database that Setpiece has never used."""
    return MigrationContext.configure(conn).get_current_revision()


def upgrade_due(conn: Connection) -> str | None:
    """The revision that the database must be brought to, if it is behind."""
    known = [each.revision for each in ScriptDirectory.from_config(migration_config(conn)).walk_revisions()]
    current = revision(conn)
    if current not in (None, *known):
        raise NewerRelease
    return None if current == known[0] else known[0]


def upgrade(conn: Connection) -> None:
    command.upgrade(migration_config(conn), "head")


def migration_config(conn: Connection) -> Config:
    config = Config(attributes={"connection": conn})
    config.set_main_option("script_location", MIGRATIONS)
    return config

"""Which release a database is from, and bringing it up to this one.

Alembic takes 10 MB, so it is imported only when there is a migration to run.
"""

from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Column, Connection, MetaData, String, Table, inspect, select

if TYPE_CHECKING:
    from alembic.config import Config

MIGRATIONS = Path(str(files("migrations")))

_version = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))


class NewerRelease(Exception):
    def __init__(self) -> None:
        super().__init__("it was made by a newer Setpiece. Upgrade Setpiece, or restore a backup from this release.")


def revision(conn: Connection) -> str | None:
    """None for a database that Setpiece has never used."""
    return conn.scalar(select(_version.c.version_num)) if inspect(conn).has_table(_version.name) else None


def revisions() -> list[str]:
    """Oldest first. Each migration's file is named for its number."""
    return sorted(each.name.partition("_")[0] for each in MIGRATIONS.glob("versions/[0-9]*.py"))


def upgrade_due(conn: Connection) -> str | None:
    """The revision that the database must be brought to, if it is behind."""
    known, current = revisions(), revision(conn)
    if current not in (None, *known):
        raise NewerRelease
    return None if current == known[-1] else known[-1]


def migrate(conn: Connection) -> None:
    from alembic import command

    command.upgrade(migration_config(conn), "head")


def migration_config(conn: Connection) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": conn})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config

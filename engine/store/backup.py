"""Copies of the database as it was at one moment. The source is only read, so the bot can go on running."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, Connection, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from engine.store import schema
from engine.store.failures import DatabaseUnusable
from engine.store.location import described, locate


def back_up(url: str, target: Path, *, overwrite: bool) -> None:
    source = locate(url)
    try:
        if target.is_dir():
            raise DatabaseUnusable(f"{target} is a folder. Name a file, like {target / 'setpiece.backup'}.")
        if isinstance(source, Path) and target.resolve() in files_of(source):
            raise DatabaseUnusable(f"{target} is part of the database itself. Name another file.")
        if target.exists() and not (overwrite and target.is_file()):
            raise DatabaseUnusable(f"{target} already exists. Name another file, or replace it with --overwrite.")
        if isinstance(source, URL):
            _dump_postgres(source, target)
        elif _is_setpiece(source):
            copy_sqlite(source, target)
        else:
            raise DatabaseUnusable(f"There is no Setpiece database at {source}. Set DATABASE_URL as the bot has it.")
    except OSError as error:
        raise DatabaseUnusable(f"Can't back up to {target}: {error.strerror}.") from None
    except DBAPIError as error:
        raise DatabaseUnusable(f"Can't back up {source} to {target}: {error.orig}.") from None


def files_of(database: Path) -> list[Path]:
    return [Path(f"{database.resolve()}{ending}") for ending in ("", "-wal", "-shm")]


def read_only(database: Path) -> Connection:
    url = URL.create("sqlite", database=database.resolve().as_uri(), query={"mode": "ro", "uri": "true"})
    return create_engine(url, poolclass=NullPool).connect()


def copy_sqlite(source: Path, target: Path) -> None:
    with _whole_or_nothing(target) as draft, read_only(source) as conn:
        conn.exec_driver_sql("VACUUM INTO ?", (str(draft),))


def _is_setpiece(source: Path) -> bool:
    if not source.exists():
        return False
    with read_only(source) as conn:
        return schema.revision(conn) is not None


def _dump_postgres(source: URL, target: Path) -> None:
    program = shutil.which("pg_dump")
    if program is None:
        raise DatabaseUnusable("Backing up PostgreSQL needs pg_dump. Install it; on Debian it is in postgresql-client.")
    # Any user of the machine can read a command line, so the password goes in the environment.
    password = source.password or source.query.get("password")
    environment = {"PGCONNECT_TIMEOUT": "10", **os.environ, **({"PGPASSWORD": str(password)} if password else {})}
    address = source._replace(password=None).difference_update_query(["password"]).render_as_string()
    with _whole_or_nothing(target) as draft:
        command = [program, "--format=custom", "--no-password", f"--file={draft}", f"--dbname={address}"]
        dumped = subprocess.run(command, env=environment, capture_output=True, text=True, errors="replace")
        if dumped.returncode:
            raise DatabaseUnusable(f"Can't back up {described(source)}: {dumped.stderr.strip()}")


@contextmanager
def _whole_or_nothing(target: Path) -> Iterator[Path]:
    """A private file to write, which takes the target's place once it is complete and on disk."""
    with TemporaryDirectory(prefix=".setpiece-", dir=target.absolute().parent) as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(target)

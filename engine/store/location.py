"""Reading DATABASE_URL. No message repeats it, since it can hold a password."""

from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from engine.store.failures import DatabaseUnusable


def locate(text: str) -> Path | URL:
    """A SQLite file, or a PostgreSQL database in the form that libpq and asyncpg both read."""
    try:
        if text.startswith("postgres"):
            # People paste passwords unescaped. Only the last @ comes before the host.
            return _postgres(make_url(text.replace("@", "%40", max(text.count("@") - 1, 0))))
        url = make_url(text)
        if url.get_backend_name() == "sqlite" and url.database and url.database != ":memory:":
            return Path(url.database).expanduser()
    except (ArgumentError, ValueError):
        pass
    raise DatabaseUnusable(
        "DATABASE_URL must name a SQLite file, like sqlite:////data/setpiece.db, "
        "or a PostgreSQL database, like postgresql://user:password@host/setpiece."
    )


def described(url: URL) -> str:
    return f"the PostgreSQL database {url.database or url.username} at {url.host or 'its socket'}:{url.port or 5432}"


def _postgres(url: URL) -> URL:
    query = dict(url.query)
    if ssl := query.pop("ssl", None):  # as other drivers spell it
        query.setdefault("sslmode", {"true": "require", "false": "disable"}.get(str(ssl).lower(), ssl))
    # asyncpg would send these two to the server as settings.
    if query.pop("channel_binding", None) not in (None, "disable", "prefer"):
        raise DatabaseUnusable(
            "DATABASE_URL demands channel_binding, which Setpiece's driver can't do. Take it out, and use "
            "sslmode=verify-full to be sure of the server."
        )
    if str(query.pop("pgbouncer", "false")).lower() != "false":
        raise DatabaseUnusable(
            "DATABASE_URL has pgbouncer set, and Setpiece needs connections of its own. Use the server's direct "
            "address, without that option."
        )
    if not str(query.get("connect_timeout", 0)).isdecimal():
        raise DatabaseUnusable("The connect_timeout in DATABASE_URL must be a number of seconds.")
    return url.set(drivername="postgresql", query=query)

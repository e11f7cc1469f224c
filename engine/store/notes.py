"""Small facts that the program keeps for itself."""

from sqlalchemy import Connection, select

from engine.store.tables import notes
from engine.store.upsert import upsert


def read(conn: Connection, key: str) -> str | None:
    return conn.scalars(select(notes.c.value).where(notes.c.key == key)).first()


def write(conn: Connection, key: str, value: str) -> None:
    upsert(conn, notes, key=key, value=value)

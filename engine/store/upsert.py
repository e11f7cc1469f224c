"""Write a row whether or not it exists."""

from functools import cache
from typing import Any

from sqlalchemy import Connection, Insert, Table, bindparam

from engine.store.prepared import Prepared


def upsert(conn: Connection, table: Table, **row: Any) -> None:
    """Not ON CONFLICT, which needs every required column even when the row exists."""
    key = {f"key_{column.name}": row[column.name] for column in table.primary_key}
    if not _update(table).run(conn, **row, **key):
        conn.execute(_insert(table), row)


@cache
def _update(table: Table) -> Prepared:
    return Prepared(table.update().where(*(each == bindparam(f"key_{each.name}") for each in table.primary_key)))


@cache
def _insert(table: Table) -> Insert:
    return table.insert()

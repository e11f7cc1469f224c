"""Write a row whether or not it exists."""

from functools import cache
from typing import Any

from sqlalchemy import Connection, Insert, Table, Update, bindparam


def upsert(conn: Connection, table: Table, **row: Any) -> None:
    """Not ON CONFLICT, which needs every required column even when the row exists."""
    key = {f"key_{column.name}": row[column.name] for column in table.primary_key}
    if not conn.execute(_update(table), row | key).rowcount:
        conn.execute(_insert(table), row)


@cache
def _update(table: Table) -> Update:
    return table.update().where(*(column == bindparam(f"key_{column.name}") for column in table.primary_key))


@cache
def _insert(table: Table) -> Insert:
    return table.insert()

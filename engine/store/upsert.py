"""Write a row whether or not it exists."""

from typing import Any

from sqlalchemy import Connection, Table


def upsert(conn: Connection, table: Table, **row: Any) -> None:
    key = [column == row[column.name] for column in table.primary_key]
    if not conn.execute(table.update().where(*key), row).rowcount:
        conn.execute(table.insert(), row)

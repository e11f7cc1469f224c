"""The statements that every move runs. SQLAlchemy compiles each once, and the driver is then called directly.

`Connection.execute` spends several times longer around a small statement than the database spends on it.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from sqlalchemy import ClauseElement, Connection
from sqlalchemy.exc import DBAPIError
from sqlalchemy.sql.compiler import SQLCompiler

Row = Mapping[str, Any]

_Convert = Callable[[Any], Any]


class Prepared:
    """As with `execute`, the values given to an insert or an update choose its columns. Defaults are not filled in."""

    def __init__(self, statement: ClauseElement) -> None:
        self._statement = statement
        self._plans: dict[tuple[str, ...], _Plan] = {}

    def run(self, conn: Connection, /, **values: Any) -> int:
        """How many rows it changed."""
        return self._plan(conn, values).execute(conn, values)[0]

    def rows(self, conn: Connection, /, **values: Any) -> Sequence[Row]:
        return self._plan(conn, values).execute(conn, values)[1]

    def first(self, conn: Connection, /, **values: Any) -> Row | None:
        rows = self.rows(conn, **values)
        return rows[0] if rows else None

    def number(self, conn: Connection, /, **values: Any) -> int | None:
        """The first column of the first row."""
        row = self.first(conn, **values)
        return next(iter(row.values())) if row else None

    def _plan(self, conn: Connection, values: Mapping[str, Any]) -> "_Plan":
        key = (conn.dialect.name, *values)
        if key not in self._plans:
            self._plans[key] = _Plan(self._statement, conn, list(values))
        return self._plans[key]


class _Plan:
    def __init__(self, statement: ClauseElement, conn: Connection, given: list[str]) -> None:
        dialect = conn.dialect
        compiled = statement.compile(dialect=dialect, column_keys=given)
        assert isinstance(compiled, SQLCompiler) and not compiled.prefetch
        binds = [(name, compiled.binds[name]) for name in compiled.positiontup or ()]
        assert all(name in given or not bind.required for name, bind in binds)
        self._sql = compiled.string
        self._binds = [
            (name, bind.value, bind.type.dialect_impl(dialect).bind_processor(dialect)) for name, bind in binds
        ]
        columns = getattr(statement, "exported_columns", {}).items()
        self._names = [name for name, _ in columns]
        self._conversions: list[tuple[str, _Convert]] = [
            (name, convert)
            for name, column in columns
            if (convert := column.type.dialect_impl(dialect).result_processor(dialect, None))
        ]

    def execute(self, conn: Connection, values: Mapping[str, Any]) -> tuple[int, list[dict[str, Any]]]:
        parameters = [
            convert(values.get(name, fixed)) if convert else values.get(name, fixed)
            for name, fixed, convert in self._binds
        ]
        try:
            cursor = conn.connection.cursor()
            cursor.execute(self._sql, parameters)
            rows = [dict(zip(self._names, row, strict=True)) for row in cursor.fetchall()] if self._names else []
        except conn.dialect.loaded_dbapi.Error as error:
            base = conn.dialect.loaded_dbapi.Error
            raise DBAPIError.instance(self._sql, None, error, base, dialect=conn.dialect) from error
        for name, convert in self._conversions:
            for row in rows:
                row[name] = convert(row[name])
        return cursor.rowcount, rows

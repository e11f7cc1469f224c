"""Inserts that allow for the row being there already."""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from typing import Any

from sqlalchemy import Executable, Table
from sqlalchemy.dialects.sqlite import Insert

from engine.store.transaction import Transaction


def upsert(tx: Transaction, table: Table, **row: Any) -> None:
    """Insert the row, or change the given columns of the one that has its key."""
    tx.execute(upserting(tx, table, row), row)


def upserting(tx: Transaction, table: Table, columns: Iterable[str]) -> Executable:
    return _statement(tx.dialect, table, tuple(each for each in columns if each not in table.primary_key.c))


def insert_new(tx: Transaction, table: Table) -> Executable:
    """An insert that passes over the rows that exist, and returns the keys of the others."""
    return _statement(tx.dialect, table, ())


@cache
def _statement(dialect: str, table: Table, changing: tuple[str, ...]) -> Executable:
    insert: Insert = import_module(f"sqlalchemy.dialects.{dialect}").insert(table)
    if not changing:
        return insert.on_conflict_do_nothing().returning(*table.primary_key)
    changes = {name: insert.excluded[name] for name in changing}
    return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=changes)

"""Reading and writing much of a campaign at once, in a few statements."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Table, select

from engine.store.tables import characters, ledger, members, purses, sheets
from engine.store.transaction import Transaction

Rows = Sequence[Mapping[str, Any]]


def sheets_in(tx: Transaction, campaign_id: int) -> dict[int, dict[str, Any]]:
    """By character, and then by game."""
    found: dict[int, dict[str, Any]] = {}
    query = select(sheets).join(characters).where(characters.c.campaign_id == campaign_id).order_by(sheets.c.game)
    for row in tx.execute(query):
        found.setdefault(row.character_id, {})[row.game] = row.data
    return found


def add_members(tx: Transaction, campaign_id: int, rows: Rows) -> None:
    _add(tx, members, campaign_id, rows)


def open_purses(tx: Transaction, campaign_id: int, rows: Rows, entries: Rows) -> None:
    _add(tx, purses, campaign_id, rows)
    _add(tx, ledger, campaign_id, entries)


def _add(tx: Transaction, table: Table, campaign_id: int, rows: Rows) -> None:
    if rows:
        tx.execute(table.insert(), [{"campaign_id": campaign_id, **row} for row in rows])

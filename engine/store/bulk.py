"""Reading and writing much of a campaign at once, in a few statements."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pydantic_core import from_json
from sqlalchemy import Table, Text, cast, select

from engine.store.tables import characters, ledger, members, purses, sheets
from engine.store.transaction import Transaction

Rows = Sequence[Mapping[str, Any]]


class _Sheets(Mapping[str, Any]):
    """A character's sheets by game. Each is decoded when it is asked for, which can be outside the transaction."""

    def __init__(self) -> None:
        self.stored: dict[str, str] = {}

    def __getitem__(self, game: str) -> Any:
        return from_json(self.stored[game])

    def __iter__(self) -> Iterator[str]:
        return iter(self.stored)

    def __len__(self) -> int:
        return len(self.stored)

    def __eq__(self, other: object) -> bool:
        return (isinstance(other, _Sheets) and self.stored == other.stored) or super().__eq__(other)


def sheets_in(tx: Transaction, campaign_id: int) -> Mapping[int, Mapping[str, Any]]:
    """By character, and then by game."""
    found: dict[int, _Sheets] = {}
    query = select(sheets.c.character_id, sheets.c.game, cast(sheets.c.data, Text)).join(characters)
    for character_id, game, data in tx.execute(
        query.where(characters.c.campaign_id == campaign_id).order_by(sheets.c.game)
    ):
        found.setdefault(character_id, _Sheets()).stored[game] = data
    return found


def add_members(tx: Transaction, campaign_id: int, rows: Rows) -> None:
    _add(tx, members, campaign_id, rows)


def open_purses(tx: Transaction, campaign_id: int, rows: Rows, entries: Rows) -> None:
    _add(tx, purses, campaign_id, rows)
    _add(tx, ledger, campaign_id, entries)


def _add(tx: Transaction, table: Table, campaign_id: int, rows: Rows) -> None:
    if rows:
        tx.execute(table.insert(), [{"campaign_id": campaign_id, **row} for row in rows])

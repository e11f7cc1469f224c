"""Small facts that the program keeps for itself."""

from sqlalchemy import select

from engine.store.tables import notes
from engine.store.transaction import Transaction
from engine.store.upsert import upsert


def read(tx: Transaction, key: str) -> str | None:
    return tx.scalars(select(notes.c.value).where(notes.c.key == key)).first()


def write(tx: Transaction, key: str, value: str) -> None:
    upsert(tx, notes, key=key, value=value)

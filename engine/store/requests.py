"""The requests that have been handled lately, so that none is applied twice."""

from collections.abc import Collection

from engine.store.tables import requests
from engine.store.transaction import Transaction
from engine.store.upsert import insert_new


def note(tx: Transaction, request_ids: Collection[int]) -> set[int]:
    """Record them, and return those that are new."""
    if not request_ids:
        return set()
    return set(tx.execute_safely(insert_new(tx, requests), [{"id": each} for each in request_ids]).scalars())


def drop_before(tx: Transaction, request_id: int) -> None:
    tx.execute(requests.delete().where(requests.c.id < request_id))

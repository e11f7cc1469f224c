"""The scenes that a campaign keeps prepared."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import select

from engine.store.tables import new_key, prepared
from engine.store.transaction import AnyRow, Transaction
from engine.store.upsert import upsert
from engine.text import name_key


def in_campaign(tx: Transaction, campaign_id: int) -> Sequence[AnyRow]:
    return tx.execute(select(prepared).filter_by(campaign_id=campaign_id).order_by(prepared.c.name_key)).all()


def by_key(tx: Transaction, campaign_id: int, key: str) -> AnyRow | None:
    return tx.execute(select(prepared).filter_by(campaign_id=campaign_id, key=key)).first()


def save(tx: Transaction, campaign_id: int, name: str, kind: str, set_up: Any, key: str | None = None) -> str:
    """Returns its key. Unless that is given it has a new one, which ends the controls of any that it replaces."""
    key = key or new_key()
    upsert(tx, prepared, campaign_id=campaign_id, name_key=name_key(name), key=key, name=name, kind=kind, set_up=set_up)
    return key


def delete(tx: Transaction, campaign_id: int, name: str) -> None:
    tx.execute(prepared.delete().filter_by(campaign_id=campaign_id, name_key=name_key(name)))

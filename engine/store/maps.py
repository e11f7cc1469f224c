"""The maps that a campaign keeps."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import select

from engine.store.tables import maps
from engine.store.transaction import Transaction
from engine.store.upsert import upsert
from engine.text import name_key


def in_campaign(tx: Transaction, campaign_id: int, kind: str) -> Sequence[Any]:
    query = select(maps.c.data).where(maps.c.campaign_id == campaign_id, maps.c.kind == kind)
    return tx.scalars(query.order_by(maps.c.name_key)).all()


def save(tx: Transaction, campaign_id: int, kind: str, name: str, data: object) -> None:
    upsert(tx, maps, campaign_id=campaign_id, kind=kind, name_key=name_key(name), data=data)


def delete(tx: Transaction, campaign_id: int, kind: str, name: str) -> None:
    tx.execute(
        maps.delete().where(maps.c.campaign_id == campaign_id, maps.c.kind == kind, maps.c.name_key == name_key(name))
    )

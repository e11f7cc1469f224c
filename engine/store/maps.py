"""The maps that a campaign keeps."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, select

from engine.store.tables import maps
from engine.store.upsert import upsert
from engine.text import name_key


def in_campaign(conn: Connection, campaign_id: int, kind: str) -> Sequence[Any]:
    query = select(maps.c.data).where(maps.c.campaign_id == campaign_id, maps.c.kind == kind)
    return conn.scalars(query.order_by(maps.c.name_key)).all()


def save(conn: Connection, campaign_id: int, kind: str, name: str, data: object) -> None:
    upsert(conn, maps, campaign_id=campaign_id, kind=kind, name_key=name_key(name), data=data)


def delete(conn: Connection, campaign_id: int, kind: str, name: str) -> None:
    conn.execute(
        maps.delete().where(maps.c.campaign_id == campaign_id, maps.c.kind == kind, maps.c.name_key == name_key(name))
    )

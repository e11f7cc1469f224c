"""Campaigns, their channels and their members."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, RowMapping, bindparam, exists, or_, select

from engine.store.prepared import Prepared, Row
from engine.store.tables import campaigns, channels, characters, members, purses, scenes, users
from engine.store.upsert import upsert

_BY_CHANNEL = Prepared(select(campaigns).join(channels).where(channels.c.id == bindparam("channel")))
_MEMBER = Prepared(
    select(members).where(members.c.campaign_id == bindparam("campaign"), members.c.user_id == bindparam("user"))
)


def of_channel(conn: Connection, channel_id: int) -> Row | None:
    return _BY_CHANNEL.first(conn, channel=channel_id)


def create(conn: Connection, guild_id: int, channel_id: int, house_rules: object) -> RowMapping:
    insert = campaigns.insert().returning(campaigns)
    campaign = conn.execute(insert, {"guild_id": guild_id, "house_rules": house_rules}).mappings().one()
    attach(conn, campaign["id"], channel_id)
    return campaign


def update(conn: Connection, campaign_id: int, **values: Any) -> None:
    conn.execute(campaigns.update().where(campaigns.c.id == campaign_id), values)


def delete(conn: Connection, campaign_id: int) -> None:
    conn.execute(campaigns.delete().where(campaigns.c.id == campaign_id))


def holds_anything(conn: Connection, campaign_id: int) -> bool:
    """A finished practice game doesn't count."""
    parts = (exists().where(table.c.campaign_id == campaign_id) for table in (characters, purses))
    matters = or_(scenes.c.practice_points.is_(None), scenes.c.live_channel_id.is_not(None))
    return bool(conn.scalar(select(or_(*parts, exists().where(scenes.c.campaign_id == campaign_id, matters)))))


def attach(conn: Connection, campaign_id: int, channel_id: int) -> None:
    conn.execute(channels.insert(), {"id": channel_id, "campaign_id": campaign_id})


def detach(conn: Connection, channel_id: int) -> None:
    conn.execute(channels.delete().where(channels.c.id == channel_id))


def channel_ids(conn: Connection, campaign_id: int) -> Sequence[int]:
    return conn.scalars(
        select(channels.c.id).where(channels.c.campaign_id == campaign_id).order_by(channels.c.id)
    ).all()


def member(conn: Connection, campaign_id: int, user_id: int) -> Row | None:
    return _MEMBER.first(conn, campaign=campaign_id, user=user_id)


def save_member(conn: Connection, campaign_id: int, user_id: int, **values: Any) -> None:
    upsert(conn, members, campaign_id=campaign_id, user_id=user_id, **values)


def gm_ids(conn: Connection, campaign_id: int) -> Sequence[int]:
    query = select(members.c.user_id).where(members.c.campaign_id == campaign_id, members.c.is_gm)
    return conn.scalars(query.order_by(members.c.user_id)).all()


def dm_channel_id(conn: Connection, user_id: int) -> int | None:
    return conn.scalars(select(users.c.dm_channel_id).where(users.c.id == user_id)).first()


def wants_dms(conn: Connection, user_id: int) -> bool:
    return conn.scalar(select(users.c.wants_dms).where(users.c.id == user_id)) is not False


def save_user(conn: Connection, /, user_id: int, **values: Any) -> None:
    upsert(conn, users, id=user_id, **values)

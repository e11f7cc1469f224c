"""Servers that the bot has left, and deleting a whole campaign."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import Connection, Row, Table, func, select

from engine.store.tables import campaigns, characters, maps, members, scenes, users

SCENES_AT_ONCE = 50


def guilds(conn: Connection) -> Sequence[Row[int, bool]]:
    """Each server, and whether it is marked as left."""
    return conn.execute(select(campaigns.c.guild_id, campaigns.c.removed_at.is_not(None)).distinct()).all()


def mark(conn: Connection, guild_id: int, removed_at: datetime | None) -> None:
    """An earlier time of removal stands."""
    changes = campaigns.c.removed_at.is_(None) if removed_at else campaigns.c.removed_at.is_not(None)
    conn.execute(campaigns.update().where(campaigns.c.guild_id == guild_id, changes), {"removed_at": removed_at})


def removed_by(conn: Connection, time: datetime, campaign_id: int | None = None) -> Sequence[Row[int, int]]:
    """Campaigns, with their servers."""
    query = select(campaigns.c.id, campaigns.c.guild_id).where(campaigns.c.removed_at <= time)
    return conn.execute(query if campaign_id is None else query.where(campaigns.c.id == campaign_id)).all()


def sizes(conn: Connection, campaign_id: int) -> tuple[int, int, int]:
    """Its characters, maps and scenes."""

    def size(table: Table) -> int:
        return conn.execute(select(func.count()).where(table.c.campaign_id == campaign_id)).scalar_one()

    return size(characters), size(maps), size(scenes)


def delete(conn: Connection, campaign_id: int) -> bool:
    """With the users who are in no other campaign. False if only some finished scenes went, and more is left.

    A long history goes a little at a time, because everyone's moves wait while it does.
    """
    finished = select(scenes.c.id).where(scenes.c.campaign_id == campaign_id, scenes.c.live_channel_id.is_(None))
    if conn.execute(scenes.delete().where(scenes.c.id.in_(finished.limit(SCENES_AT_ONCE)))).rowcount == SCENES_AT_ONCE:
        return False
    here = select(members.c.user_id).where(members.c.campaign_id == campaign_id)
    others = members.alias()
    elsewhere = select(others.c.user_id).where(others.c.campaign_id != campaign_id, others.c.user_id.in_(here))
    conn.execute(users.delete().where(users.c.id.in_(here), users.c.id.not_in(elsewhere)))
    conn.execute(campaigns.delete().where(campaigns.c.id == campaign_id))
    return True

"""Servers that the bot has left, and deleting a whole campaign."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import Table, and_, func, select

from engine.store.tables import campaigns, channels, characters, maps, members, scenes, users
from engine.store.transaction import AnyRow, Transaction

SCENES_AT_ONCE = 50


def guilds(tx: Transaction) -> Sequence[AnyRow]:
    """Each server, with the application that serves it and whether it is marked as left."""
    marked = campaigns.c.removed_at.is_not(None).label("marked")
    return tx.execute(select(campaigns.c.guild_id, campaigns.c.application_id, marked).distinct()).all()


def mark(tx: Transaction, guild_id: int, **values: Any) -> Sequence[int]:
    """Change when the bot left a server, or which application it is. Returns the server's campaigns."""
    return tx.scalars(campaigns.update().filter_by(guild_id=guild_id).returning(campaigns.c.id), values).all()


def removed_by(tx: Transaction, application_id: int, time: datetime) -> Sequence[AnyRow]:
    query = select(campaigns.c.id, campaigns.c.guild_id).filter_by(application_id=application_id, deleting=False)
    return tx.execute(query.where(campaigns.c.removed_at <= time)).all()


def sizes(tx: Transaction, campaign_id: int) -> tuple[int, int, int]:
    """Count its characters, maps and scenes."""

    def size(table: Table) -> int:
        return int(tx.scalar(select(func.count()).where(table.c.campaign_id == campaign_id)))

    return size(characters), size(maps), size(scenes)


def begin_deleting(tx: Transaction, campaign_id: int) -> None:
    """Put the campaign out of everyone's reach and free its channels. `delete_some` does the rest."""
    tx.execute(campaigns.update().filter_by(id=campaign_id), {"deleting": True})
    tx.execute(channels.delete().filter_by(campaign_id=campaign_id))
    live = scenes.update().filter_by(campaign_id=campaign_id).where(scenes.c.live_channel_id.is_not(None))
    tx.execute(live.values(live_channel_id=None, delivered_revision=scenes.c.revision))


def being_deleted(tx: Transaction) -> int | None:
    campaign_id: int | None = tx.scalar(select(campaigns.c.id).where(campaigns.c.deleting).limit(1))
    return campaign_id


def delete_some(tx: Transaction, campaign_id: int) -> bool:
    """Delete a few of its scenes, since everyone's moves wait meanwhile. True once the campaign itself has gone."""
    some = select(scenes.c.id).filter_by(campaign_id=campaign_id).limit(SCENES_AT_ONCE)
    if tx.execute(scenes.delete().where(scenes.c.id.in_(some))).rowcount == SCENES_AT_ONCE:
        return False
    here, others = select(members.c.user_id).where(members.c.campaign_id == campaign_id), members.alias()
    elsewhere = select(others.c.user_id).where(others.c.campaign_id != campaign_id, others.c.user_id.in_(here))
    only_here = and_(users.c.id.in_(here), users.c.id.not_in(elsewhere))
    # Someone who has switched DMs or reminders off has done so everywhere.
    tx.execute(users.delete().where(only_here, users.c.wants_dms, users.c.wants_reminders))
    tx.execute(users.update().where(only_here), {"dm_channel_id": None})
    tx.execute(campaigns.delete().filter_by(id=campaign_id))
    return True

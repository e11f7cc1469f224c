"""Campaigns, their channels and their members."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import RowMapping, and_, bindparam, exists, or_, select

from engine.store.scenes import IS_OPEN, IS_PRACTICE
from engine.store.tables import campaigns, channels, characters, maps, members, prepared, purses, scenes, users
from engine.store.transaction import AnyRow, Transaction
from engine.store.upsert import upsert

_MEMBERSHIP = (
    members.c.name.label("member_name"),
    members.c.character_id.label("plays"),
    *members.c["is_gm", "has_used_bot"],
)
_BY_CHANNEL = (
    select(campaigns, *_MEMBERSHIP)
    .join_from(campaigns, channels)
    .outerjoin(members, and_(members.c.campaign_id == campaigns.c.id, members.c.user_id == bindparam("user")))
    .where(channels.c.id == bindparam("channel"))
)
_MEMBER = select(*_MEMBERSHIP).where(
    members.c.campaign_id == bindparam("campaign"), members.c.user_id == bindparam("user")
)


def of_channel(tx: Transaction, channel_id: int, user_id: int = 0) -> AnyRow | None:
    """The channel's campaign, with what it knows of the user."""
    return tx.execute(_BY_CHANNEL, {"channel": channel_id, "user": user_id}).first()


def by_id(tx: Transaction, campaign_id: int) -> AnyRow:
    return tx.execute(select(campaigns).filter_by(id=campaign_id)).one()


def of_guild(tx: Transaction, guild_id: int) -> Sequence[AnyRow]:
    return tx.execute(select(campaigns).filter_by(guild_id=guild_id, deleting=False).order_by(campaigns.c.id)).all()


def create(tx: Transaction, channel_id: int, **row: Any) -> None:
    attach(tx, tx.scalar(campaigns.insert().returning(campaigns.c.id), row), channel_id)


def update(tx: Transaction, campaign_id: int, **values: Any) -> None:
    tx.execute(campaigns.update().where(campaigns.c.id == campaign_id), values)


def holds_anything(tx: Transaction, campaign_id: int) -> bool:
    """Whether anyone has made or played something there. A finished practice game doesn't count."""
    parts = (exists().where(table.c.campaign_id == campaign_id) for table in (characters, maps, prepared, purses))
    played = exists().where(scenes.c.campaign_id == campaign_id, or_(~IS_PRACTICE, IS_OPEN))
    return bool(tx.scalar(select(or_(*parts, played))))


def holds_secrets(tx: Transaction, campaign_id: int) -> bool:
    """Whether it has NPCs, maps or prepared scenes, which only GMs may see."""
    npcs = exists().where(characters.c.campaign_id == campaign_id, characters.c.owner_id.is_(None))
    kept = (exists().where(table.c.campaign_id == campaign_id) for table in (maps, prepared))
    return bool(tx.scalar(select(or_(npcs, *kept))))


def attach(tx: Transaction, campaign_id: int, channel_id: int) -> None:
    tx.execute(channels.insert(), {"id": channel_id, "campaign_id": campaign_id})


def detach(tx: Transaction, channel_id: int) -> None:
    tx.execute(channels.delete().where(channels.c.id == channel_id))


def channel_ids(tx: Transaction, campaign_id: int) -> Sequence[int]:
    return tx.scalars(select(channels.c.id).filter_by(campaign_id=campaign_id).order_by(channels.c.id)).all()


def member(tx: Transaction, campaign_id: int, user_id: int) -> AnyRow | None:
    return tx.execute(_MEMBER, {"campaign": campaign_id, "user": user_id}).first()


def members_of(tx: Transaction, campaign_id: int) -> Sequence[RowMapping]:
    query = select(members).filter_by(campaign_id=campaign_id).order_by(members.c.user_id)
    return tx.execute(query).mappings().all()


def save_member(tx: Transaction, campaign_id: int, user_id: int, name: str, **values: Any) -> None:
    upsert(tx, members, campaign_id=campaign_id, user_id=user_id, name=name, **values)


def update_member(tx: Transaction, campaign_id: int, user_id: int, **values: Any) -> None:
    tx.execute(members.update().filter_by(campaign_id=campaign_id, user_id=user_id), values)


def gm_ids(tx: Transaction, campaign_id: int) -> Sequence[int]:
    query = select(members.c.user_id).where(members.c.campaign_id == campaign_id, members.c.is_gm)
    return tx.scalars(query.order_by(members.c.user_id)).all()


def user(tx: Transaction, user_id: int) -> AnyRow | None:
    return tx.execute(select(users).filter_by(id=user_id)).first()


def is_known(tx: Transaction, user_id: int) -> bool:
    return bool(tx.scalar(select(exists().where(members.c.user_id == user_id))))


def save_user(tx: Transaction, /, user_id: int, **values: Any) -> None:
    upsert(tx, users, id=user_id, **values)

"""The steps that undo can still reach."""

from typing import Any

from sqlalchemy import RowMapping, bindparam, func, or_, select

from engine.store.scenes import IS_FINISHED, IS_PRACTICE
from engine.store.tables import checkpoints, scenes
from engine.store.transaction import Transaction

_KEEP = checkpoints.insert()
_RECENT = 20  # older scenes of a channel lost their checkpoints when later ones began
_IN_CHANNEL = (
    select(scenes.c.id)
    .where(scenes.c.channel_id == bindparam("channel"), IS_FINISHED, or_(IS_PRACTICE, bindparam("real")))
    .order_by(scenes.c.id.desc())
    .limit(_RECENT)
)
_DROP_IN_CHANNEL = checkpoints.delete().where(checkpoints.c.scene_id.in_(_IN_CHANNEL))


def keep(tx: Transaction, scene_id: int, step: int, snapshot: Any, data: Any) -> None:
    tx.defer(_KEEP, scene_id=scene_id, step=step, snapshot=snapshot, data=data)


def last_before(tx: Transaction, scene_id: int, step: int) -> RowMapping | None:
    query = select(checkpoints).where(checkpoints.c.scene_id == scene_id, checkpoints.c.step < step)
    return tx.execute(query.order_by(checkpoints.c.step.desc()).limit(1)).mappings().first()


def amend(tx: Transaction, scene_id: int, step: int, data: Any) -> None:
    tx.execute(checkpoints.update().filter_by(scene_id=scene_id, step=step), {"data": data})


def drop(tx: Transaction, scene_id: int, from_step: int = 0) -> None:
    tx.execute(checkpoints.delete().where(checkpoints.c.scene_id == scene_id, checkpoints.c.step >= from_step))


def drop_finished_in(tx: Transaction, channel_id: int, *, only_practice: bool) -> None:
    """End the undo of a channel's finished scenes."""
    tx.execute(_DROP_IN_CHANNEL, {"channel": channel_id, "real": not only_practice})


def drop_finished_from(tx: Transaction, campaign_id: int, home_id: int) -> None:
    """End the undo of the campaign's finished scenes that are, or may be, in a channel or its threads."""
    there = select(scenes.c.id).where(
        scenes.c.campaign_id == campaign_id, func.coalesce(scenes.c.home_id, home_id) == home_id
    )
    tx.execute(checkpoints.delete().where(checkpoints.c.scene_id.in_(there.where(IS_FINISHED))))

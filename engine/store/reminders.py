"""Which live scenes have waited, and which waits have had their reminder or their deadline."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from sqlalchemy import RowMapping, bindparam, func, or_, select

from engine.store.scenes import IS_LIVE
from engine.store.tables import campaigns, scenes, users
from engine.store.transaction import Transaction

_PAGE = (
    select(
        *scenes.c["id", "campaign_id", "live_channel_id", "reminded_step", "waiting_step", "waiting_since"],
        func.coalesce(scenes.c.reminder_hours, campaigns.c.house_rules["reminder_hours"].as_integer()).label("hours"),
        scenes.c.deadline_step,
        campaigns.c.house_rules["deadline_hours"].as_integer().label("deadline_hours"),
        campaigns.c.removed_at,
    )
    .join_from(scenes, campaigns)
    .where(scenes.c.live_channel_id > bindparam("after"))
    .order_by(scenes.c.live_channel_id)
    .limit(bindparam("most"))
)


def waits(tx: Transaction, after_channel_id: int, most: int) -> Sequence[RowMapping]:
    """A page of the live scenes. It reads no finished one."""
    return tx.execute(_PAGE, {"after": after_channel_id, "most": most}).mappings().all()


def lease(tx: Transaction, scene_id: int, step: int, now: datetime, until: datetime) -> bool:
    """Take on a wait's reminder for a while. False if another process has it, it was sent, or play has moved on."""
    free = or_(scenes.c.reminding_until.is_(None), scenes.c.reminding_until <= now)
    due = scenes.update().filter_by(id=scene_id, waiting_step=step).where(scenes.c.reminded_step < step, free)
    return bool(tx.execute(due.values(reminding_until=until)).rowcount)


def release(tx: Transaction, scene_id: int, reminded_step: int | None) -> None:
    sent = {} if reminded_step is None else {"reminded_step": reminded_step}
    tx.execute(scenes.update().filter_by(id=scene_id).values(reminding_until=None, **sent))


def pass_deadline(tx: Transaction, scene_id: int, step: int) -> bool:
    """Note that a wait's deadline has passed. False if that was known, or if play has moved on or been paused."""
    due = scenes.update().filter_by(id=scene_id, waiting_step=step).where(scenes.c.deadline_step < step, IS_LIVE)
    return bool(tx.execute(due.values(deadline_step=step)).rowcount)


def muted(tx: Transaction, user_ids: Iterable[int]) -> Sequence[int]:
    return tx.scalars(select(users.c.id).where(users.c.id.in_(user_ids), ~users.c.wants_reminders)).all()

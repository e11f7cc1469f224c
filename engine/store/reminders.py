"""Which live scenes have waited, and which waits have had their reminder."""

from collections.abc import Iterable, Sequence

from sqlalchemy import Connection, RowMapping, and_, bindparam, func, literal, select

from engine.store.tables import campaigns, journal, scenes, users

# A scene's own step also grows when its board is merely out of date, so a wait is known by the journal's.
_entries = journal.alias()
_LAST_STEP = select(func.max(_entries.c.step)).where(_entries.c.scene_id == scenes.c.id).correlate(scenes)
_WAIT = func.coalesce(_LAST_STEP.scalar_subquery(), 1)

_PAGE = (
    select(
        scenes.c.id,
        scenes.c.campaign_id,
        scenes.c.live_channel_id,
        scenes.c.reminded_step,
        func.coalesce(journal.c.step, 1).label("step"),
        func.coalesce(journal.c.created_at, scenes.c.created_at).label("since"),
        func.coalesce(scenes.c.reminder_hours, campaigns.c.house_rules["reminder_hours"].as_integer()).label("hours"),
        campaigns.c.removed_at,
    )
    .join_from(scenes, campaigns)
    .outerjoin(journal, and_(journal.c.scene_id == scenes.c.id, journal.c.step == _WAIT))
    .where(scenes.c.live_channel_id > bindparam("after"))
    .order_by(scenes.c.live_channel_id)
    .limit(bindparam("most"))
)


def waits(conn: Connection, after_channel_id: int, most: int) -> Sequence[RowMapping]:
    """A page of the live scenes. It reads no finished one."""
    return conn.execute(_PAGE, {"after": after_channel_id, "most": most}).mappings().all()


def claim(conn: Connection, scene_id: int, step: int) -> bool:
    """True for only one caller, and for none if play has moved on."""
    unclaimed = and_(scenes.c.id == scene_id, scenes.c.reminded_step < step, literal(step) == _WAIT)
    return bool(conn.execute(scenes.update().where(unclaimed).values(reminded_step=step)).rowcount)


def carry_over(conn: Connection, scene_id: int, step: int) -> None:
    """For a coming entry in the journal that is no move, and so earns no second reminder."""
    reminded = and_(scenes.c.id == scene_id, scenes.c.reminded_step >= _WAIT)
    conn.execute(scenes.update().where(reminded).values(reminded_step=step))


def release(conn: Connection, scene_id: int, step: int) -> None:
    conn.execute(scenes.update().filter_by(id=scene_id, reminded_step=step).values(reminded_step=step - 1))


def muted(conn: Connection, user_ids: Iterable[int]) -> Sequence[int]:
    return conn.scalars(select(users.c.id).where(users.c.id.in_(user_ids), ~users.c.wants_reminders)).all()

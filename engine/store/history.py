"""Looking back: past scenes, whole journals, and each user's dice."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, RowMapping, exists, or_, select

from engine.store.prepared import Prepared
from engine.store.tables import journal, rolls, scenes, seats

_WRITE_ROLLS = Prepared(rolls.insert())


def finished(
    conn: Connection, campaign_id: int, before: int | None, limit: int, seen_by: tuple[int, int] | None
) -> Sequence[RowMapping]:
    """Newest first, without practice games. `seen_by` is a user and a channel: only scenes with one of them."""
    query = select(scenes.c.id, scenes.c.created_at).where(
        scenes.c.campaign_id == campaign_id, scenes.c.live_channel_id.is_(None), scenes.c.practice_points.is_(None)
    )
    if before is not None:
        query = query.where(scenes.c.id < before)
    if seen_by:
        user_id, channel_id = seen_by
        seated = exists().where(seats.c.scene_id == scenes.c.id, seats.c.user_id == user_id)
        query = query.where(or_(scenes.c.channel_id == channel_id, seated))
    return conn.execute(query.order_by(scenes.c.id.desc()).limit(limit)).mappings().all()


def whole_journal(conn: Connection, scene_id: int) -> Sequence[RowMapping]:
    return conn.execute(select(journal).filter_by(scene_id=scene_id).order_by(journal.c.step)).mappings().all()


def write_rolls(conn: Connection, scene_id: int, step: int, by_user: Mapping[int, list[Any]]) -> None:
    for user_id, throws in by_user.items():
        _WRITE_ROLLS.run(conn, scene_id=scene_id, step=step, user_id=user_id, throws=throws)


def rolls_in(conn: Connection, scene_id: int, user_id: int) -> dict[int, list[Any]]:
    rows = conn.execute(select(rolls.c.step, rolls.c.throws).filter_by(user_id=user_id, scene_id=scene_id))
    return {row.step: row.throws for row in rows}


def latest_rolls(conn: Connection, user_id: int, limit: int) -> Sequence[list[Any]]:
    """From finished scenes."""
    query = select(rolls.c.throws).join(scenes).where(rolls.c.user_id == user_id, scenes.c.live_channel_id.is_(None))
    return conn.scalars(query.order_by(rolls.c.scene_id.desc(), rolls.c.step.desc()).limit(limit)).all()

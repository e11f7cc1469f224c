"""The steps that undo can still reach."""

from typing import Any

from sqlalchemy import JSON, Connection, Integer, RowMapping, bindparam, select

from engine.store.prepared import Prepared
from engine.store.tables import checkpoints, scenes

# The old snapshot is copied inside the database, which saves writing it out again.
_KEEP = Prepared(
    checkpoints.insert().from_select(
        ["scene_id", "step", "snapshot", "data"],
        select(scenes.c.id, bindparam("at", type_=Integer), scenes.c.snapshot, bindparam("what", type_=JSON)).where(
            scenes.c.id == bindparam("scene")
        ),
    )
)
_DROP = Prepared(
    checkpoints.delete().where(checkpoints.c.scene_id == bindparam("scene"), checkpoints.c.step >= bindparam("first"))
)


def keep(conn: Connection, scene_id: int, step: int, data: Any) -> None:
    """Must come before the scene's snapshot is replaced."""
    _KEEP.run(conn, scene=scene_id, at=step, what=data)


def last_before(conn: Connection, scene_id: int, step: int) -> RowMapping | None:
    query = select(checkpoints).where(checkpoints.c.scene_id == scene_id, checkpoints.c.step < step)
    return conn.execute(query.order_by(checkpoints.c.step.desc()).limit(1)).mappings().first()


def amend(conn: Connection, scene_id: int, step: int, data: Any) -> None:
    conn.execute(checkpoints.update().filter_by(scene_id=scene_id, step=step), {"data": data})


def drop(conn: Connection, scene_id: int, from_step: int = 0) -> None:
    _DROP.run(conn, scene=scene_id, first=from_step)

"""Rewriting the JSON that scenes are stored as. Migrations use this, and never the engine, which will have moved on."""

from collections.abc import Callable, Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

# Each changes its data in place.
Change = Callable[[Any], None]


def _table(name: str, keys: str, documents: str) -> sa.TableClause:
    columns = (*map(sa.column, keys.split()), *(sa.column(each, sa.JSON) for each in documents.split()))
    return sa.table(name, *columns)


scenes = _table("scenes", "id campaign_id kind", "snapshot delivery")
journal = _table("journal", "scene_id step", "events")
checkpoints = _table("checkpoints", "scene_id step", "snapshot data")


def each_scene(kind: str | None = None) -> Iterator[sa.Row[Any]]:
    """Yield every scene, or those of one kind, holding only one in memory."""
    conn, ids = op.get_bind(), sa.select(scenes.c.id)
    for scene_id in conn.scalars(ids if kind is None else ids.where(scenes.c.kind == kind)).all():
        yield conn.execute(sa.select(scenes).where(scenes.c.id == scene_id)).one()


def _unchanged(_: Any) -> None:
    pass


def rewrite_scene(
    scene: sa.Row[Any], *, snapshot: Change, events: Change | None = None, checkpoint: Change = _unchanged
) -> None:
    """Change the scene's snapshot, each step's list of events, and each checkpoint with its own snapshot."""
    snapshot(scene.snapshot)
    op.get_bind().execute(scenes.update().where(scenes.c.id == scene.id), {"snapshot": scene.snapshot})
    if events:
        _rewrite_steps(journal, scene.id, events=events)
    _rewrite_steps(checkpoints, scene.id, snapshot=snapshot, data=checkpoint)


def redraw_live_scenes() -> None:
    """Have the next start draw every live board and secret card again, as it must after controls have changed."""
    op.execute("UPDATE scenes SET revision = revision + 1 WHERE live_channel_id IS NOT NULL")


def _rewrite_steps(table: sa.TableClause, scene_id: int, **changes: Change) -> None:
    conn, of_scene, changed = op.get_bind(), table.c.scene_id == scene_id, []
    for row in conn.execute(sa.select(table).where(of_scene)).mappings().all():
        for column, change in changes.items():
            change(row[column])
        changed.append({"at": row["step"], **{column: row[column] for column in changes}})
    if changed:
        conn.execute(table.update().where(of_scene, table.c.step == sa.bindparam("at")), changed)

"""How far each scene has been delivered, and which process is delivering it."""

from collections.abc import Mapping

from sqlalchemy import Connection, bindparam, or_, select

from engine.store.prepared import Prepared
from engine.store.tables import scenes

_BEHIND = select(scenes.c.id, scenes.c.step).where(scenes.c.delivered_step < scenes.c.step)
_OWED, _OWED_IN = Prepared(_BEHIND), Prepared(_BEHIND.where(scenes.c.campaign_id == bindparam("campaign")))
_ONE = scenes.update().where(scenes.c.id == bindparam("scene"))
_TAKE = Prepared(_ONE.where(or_(scenes.c.leased_until.is_(None), scenes.c.leased_until < bindparam("now"))))
_UPDATE_HELD = Prepared(_ONE.where(scenes.c.leased_until == bindparam("held")))


def owed(conn: Connection, campaign_id: int | None = None) -> Mapping[int, int]:
    """The step of each scene that Discord doesn't show yet."""
    rows = _OWED.rows(conn) if campaign_id is None else _OWED_IN.rows(conn, campaign=campaign_id)
    return {row["id"]: row["step"] for row in rows}


def take_lease(conn: Connection, scene_id: int, now: float, until: float) -> bool:
    return bool(_TAKE.run(conn, scene=scene_id, now=now, leased_until=until))


def move_lease(conn: Connection, scene_id: int, held: float, until: float | None) -> bool:
    """A lease is known by its end. False if another process has taken it."""
    return bool(_UPDATE_HELD.run(conn, scene=scene_id, held=held, leased_until=until))


def mark_owed(conn: Connection, scene_id: int) -> None:
    conn.execute(scenes.update().where(scenes.c.id == scene_id).values(step=scenes.c.step + 1))

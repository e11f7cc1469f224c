"""How far each scene has been delivered, and which process is delivering it."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import bindparam, or_, select

from engine.store.tables import scenes
from engine.store.transaction import Transaction

_OWED = select(scenes.c.id, scenes.c.revision).where(scenes.c.delivered_revision < scenes.c.revision)
_SAVE = scenes.update().where(scenes.c.id == bindparam("scene"))
_TAKE = _SAVE.where(or_(scenes.c.leased_until.is_(None), scenes.c.leased_until < bindparam("now")))
_UPDATE_HELD = _SAVE.where(scenes.c.leased_until == bindparam("held"))


def owed(tx: Transaction) -> Mapping[int, int]:
    """The revision of each scene that its players haven't been shown yet."""
    return {row.id: row.revision for row in tx.execute(_OWED)}


def save(tx: Transaction, scene_id: int, revision: int, news_after: int, details: Any) -> None:
    tx.defer(_SAVE, scene=scene_id, delivered_revision=revision, news_after=news_after, delivery=details)


def take_lease(tx: Transaction, scene_id: int, now: float, until: float) -> bool:
    return bool(tx.execute(_TAKE, {"scene": scene_id, "now": now, "leased_until": until}).rowcount)


def move_lease(tx: Transaction, scene_id: int, held: float, until: float | None) -> bool:
    """Change the end of a lease, by which it is also known. False if another process has taken it."""
    return bool(tx.execute(_UPDATE_HELD, {"scene": scene_id, "held": held, "leased_until": until}).rowcount)

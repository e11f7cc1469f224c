"""Looking back: past scenes, whole journals, and each user's dice."""

from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import Any

from sqlalchemy import RowMapping, func, select

from engine.store.scenes import IS_FINISHED, IS_PRACTICE
from engine.store.tables import rolls, scenes, seats
from engine.store.transaction import Transaction

_WRITE_ROLLS = rolls.insert()


def finished(
    tx: Transaction, campaign_id: int, before: int | None, limit: int, seen_by: tuple[int, int] | None
) -> Sequence[RowMapping]:
    """Newest first, without practice games. `seen_by` is a user and a channel: only scenes with one of them."""
    query = select(scenes.c.id, scenes.c.created_at).where(~IS_PRACTICE, ~scenes.c.paused)
    if seen_by is None:
        ways = [(query.where(scenes.c.campaign_id == campaign_id, scenes.c.live_channel_id.is_(None)), scenes.c.id)]
    else:
        # Written so that the campaign's index can't be used, which would read its whole past for a newcomer.
        query = query.where(scenes.c.campaign_id + 0 == campaign_id, func.coalesce(scenes.c.live_channel_id, 0) == 0)
        user_id, channel_id = seen_by
        seated = query.join(seats).where(seats.c.user_id == user_id).add_columns(seats.c.scene_id).distinct()
        ways = [(seated, seats.c.scene_id), (query.where(scenes.c.channel_id == channel_id), scenes.c.id)]
    pages = ((way if before is None else way.where(key < before)).order_by(key.desc()) for way, key in ways)
    rows = (row for page in pages for row in tx.execute(page.limit(limit)).mappings())
    return sorted({row["id"]: row for row in rows}.values(), key=itemgetter("id"), reverse=True)[:limit]


def write_rolls(tx: Transaction, scene_id: int, step: int, by_user: Mapping[int, list[Any]]) -> None:
    for user_id, throws in by_user.items():
        tx.defer(_WRITE_ROLLS, scene_id=scene_id, step=step, user_id=user_id, throws=throws)


def rolls_in(tx: Transaction, scene_id: int, user_id: int) -> dict[int, list[Any]]:
    rows = tx.execute(select(rolls.c.step, rolls.c.throws).filter_by(user_id=user_id, scene_id=scene_id))
    return {row.step: row.throws for row in rows}


def latest_rolls(tx: Transaction, user_id: int, limit: int) -> Sequence[list[Any]]:
    """From finished scenes."""
    query = select(rolls.c.throws).join(scenes).where(rolls.c.user_id == user_id, IS_FINISHED)
    return tx.scalars(query.order_by(rolls.c.scene_id.desc(), rolls.c.step.desc()).limit(limit)).all()

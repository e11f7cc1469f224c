"""What delivery asks of the database. A scene may be deleted at any moment, so none of this refuses."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random

from engine.service import scenes, steps
from engine.service.scenes import Delivery, Scene
from engine.store import campaigns, deliveries
from engine.store import scenes as stored
from engine.store.transaction import Transaction


def owed(tx: Transaction) -> Mapping[int, int]:
    """The revision of each scene that is behind in being shown, or in which the autopilot has a move to make."""
    return deliveries.owed(tx)


def save(tx: Transaction, scene_id: int, delivery: Delivery) -> None:
    deliveries.save(tx, scene_id, delivery.revision, delivery.news_after, delivery.details)
    if isinstance(held := tx.scenes.pop(scene_id, None), Scene):
        tx.scenes[scene_id] = replace(held, delivery=delivery)


def take_lease(tx: Transaction, scene_id: int, now: float, until: float) -> tuple[Scene | None, bool]:
    """Return the scene, and whether this process may now send it."""
    taken = deliveries.take_lease(tx, scene_id, now, until)
    return scenes.find(tx, scene_id), taken


def renew_lease(tx: Transaction, scene_id: int, held: float, until: float) -> bool:
    return deliveries.move_lease(tx, scene_id, held, until)


def release_lease(tx: Transaction, scene_id: int, held: float, delivery: Delivery) -> bool:
    """False if the lease was lost. What was sent may then have covered something newer, so the scene is owed again."""
    if kept := deliveries.move_lease(tx, scene_id, held, None):
        save(tx, scene_id, delivery)
    else:
        stored.mark_changed(tx, [scene_id])
    return kept


def dm_of(tx: Transaction, user_id: int) -> tuple[bool, int | None]:
    """Whether a user who has just used the bot may have a DM, and their DM channel if it is known."""
    user = campaigns.user(tx, user_id)
    return (user.wants_dms, user.dm_channel_id) if user else (True, None)


def remember_dm_channel(tx: Transaction, user_id: int, channel_id: int) -> None:
    if campaigns.is_known(tx, user_id):  # they may just have been forgotten
        campaigns.save_user(tx, user_id, dm_channel_id=channel_id)


def abandon(tx: Transaction, scene_id: int, rng: Random) -> None:
    """End a scene whose channel is gone, since nobody could ever do so from there."""
    if scene := scenes.find(tx, scene_id):
        steps.end(tx, scene, rng)

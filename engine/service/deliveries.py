"""What delivery asks of the database. A scene may be deleted at any moment, so none of this refuses."""

from collections.abc import Mapping
from random import Random

from sqlalchemy import Connection

from engine.refusal import Refusal
from engine.scene.moves import End
from engine.scene.table import Actor
from engine.service import scenes
from engine.service.scenes import Delivery, Scene
from engine.store import campaigns, deliveries
from engine.store import scenes as stored


def find(conn: Connection, scene_id: int) -> Scene | None:
    try:
        return scenes.fetch(conn, scene_id)
    except Refusal:
        return None


def save(conn: Connection, scene_id: int, delivery: Delivery, dm_channels: Mapping[int, int]) -> None:
    values = {"delivered_step": delivery.step, "news_after": delivery.news_after, "delivery": delivery.details}
    if stored.update(conn, scene_id, **values):
        for user_id, channel_id in dm_channels.items():
            campaigns.save_user(conn, user_id, dm_channel_id=channel_id)


def lease(conn: Connection, scene_id: int, now: float, until: float) -> tuple[Scene | None, bool]:
    """The scene, and whether this process may now send it."""
    taken = deliveries.take_lease(conn, scene_id, now, until)
    return find(conn, scene_id), taken


def release(conn: Connection, scene_id: int, held: float, delivery: Delivery, dm_channels: Mapping[int, int]) -> bool:
    """False if the lease was lost. What was sent may then have covered something newer, so the scene is owed again."""
    if not deliveries.move_lease(conn, scene_id, held, None):
        deliveries.mark_owed(conn, scene_id)
        return False
    save(conn, scene_id, delivery, dm_channels)
    return True


def abandon(conn: Connection, scene_id: int, rng: Random) -> None:
    """End a scene whose channel is gone, since nobody could ever do so from there."""
    scene = find(conn, scene_id)
    if scene and not scene.view().finished:
        scenes.act(conn, scene, Actor(scene.table.gm_user_id, is_gm=True), End(), None, rng)

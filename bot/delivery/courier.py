"""Hands out each scene's one sender, and sends what is still owed."""

import logging
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.delivery.background import Background
from bot.delivery.sender import Sender
from bot.request import Request
from engine.service.scenes import Scene
from engine.store import scenes
from engine.store.database import Database

log = logging.getLogger(__name__)


class Courier:
    def __init__(self, client: discord.Client, database: Database) -> None:
        self._client = client
        self._database = database
        self._senders: WeakValueDictionary[int, Sender] = WeakValueDictionary()
        self._background = Background()

    def sender(self, scene_id: int) -> Sender:
        return self._senders.setdefault(scene_id, Sender(self._client, self._database, scene_id))

    async def deliver(
        self, sender: Sender, scene: Scene | None, request: Request | None, *, repost: bool = False
    ) -> None:
        if not await sender.deliver(scene, request, repost=repost):
            self._background.retry(partial(self._attempt, sender))

    async def catch_up(self, campaign_id: int | None = None) -> None:
        """Start on every scene with a commit that Discord doesn't show yet."""
        scene_ids = await self._database.run(scenes.undelivered, campaign_id)
        self._background.work_through([partial(self._attempt, self.sender(each)) for each in scene_ids])

    async def close(self) -> None:
        """What is cut short is still marked as owed, and goes out after the next start."""
        await self._background.close()

    @staticmethod
    async def _attempt(sender: Sender) -> bool:
        try:
            return await sender.deliver(None)
        except Exception:
            log.exception("Couldn't bring a scene up to date")
            return False

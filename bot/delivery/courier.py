"""Hands out each scene's one sender, and sends what is still owed."""

import asyncio
import logging
from collections.abc import Coroutine, Sequence
from typing import Any
from weakref import WeakValueDictionary

import discord

from bot.delivery.sender import Sender
from bot.request import Request
from engine.service.scenes import Scene
from engine.store import scenes
from engine.store.database import Database

log = logging.getLogger(__name__)

_RETRY_DELAYS = (2, 10, 60, 300)
_AT_ONCE = 8  # scenes caught up together, so that a restart doesn't flood Discord


class Courier:
    def __init__(self, client: discord.Client, database: Database) -> None:
        self._client = client
        self._database = database
        self._senders: WeakValueDictionary[int, Sender] = WeakValueDictionary()
        self._background: set[asyncio.Task[None]] = set()

    def sender(self, scene_id: int) -> Sender:
        return self._senders.setdefault(scene_id, Sender(self._client, self._database, scene_id))

    async def deliver(self, sender: Sender, scene: Scene | None, request: Request, *, repost: bool = False) -> None:
        if not await sender.deliver(scene, request, repost=repost):
            self._start(self._retry(sender))

    async def catch_up(self, campaign_id: int | None = None) -> None:
        """Start on every scene with a commit that Discord doesn't show yet."""
        if scene_ids := await self._database.run(scenes.undelivered, campaign_id):
            for first in range(min(_AT_ONCE, len(scene_ids))):
                self._start(self._catch_up(scene_ids[first::_AT_ONCE]))

    async def close(self) -> None:
        """What is cut short is still marked as owed, and goes out after the next start."""
        for task in self._background:
            task.cancel()
        await asyncio.gather(*self._background, return_exceptions=True)

    async def _catch_up(self, scene_ids: Sequence[int]) -> None:
        for sender in map(self.sender, scene_ids):
            if not await self._attempt(sender):
                self._start(self._retry(sender))

    async def _retry(self, sender: Sender) -> None:
        for delay in _RETRY_DELAYS:
            await asyncio.sleep(delay)
            if await self._attempt(sender):
                return

    @staticmethod
    async def _attempt(sender: Sender) -> bool:
        try:
            return await sender.deliver(None)
        except Exception:
            log.exception("Couldn't bring a scene up to date")
            return False

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._background.add(task)
        task.add_done_callback(self._background.discard)

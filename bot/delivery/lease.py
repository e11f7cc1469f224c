"""The right to send one scene, where several processes share a database."""

import asyncio
import logging
import time
from collections.abc import Mapping

from engine.service import deliveries
from engine.service.scenes import Delivery, Scene
from engine.store.database import Database
from engine.store.deliveries import move_lease

log = logging.getLogger(__name__)

_LENGTH = 6.0  # seconds for which a killed process holds a scene up
_RENEWAL = 2.0
_LONGEST_PAUSE = 0.4


class Lease:
    def __init__(self, database: Database, scene_id: int) -> None:
        self._database = database
        self._scene_id = scene_id
        self._until = 0.0
        self._renewing = asyncio.Lock()
        self._renewal: asyncio.Task[None] | None = None

    async def take(self) -> Scene | None:
        """Waits for any other process to finish, and returns the scene as it is then."""
        pause = 0.01
        while True:
            now = time.time()
            self._until = now + _LENGTH
            scene, taken = await self._database.run(deliveries.lease, self._scene_id, now, self._until)
            if scene is None:
                return None
            if taken:
                self._renewal = asyncio.create_task(self._renew())
                return scene
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)

    async def release(self, delivery: Delivery, dm_channels: Mapping[int, int]) -> bool:
        async with self._renewing:
            self.let_lapse()
        return await self._database.run(deliveries.release, self._scene_id, self._until, delivery, dm_channels)

    def let_lapse(self) -> None:
        if self._renewal:
            self._renewal.cancel()

    async def _renew(self) -> None:
        while True:
            await asyncio.sleep(_RENEWAL)
            async with self._renewing:
                until = time.time() + _LENGTH
                try:
                    if await self._database.run(move_lease, self._scene_id, self._until, until):
                        self._until = until
                except Exception as error:
                    log.warning("Couldn't renew the lease on scene %d: %s", self._scene_id, error)

"""Keeps the autopilot moving, and has its exchanges solved off the event loop."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random

from sqlalchemy import Connection

from bot.delivery.background import Background
from bot.delivery.courier import Courier
from engine.armournaut.autopilot.book import Book
from engine.refusal import Refusal
from engine.service import autopilot, deliveries
from engine.service.scenes import Scene
from engine.store import scenes
from engine.store.database import Database

log = logging.getLogger(__name__)


class Pilot:
    """It remembers no game. What is due can be told from the database, so a restart loses nothing."""

    def __init__(self, database: Database, courier: Courier, rng: Random) -> None:
        self._database = database
        self._courier = courier
        self._rng = rng
        self._book = Book()
        self._solver = ThreadPoolExecutor(1, "solver")
        self._background = Background()

    async def respond(self, scene: Scene) -> Scene:
        """The scene after those moves that need no solving, so that one board shows a person's move and the reply."""
        if not autopilot.is_due(scene):
            return scene
        try:
            progress = await self._database.run(self._play_on, scene.id)
            return progress.scene if progress else scene
        except Exception:
            log.exception("The autopilot couldn't reply in scene %d", scene.id)
            return scene

    async def carry_on(self, before: Scene, after: Scene) -> None:
        """Start on whatever `respond` left to do."""
        if autopilot.is_due(after):
            self._background.work_through({after.id: partial(self._play, after.id)})
        if after.table.points != before.table.points:
            await self._courier.catch_up(after.campaign.id)

    async def resume(self, scene_id: int | None = None) -> None:
        """One scene, or all in which it has a seat."""
        scene_ids = [scene_id] if scene_id else await self._database.run(scenes.on_autopilot)
        self._background.work_through({each: partial(self._play, each) for each in scene_ids})

    async def close(self) -> None:
        await self._background.close()
        self._solver.shutdown(wait=False, cancel_futures=True)

    async def _play(self, scene_id: int) -> bool:
        """Until the scene waits only for people."""
        sender = self._courier.sender(scene_id)
        try:
            while progress := await self._database.run(self._play_on, scene_id):
                await self._courier.deliver(sender, progress.scene, None)
                if progress.points_changed:
                    await self._courier.catch_up(progress.scene.campaign.id)
                if progress.unsolved:
                    await asyncio.get_running_loop().run_in_executor(self._solver, self._book.solve, progress.unsolved)
                elif not autopilot.is_due(progress.scene):
                    break
        except Exception:
            log.exception("The autopilot couldn't go on in scene %d", scene_id)
            return False
        return True

    def _play_on(self, conn: Connection, scene_id: int) -> autopilot.Progress | None:
        """None if the scene has been deleted."""
        try:
            return autopilot.play_on(conn, scene_id, self._book, self._rng)
        except Refusal:
            if deliveries.find(conn, scene_id):
                raise
            return None

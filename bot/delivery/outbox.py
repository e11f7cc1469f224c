"""One scene's turn to be sent, and the record of how far it has been."""

import asyncio
import logging
import math
import time
from contextlib import suppress

from sqlalchemy.exc import DBAPIError

from bot.delivery.messages import Messages
from bot.delivery.posted import Posted
from bot.delivery.sender import Click, Sender, Sent
from engine.records import dump, load
from engine.service import autopilot, deliveries, forecasts, scenes
from engine.service.scenes import Delivery, Scene
from engine.store.database import Database

log = logging.getLogger(__name__)

_LEASE_SECONDS = 6.0  # for which a killed process holds a scene up
_RENEWAL_SECONDS = 2.0
_LONGEST_PAUSE = 0.4
_GONE_AFTER = 60.0  # seconds for which Discord must go on saying that a channel is unknown


class Outbox:
    """For a process that has the database to itself, and so knows of every commit and every message."""

    def __init__(self, database: Database, messages: Messages, scene_id: int) -> None:
        self.scene_id = scene_id
        self.scene: Scene | None = None  # as of its last commit, or None if it must be read
        self.after_crash = False  # until a round gets through
        self._database = database
        self._messages = messages
        self._turn = asyncio.Lock()
        self._clicks: list[Click] = []
        self._last: tuple[Scene, Sent] | None = None
        self._missing_since = math.inf

    @property
    def busy(self) -> bool:
        return self._turn.locked()

    async def read(self) -> Scene | None:
        """Return the scene, or None if it has been deleted."""
        if self.scene is None:
            found = await self._database.commit(lambda tx: scenes.find(tx, self.scene_id), scene_id=self.scene_id)
            self.scene = found.result
        return self.scene

    def expect(self, click: Click) -> None:
        """Let the next round use a click's answer."""
        self._clicks.append(click)

    async def send(self) -> Sent | None:
        """Bring Discord up to date. None if the scene has been deleted."""
        async with self._turn:
            if (scene := await self.read()) is None:
                return None
            if self._last and self._last[0] is scene and not self._clicks and not self._last[1].failures:
                sent = self._last[1]
            else:
                sent = await self._round(scene, self._last[1].posted if self._last else None)
                self._last = (scene, sent)
        # The next round needn't wait for this, and the database takes them in order.
        if (delivery := _delivery(scene, sent)) != scene.delivery:
            await self._database.run(deliveries.save, self.scene_id, delivery)
        return sent

    async def _round(self, scene: Scene, posted: Posted | None) -> Sent:
        clicks, self._clicks = self._clicks, []
        now, posted = time.monotonic(), posted or load(Posted, scene.delivery.details)
        may_be_gone = now - self._missing_since >= _GONE_AFTER and not self._messages.sees(scene.channel_id)
        sender = Sender(self._messages, scene, posted, clicks, may_be_gone=may_be_gone)
        sent = await sender.send(after_crash=self.after_crash and scene.delivery.revision < scene.revision)
        self.after_crash &= sent.board_failure is not None
        self._missing_since = min(now, self._missing_since) if sent.channel_missing else math.inf
        return sent


class SharedOutbox(Outbox):
    """For one of several processes. It takes its turn in the database too, and reads there what to send."""

    _until = 0.0  # the end of its lease

    async def send(self) -> Sent | None:
        async with self._turn:
            while scene := await self._take_lease():
                done = asyncio.Event()
                renewal = asyncio.create_task(self._renew_lease(done))
                try:
                    sent = await self._round(scene, None)
                finally:
                    done.set()
                    await renewal
                if await self._database.run(deliveries.release_lease, scene.id, self._until, _delivery(scene, sent)):
                    return sent
                self.after_crash = True
            return None

    async def _take_lease(self) -> Scene | None:
        pause = 0.01
        while True:
            now = time.time()
            self._until = now + _LEASE_SECONDS
            self.scene, taken = await self._database.run(deliveries.take_lease, self.scene_id, now, self._until)
            if taken or self.scene is None:
                return self.scene
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)

    async def _renew_lease(self, done: asyncio.Event) -> None:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(done.wait(), _RENEWAL_SECONDS)
                return
            until = time.time() + _LEASE_SECONDS
            try:
                if await self._database.run(deliveries.renew_lease, self.scene_id, self._until, until):
                    self._until = until
            except DBAPIError as error:
                log.warning("Couldn't renew the lease on scene %d: %s", self.scene_id, error.orig)


def _delivery(scene: Scene, sent: Sent) -> Delivery:
    """A scene stays owed until the autopilot's moves and any forecast are made, so any process will take them on."""
    owed = bool(sent.failures) or autopilot.is_due(scene) or forecasts.wanted(scene) is not None
    return Delivery(scene.revision - owed, sent.posted.board.news_after, dump(sent.posted))

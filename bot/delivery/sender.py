"""Sends one scene's messages in order, so that no edit puts back an older board."""

import asyncio
from collections.abc import Mapping
from random import SystemRandom

import discord

from bot.cards.refusal import blocked_card
from bot.delivery.lease import Lease
from bot.delivery.messages import Messages
from bot.delivery.one_pass import Pass
from bot.delivery.posted import Posted
from bot.failures import Failure
from bot.interactions.request import Request
from engine.records import load
from engine.service import deliveries
from engine.service.scenes import Delivery, Scene
from engine.store.database import Database


class Sender:
    """For a process that has the database to itself, and so knows of every commit and every message."""

    def __init__(self, client: discord.Client, database: Database, scene_id: int) -> None:
        self.scene_id = scene_id
        self.after_crash = False  # until the next pass: more may have been sent than is on record
        self._client = client
        self._database = database
        self._turn = asyncio.Lock()
        self._requests = 0  # those waiting for their turn or taking it
        self._newest: Scene | None = None
        self._delivery: Delivery | None = None
        self._unsaved: Mapping[int, int] | None = None  # if `_delivery` is, the DM channels that go with it

    @property
    def busy(self) -> bool:
        return self._turn.locked()

    async def deliver(self, scene: Scene | None, request: Request | None = None, *, repost: bool = False) -> bool:
        """Bring Discord up to date, or return False if it is worth trying again.

        A `scene` must have been read while this sender was held. With `repost`, the board answers the request.
        """
        scene = scene or await self._database.run(deliveries.find, self.scene_id)
        if scene is None:
            return True
        if self._newest is None or scene.step >= self._newest.step:
            self._newest = scene
        self._requests += request is not None
        try:
            async with self._turn:
                if request is None and self._requests:
                    return True  # its answer can carry the board, which saves a call
                scene = self._newest
                delivery = self._delivery or scene.delivery
                if delivery.step >= scene.step and not repost and not _may_differ(request, delivery):
                    await self._save()
                    return True
                done = await self._send(scene, delivery, request, repost=repost)
        finally:
            self._requests -= request is not None
        if done is None:
            return False
        self.after_crash &= done.board_failure is not None
        if done.board_failure is Failure.NO_CHANNEL and Failure.NO_CHANNEL in done.failures:
            await self._database.run(deliveries.abandon, self.scene_id, SystemRandom())
            return await self.deliver(None)
        if request and done.board_failure is Failure.BLOCKED:
            await request.private(blocked_card(scene.channel_id))
        return done.failures <= {Failure.BLOCKED}

    async def _send(self, scene: Scene, delivery: Delivery, request: Request | None, *, repost: bool) -> Pass | None:
        sending = Pass(Messages(self._client, scene.id, request), scene, delivery)
        await sending.send(repost=repost, after_crash=self.after_crash)
        self._delivery, self._unsaved = sending.delivery, {**(self._unsaved or {}), **sending.dm_channels}
        await self._save()
        return sending

    async def _save(self) -> None:
        if self._delivery and self._unsaved is not None:
            await self._database.run(deliveries.save, self.scene_id, self._delivery, self._unsaved)
            self._unsaved = None


class SharedSender(Sender):
    """For one of several processes. It takes its turn in the database too, and reads there what to send."""

    async def _send(self, scene: Scene, delivery: Delivery, request: Request | None, *, repost: bool) -> Pass | None:
        lease = Lease(self._database, scene.id)
        try:
            if (leased := await lease.take()) is None:
                return None
            sending = Pass(Messages(self._client, scene.id, request), leased, leased.delivery)
            await sending.send(repost=repost, after_crash=self.after_crash)
            return sending if await lease.release(sending.delivery, sending.dm_channels) else None
        finally:
            lease.let_lapse()


def _may_differ(request: Request | None, delivery: Delivery) -> bool:
    """Whether the clicked card may show something other than what is on record."""
    if request is None:
        return False
    if request.caller.guild_id is None:
        return request.shown is not None
    return request.on_board and (request.message_id or 0) > (load(Posted, delivery.details).board_id or 0)

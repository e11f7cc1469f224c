"""The calls that post and edit a scene's messages."""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable, Collection
from typing import TypeVar

import discord
from discord.http import handle_message_parameters

from bot.cards.card import Card
from bot.failures import DISCORD_FAILURES, Failure
from bot.interactions.request import Request, message_parts

T = TypeVar("T")

log = logging.getLogger(__name__)


async def together(*calls: Awaitable[T]) -> list[T]:
    """Most passes have one call or none to make, which needs no tasks."""
    return await asyncio.gather(*calls) if len(calls) > 1 else [await each for each in calls]


class Messages:
    """Uses the request's own answer where it can, since Discord doesn't ration those.

    Other calls go to `client.http`, which skips reading each reply into a Message that nothing would use.
    """

    def __init__(self, client: discord.Client, scene_id: int, request: Request | None) -> None:
        self.request = request
        self._client = client
        self._scene_id = scene_id

    async def post(self, channel_id: int, shown: Card, mention: Collection[int], identity: object) -> int | Failure:
        """Discord drops a quick repeat of a message with the same `identity`."""
        nonce = hashlib.blake2b(repr((self._scene_id, channel_id, identity)).encode(), digest_size=12).hexdigest()
        try:
            with handle_message_parameters(**await message_parts(shown, mention, "files"), nonce=nonce) as params:
                message = await self._client.http.send_message(channel_id, params=params)
        except DISCORD_FAILURES as error:
            return self._failed("post a card", error)
        return int(message["id"])

    async def edit(self, channel_id: int, message_id: int, shown: Card) -> Failure | None:
        if self.request and self.request.message_id == message_id and await self.request.update(shown):
            return None
        try:
            with handle_message_parameters(**await message_parts(shown, (), "attachments")) as params:
                await self._client.http.edit_message(channel_id, message_id, params=params)
        except DISCORD_FAILURES as error:
            return self._failed("edit a card", error)
        return None

    async def open_dm(self, user_id: int) -> int | Failure:
        try:
            return (await self._client.create_dm(discord.Object(user_id))).id
        except DISCORD_FAILURES as error:
            return self._failed("open a DM", error)

    def _failed(self, task: str, error: Exception) -> Failure:
        log.info("Couldn't %s for scene %d: %s", task, self._scene_id, error)
        return Failure.of(error)

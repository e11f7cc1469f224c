"""The calls that post and edit messages. They return their failures."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Mapping
from io import BytesIO
from typing import Any

import discord

from bot.cards import components
from bot.cards.card import Card, File, Picture
from bot.cards.text import clip
from bot.delivery.failures import DISCORD_FAILURES, Failure, is_out_of_reach
from bot.delivery.posted import Message, digest
from bot.delivery.recent_answers import RecentAnswers
from engine.records import record

log = logging.getLogger(__name__)


@record
class _Kept:
    """A file that an edit keeps. discord.py's own `Attachment` can only be had from a message in hand."""

    id: int

    def to_dict(self) -> dict[str, str]:
        return {"id": str(self.id), "filename": components.PICTURE_FILE}


def on_record(sent: discord.Message, shown: Card) -> Message:
    """What to remember of a message. If Discord doesn't give its picture's id, the next edit uploads that again."""
    if not shown.picture:
        return Message.showing(sent.id, shown)
    ids = [each.id for each in sent.attachments] + [each.attachment_id for each in pictures_in(sent)]
    return Message.showing(sent.id, shown, next(filter(None, ids), None))


def pictures_in(sent: discord.Message) -> list[discord.UnfurledMediaItem]:
    blocks = (block for each in sent.components if isinstance(each, discord.Container) for block in each.children)
    return [item.media for block in blocks if isinstance(block, discord.MediaGalleryComponent) for item in block.items]


async def _upload(picture: Picture) -> discord.File:
    png = await asyncio.to_thread(picture.drawing.png)
    return discord.File(BytesIO(png), components.PICTURE_FILE, description=clip(picture.alt, components.ALT_LIMIT))


class Messages:
    def __init__(self, client: discord.Client, dm_opened: Callable[[int, int], Awaitable[None]]) -> None:
        """`dm_opened` is told of each user's new DM channel."""
        self.command_ids: Mapping[str, int] = {}  # by full name, once Discord has listed them
        self.recent = RecentAnswers()
        self._client = client
        self._dm_opened = dm_opened

    async def parts(self, shown: Card, mention: Collection[int], files_key: str) -> dict[str, Any]:
        """Arguments for a send (`files`) or an edit (`attachments`). Only the users in `mention` can be pinged."""
        files: list[object] = [
            discord.File(BytesIO(each.content), each.name) for each in shown.blocks if isinstance(each, File)
        ]
        if picture := shown.picture:
            files.append(_Kept(picture.attachment_id) if picture.attachment_id else await _upload(picture))
        users = [discord.Object(user_id) for user_id in mention]
        allowed = discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users or False)
        parts = {**components.message(shown, self.command_ids), "allowed_mentions": allowed}
        # An edit removes every file that it doesn't list.
        return {**parts, files_key: files} if files or files_key == "attachments" else parts

    async def send(
        self, channel_id: int, shown: Card, mention: Collection[int] = (), identity: object = None
    ) -> Message:
        """Post, or raise. Discord drops a quick repeat of a message with the same `identity`."""
        nonce: dict[str, Any] = {"nonce": str(digest((channel_id, identity)))} if identity else {}
        parts = await self.parts(shown, mention, "files") | nonce
        return on_record(await self._client.get_partial_messageable(channel_id).send(**parts), shown)

    async def post(
        self, channel_id: int, shown: Card, mention: Collection[int] = (), identity: object = None
    ) -> Message | Failure:
        try:
            return await self.send(channel_id, shown, mention, identity)
        except DISCORD_FAILURES as error:
            return _failed(f"post a card in channel {channel_id}", error)

    async def edit(self, channel_id: int, message_id: int, shown: Card) -> Message | Failure:
        if edited := await self._edit_by_token(message_id, shown):
            return edited
        message = self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
        try:
            return on_record(await message.edit(**await self.parts(shown, (), "attachments")), shown)
        except DISCORD_FAILURES as error:
            return _failed(f"edit a card in channel {channel_id}", error)

    async def dm(
        self, user_id: int, channel_id: int | None, shown: Card, identity: object = None
    ) -> tuple[int, Message] | Failure:
        """Return the channel and the message. The stored channel comes first, as Discord limits opening them."""
        if channel_id:
            try:
                return channel_id, await self.send(channel_id, shown, (), identity)
            except DISCORD_FAILURES as error:
                if not is_out_of_reach(error):  # as one that another application stored would be
                    return _failed("send a DM", error)
        try:
            channel_id = (await self._client.create_dm(discord.Object(user_id))).id
        except DISCORD_FAILURES as error:
            return _failed("open a DM", error)
        sent = await self.post(channel_id, shown, (), identity)
        await self._dm_opened(user_id, channel_id)
        return sent if isinstance(sent, Failure) else (channel_id, sent)

    async def is_buried(self, channel_id: int, message_id: int) -> bool:
        """Whether anything has been posted below a message. False if Discord won't say."""
        # Interactions say so too, but discord.py gives its cached channel in their place, and one in a DM can't.
        try:
            last = getattr(await self._client.fetch_channel(channel_id), "last_message_id", None)
        except DISCORD_FAILURES as error:
            _failed(f"look at channel {channel_id}", error)
            return False
        return last is not None and last > message_id and last not in self.recent.private_ids

    def sees(self, channel_id: int) -> bool:
        """Whether the gateway lists a channel. It doesn't list archived threads."""
        return self._client.get_channel(channel_id) is not None

    async def announce(self, channel_id: int, title: str, shown: Card) -> bool:
        """Post in a channel of any kind. In a forum that takes a new thread, which has the title."""
        if not isinstance(forum := self._client.get_channel(channel_id), discord.ForumChannel):
            return not isinstance(await self.post(channel_id, shown), Failure)
        try:
            await forum.create_thread(name=title, **await self.parts(shown, (), "files"))
        except DISCORD_FAILURES as error:
            _failed(f"post in forum {channel_id}", error)
            return False
        return True

    async def _edit_by_token(self, message_id: int, shown: Card) -> Message | None:
        if editor := self.recent.editor_of(message_id):
            try:
                edited = await editor.edit_original_response(**await self.parts(shown, (), "attachments"))
                return on_record(edited, shown)
            except DISCORD_FAILURES:
                self.recent.drop(message_id)
        return None


def _failed(task: str, error: Exception) -> Failure:
    log.info("Couldn't %s: %s", task, error)
    return Failure.of(error)

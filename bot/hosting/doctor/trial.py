"""Trying on Discord itself what delivery relies on, through delivery's own code."""

import secrets
from collections.abc import AsyncIterator, Awaitable
from contextlib import suppress
from dataclasses import replace
from io import BytesIO

import discord
from PIL import Image, UnidentifiedImageError

from bot.cards.card import Card, Picture, Text, card
from bot.client import Setpiece
from bot.delivery.failures import DISCORD_FAILURES
from bot.delivery.messages import on_record, pictures_in
from bot.delivery.posted import Message
from bot.hosting.doctor.findings import Finding, fail, ok
from bot.hosting.doctor.samples import sample_boards

_OURS = "This is a fault in Setpiece or a change in Discord. Please report this line."
_CLOSED_DMS = (
    "Join a server that the bot is in, and allow DMs in its Privacy Settings. Without DMs, players use My roll."
)
_REMEDIES = {
    10003: "Turn on Developer Mode in Discord's settings, and use Copy Channel ID.",
    50001: "Invite the bot to that server and let it view the channel. In a private thread, mention it.",
    50007: _CLOSED_DMS,
    50013: "Give the bot Send Messages, Send Messages in Threads, Embed Links and Attach Files there.",
    50278: _CLOSED_DMS,
    160005: "Unlock the thread.",
    200000: "Exempt the bot's role from the server's AutoMod rules.",
}


class _Wrong(Exception):
    """Discord took the call, and did something else."""


async def try_channel(client: Setpiece, channel_id: int) -> AsyncIterator[Finding]:
    trial = _Trial(client)
    yield (reached := await _step("Channel", trial.see(channel_id)))
    if reached.failed:
        return
    try:
        async for finding in trial.run(channel_id):
            yield finding
    finally:
        cleaned = await _step("Cleaning up", trial.clean_up())
    yield cleaned


async def _step(subject: str, step: Awaitable[str]) -> Finding:
    try:
        return ok(subject, await step)
    except _Wrong as wrong:
        return fail(subject, str(wrong))
    except DISCORD_FAILURES as error:
        refused = isinstance(error, discord.HTTPException) and error.status < 500
        otherwise = _OURS if refused else "Discord or the network failed. Try again shortly."
        return fail(subject, f"{error}. {_REMEDIES.get(getattr(error, 'code', 0), otherwise)}")


class _Trial:
    def __init__(self, client: Setpiece) -> None:
        assert client.application and client.user
        team = client.application.team
        self._owner_id, self._bot_id = (team and team.owner_id) or client.application.owner.id, client.user.id
        self._client = client
        self._messages = client.dispatcher.messages
        self._posted: list[discord.PartialMessage] = []
        self._last: tuple[discord.PartialMessage, Message]  # the one that is being edited

    async def see(self, channel_id: int) -> str:
        channel = await self._client.fetch_channel(channel_id)
        if not isinstance(channel, discord.abc.Messageable):
            raise _Wrong("It holds no messages of its own. Give the id of a text channel, a thread or a forum's post.")
        return f"The bot can see #{getattr(channel, 'name', channel_id)}."

    async def run(self, channel_id: int) -> AsyncIterator[Finding]:
        boards = await sample_boards(self._client.database, self._bot_id, self._owner_id)
        first, second, *_ = filter(None, (each.picture for each in boards.values()))
        for kind, board in boards.items():
            yield (posted := await _step(f"{kind.capitalize()} board", self._post(channel_id, board)))
            if not posted.failed and board.picture is first:
                async for finding in self._edits("Board", board, second):
                    yield finding
        yield await _step("Repeated post", self._repeat(channel_id))
        secret = card("Secret cards come like this.", first, alert="🩺 Setpiece is trying a DM, and will delete it.")
        yield (posted := await _step("DM to the owner", self._dm(secret)))
        if not posted.failed:
            async for finding in self._edits("DM", secret, second):
                yield finding

    async def clean_up(self) -> str:
        left = []
        for message in self._posted:
            try:
                await message.delete()
            except DISCORD_FAILURES:
                left.append(message)
        if left:
            raise _Wrong(f"{len(left)} of the trial's messages couldn't be deleted. Delete them by hand.")
        return f"{len(self._posted)} messages were deleted."

    async def _edits(self, place: str, shown: Card, other: Picture) -> AsyncIterator[Finding]:
        for change, picture in (("kept", shown.picture), ("replaced", other), ("removed", None)):
            blocks = (picture if isinstance(each, Picture) else each for each in shown.blocks)
            edited = replace(shown, blocks=(*filter(None, blocks), Text(f"-# Edited, with its picture {change}.")))
            yield await _step(f"{place}, picture {change}", self._edit(edited))

    async def _post(self, channel_id: int, shown: Card, identity: str | None = None) -> str:
        sent = await self._messages.send(channel_id, shown, (), identity)
        self._last = self._client.get_partial_messageable(channel_id).get_partial_message(sent.id), sent
        if self._last[0] not in self._posted:
            self._posted.append(self._last[0])
        return "Discord took it."

    async def _dm(self, shown: Card) -> str:
        return await self._post((await self._client.create_dm(discord.Object(self._owner_id))).id, shown)

    async def _repeat(self, channel_id: int) -> str:
        before, identity = len(self._posted), secrets.token_hex()
        for _ in range(2):
            await self._post(channel_id, card("🩺 This is sent twice, and should appear once."), identity)
        if len(self._posted) > before + 1:
            raise _Wrong(f"Discord posted it twice, so a retry may double a board. {_OURS}")
        return "Discord dropped the second copy."

    async def _edit(self, shown: Card) -> str:
        message, known = self._last
        edit = known.edit_to(shown)
        read = await message.edit(**await self._messages.parts(edit, (), "attachments"))
        self._last = message, on_record(read, shown)
        with suppress(discord.Forbidden):  # the invite doesn't ask for Read Message History
            read = await message.fetch()
        urls = [each.url for each in pictures_in(read)] + [each.image.url for each in read.embeds if each.image.url]
        if not shown.picture:
            if urls or read.attachments:
                raise _Wrong(f"The message still has it. {_OURS}")
            return "It is gone."
        if [await self._pixels_at(each) for each in urls] != [_pixels(shown.picture.drawing.png())]:
            raise _Wrong(f"The message doesn't show the picture that it should. {_OURS}")
        return f"It was {'listed by its id' if edit.picture and edit.picture.attachment_id else 'uploaded'}, and shows."

    async def _pixels_at(self, url: str) -> bytes | None:
        try:
            return _pixels(await self._client.http.get_from_cdn(url)) if url.startswith("http") else None
        except (discord.NotFound, UnidentifiedImageError):
            return None


def _pixels(png: bytes) -> bytes:
    return Image.open(BytesIO(png)).convert("RGB").tobytes()

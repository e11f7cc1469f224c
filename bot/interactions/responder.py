"""Answering one interaction through its token."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable, Collection
from typing import Any, TypeVar

import discord

from bot.cards import components
from bot.cards.card import Card, card
from bot.cards.form import Form
from bot.delivery.failures import DISCORD_FAILURES, Failure, is_rejection
from bot.delivery.messages import message_parts
from engine.refusal import Refusal

T = TypeVar("T")
log = logging.getLogger(__name__)


class Responder:
    """Once the interaction is deferred, every kind of answer but a form still arrives.

    An answer that can't be delivered raises nothing, so that whatever follows a commit still happens.
    """

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self.replied = False  # with a new message
        self.updated = False  # the clicked message was changed
        self._interaction = interaction
        self._answering = asyncio.Lock()
        self._thinking = False
        self._unanswerable = False

    async def private(self, shown: Card) -> None:
        await self._send(shown, (), ephemeral=True)

    async def public(self, shown: Card, mention: Collection[int]) -> int | None:
        """Return the new message's id, if Discord took it."""
        try:
            return await self._send(shown, mention, ephemeral=False)
        except discord.HTTPException as error:
            log.warning("Discord rejected a card: %s", error)
            return None

    async def update(self, shown: Card) -> bool:
        """Replace the message that was clicked. False if that can't be done through the interaction."""
        response = self._interaction.response
        parts = await message_parts(shown, (), "attachments")

        async def edit() -> bool:
            if not response.is_done():
                await response.edit_message(**parts)
            elif response.type is discord.InteractionResponseType.channel_message:
                return False  # the token edits that reply now
            else:
                await self._interaction.edit_original_response(**parts)
            self.updated = True
            return True

        return bool(await self._answer(edit))

    async def open_form(self, form: Form) -> None:
        async def send() -> None:
            if self._interaction.response.is_done():
                raise Refusal("The bot was too slow to open that form. Please try again.")
            await self._interaction.response.send_modal(components.modal(form))

        await self._answer(send, strict=True)

    async def acknowledge(self) -> None:
        async def defer() -> None:
            if not self._interaction.response.is_done():
                self._thinking = self._interaction.message is None
                await self._interaction.response.defer(ephemeral=True, thinking=self._thinking)

        await self._answer(defer)

    async def reset_menu(self) -> None:
        """Clear a menu's pick, since picking the same again does nothing. The edit is empty, so it changes no card."""
        message, response = self._interaction.message, self._interaction.response

        async def edit() -> bool:
            if response.type is not discord.InteractionResponseType.channel_message:
                await (self._interaction.edit_original_response() if response.is_done() else response.edit_message())
            return True

        if message and not await self._answer(edit) and response.type is discord.InteractionResponseType.modal:
            with contextlib.suppress(*DISCORD_FAILURES):  # Discord doesn't promise that a form's token can edit
                await message.edit(allowed_mentions=discord.AllowedMentions.none())

    async def _answer(self, call: Callable[[], Awaitable[T]], *, strict: bool = False) -> T | None:
        """Make one call at a time, and none once the token has failed. If `strict`, a rejected message raises."""
        async with self._answering:
            try:
                return None if self._unanswerable else await call()
            except DISCORD_FAILURES as error:
                if not is_rejection(error):
                    self._unanswerable = Failure.of(error) is not Failure.PASSING
                elif strict:
                    raise
                log.warning("Discord wouldn't take an answer: %s", error)
                return None

    async def _send(self, shown: Card, mention: Collection[int], *, ephemeral: bool) -> int | None:
        parts = await message_parts(shown, mention, "files")
        interaction = self._interaction

        async def send() -> int:
            if not interaction.response.is_done():
                sent = await interaction.response.send_message(**parts, ephemeral=ephemeral)
                return sent.message_id or (await interaction.original_response()).id
            if self._thinking and not ephemeral:
                # The first message after a private "thinking" is private, whatever it asks to be.
                await interaction.edit_original_response(view=components.layout(card("✅ Done.")))
            self._thinking = False
            message: discord.WebhookMessage = await interaction.followup.send(**parts, ephemeral=ephemeral, wait=True)
            return message.id

        message_id = await self._answer(send, strict=True)
        self.replied |= message_id is not None
        return message_id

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
from bot.delivery.messages import message_parts, on_record
from bot.delivery.posted import Message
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

    async def public(self, shown: Card, mention: Collection[int]) -> Message | None:
        """Return the new message, if Discord took it."""
        try:
            return await self._send(shown, mention, ephemeral=False)
        except discord.HTTPException as error:
            log.warning("Discord rejected a card: %s", error)
            return None

    async def update(self, shown: Card) -> Message | None:
        """Replace the message that was clicked. None if that can't be done through the interaction."""
        response, clicked = self._interaction.response, self._interaction.message
        shown = shown.in_form(classic=clicked is not None and not clicked.flags.components_v2)
        parts = await message_parts(shown, (), "attachments")

        async def edit() -> discord.Message | None:
            if not response.is_done():
                return await self._made(await response.edit_message(**parts))
            if response.type is discord.InteractionResponseType.channel_message:
                return None  # the token edits that reply now
            return await self._interaction.edit_original_response(**parts)

        edited = await self._answer(edit)
        self.updated |= edited is not None
        return on_record(edited, shown) if edited else None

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

    async def _send(self, shown: Card, mention: Collection[int], *, ephemeral: bool) -> Message | None:
        parts = await message_parts(shown, mention, "files")
        interaction = self._interaction

        async def send() -> discord.Message:
            if not interaction.response.is_done():
                return await self._made(await interaction.response.send_message(**parts, ephemeral=ephemeral))
            if self._thinking and not ephemeral:
                # The first message after a private "thinking" is private, whatever it asks to be.
                await interaction.edit_original_response(view=components.layout(card("✅ Done.")))
            self._thinking = False
            message: discord.WebhookMessage = await interaction.followup.send(**parts, ephemeral=ephemeral, wait=True)
            return message

        sent = await self._answer(send, strict=True)
        self.replied |= sent is not None
        return on_record(sent, shown) if sent else None

    async def _made(self, answer: discord.InteractionCallbackResponse[Any] | None) -> discord.Message:
        made = answer and answer.resource
        return made if isinstance(made, discord.Message) else await self._interaction.original_response()

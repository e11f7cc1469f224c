"""Answering one interaction through its token."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection
from typing import Any, TypeVar

import discord

from bot.cards import components
from bot.cards.card import Card, card
from bot.cards.form import Form
from bot.delivery.failures import DISCORD_FAILURES, Failure, is_rejection
from bot.delivery.messages import Messages, on_record
from bot.delivery.posted import Message
from bot.delivery.recent_answers import slim
from engine.refusal import Refusal

T = TypeVar("T")
log = logging.getLogger(__name__)


class Responder:
    """Once the interaction is deferred, every kind of answer but a form still arrives.

    An answer that can't be delivered raises nothing, so that whatever follows a commit still happens.
    """

    def __init__(self, interaction: discord.Interaction[Any], messages: Messages) -> None:
        self.replied = False  # with a new message
        self.updated = False  # the clicked message was changed
        self.lost: Card | None = None  # the last private answer or edit, if it didn't arrive
        self._interaction = interaction
        self._kept = slim(interaction)
        self._messages = messages
        self._answering = asyncio.Lock()
        self._thinking = False
        self._unanswerable = False

    async def private(self, shown: Card) -> None:
        if sent := await self._send(shown, (), ephemeral=True):
            self._messages.recent.private_ids.append(sent.id)
        self.lost = None if sent else shown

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
        parts = await self._messages.parts(shown, (), "attachments")

        async def edit() -> discord.Message | None:
            if not response.is_done():
                return await self._made(await response.edit_message(**parts))
            if response.type in (
                discord.InteractionResponseType.channel_message,
                discord.InteractionResponseType.modal,
            ):
                return None  # the token edits that reply now, or nothing
            return await self._edit_original(**parts)

        edited = await self._answer(edit)
        self.updated |= edited is not None
        self.lost = None if edited else shown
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
        """Clear a menu's pick with an empty update, if that can still be the first answer. Else its user clears it."""

        async def update() -> None:
            if not self._interaction.response.is_done():
                await self._interaction.response.edit_message()

        await self._answer(update)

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
        parts = await self._messages.parts(shown, mention, "files")
        interaction = self._interaction

        async def send() -> discord.Message:
            if not interaction.response.is_done():
                return await self._made(await interaction.response.send_message(**parts, ephemeral=ephemeral))
            if self._thinking and ephemeral:
                return await self._edit_original(attachments=parts.pop("files", ()), **parts)
            if self._thinking:  # which was private, and must be filled before a follow-up can be public
                await self._edit_original(view=components.layout(card("✅ Done.")))
            message: discord.WebhookMessage = await interaction.followup.send(**parts, ephemeral=ephemeral, wait=True)
            return message

        sent = await self._answer(send, strict=True)
        self.replied |= sent is not None
        return on_record(sent, shown) if sent else None

    async def _edit_original(self, **parts: Any) -> discord.Message:
        edited = await self._interaction.edit_original_response(**parts)
        self._thinking = False
        return edited

    async def _made(self, answer: discord.InteractionCallbackResponse[Any] | None) -> discord.Message:
        made = answer and answer.resource
        original = made if isinstance(made, discord.Message) else await self._interaction.original_response()
        if not original.flags.ephemeral:
            self._messages.recent.note(original.id, self._kept)
        return original

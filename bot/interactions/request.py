"""One interaction: who sent it, what it says, and answering it in time."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable, Collection, Mapping
from io import BytesIO
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

import discord
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from bot.cards import components
from bot.cards.card import Card, File, card
from bot.cards.controls import Route
from bot.cards.form import Form
from bot.cards.refusal import refusal_card, refused_form_card
from bot.cards.remedies import explained
from bot.failures import DISCORD_FAILURES, Failure, is_rejection
from bot.interactions import submission
from engine.refusal import Refusal
from engine.service.access import Caller, Person
from engine.store.database import Database

P = ParamSpec("P")
T = TypeVar("T")

log = logging.getLogger(__name__)

_PATIENCE = 1.5  # Discord gives up after 3 seconds, which include the network both ways

_WENT_WRONG = "Something went wrong in the bot. /scene show says where the game stands."
_NOTHING_CHANGED = "The bot couldn't reach its database, so nothing changed. Try again shortly."
_CUT_SHORT = "The bot lost its database part of the way through. Check whether this took effect before you repeat it."


def person(user: discord.abc.User) -> Person:
    return Person(user.id, user.display_name, user.bot)


def maybe_person(user: discord.abc.User | None) -> Person | None:
    return person(user) if user else None


async def message_parts(shown: Card, mention: Collection[int], files_key: str) -> dict[str, Any]:
    """Arguments for a send (`files`) or an edit (`attachments`). Only the users in `mention` can be pinged."""
    files = [discord.File(BytesIO(each.content), each.name) for each in shown.blocks if isinstance(each, File)]
    picture = shown.picture
    if picture and not picture.uploaded:
        png = await asyncio.to_thread(picture.drawing.png)
        files.append(discord.File(BytesIO(png), components.PICTURE_FILE))
    users = [discord.Object(user_id) for user_id in mention]
    allowed = discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users or False)
    parts = {"view": components.layout(shown), "allowed_mentions": allowed}
    # An edit that lists no attachments keeps those that are there, and one with an empty list removes them.
    return {**parts, files_key: files} if files or (files_key == "attachments" and not picture) else parts


class Request:
    """If the work is slow the interaction is deferred, and every kind of answer but a form still arrives.

    An answer that can't be delivered raises nothing, so that whatever follows a commit still happens.
    """

    def __init__(self, interaction: discord.Interaction[Any], database: Database) -> None:
        self.interaction = interaction
        self.caller = _caller(interaction)
        self.data = cast(Mapping[str, Any], interaction.data)
        self.draft: Mapping[str, Any] | None = None  # answers with which to fill a form
        self.refused = False
        self.replied = False  # with a new message
        self.shown: Card | None = None  # what the clicked message was last changed to
        self._database = database
        self._answering = asyncio.Lock()
        self._thinking = False
        self._has_run = False
        self._unanswerable = False
        self._deferral: asyncio.Task[None] | None = None

    @property
    def is_form(self) -> bool:
        return self.interaction.type is discord.InteractionType.modal_submit

    @property
    def message_id(self) -> int | None:
        return self.interaction.message.id if self.interaction.message else None

    @property
    def on_private_card(self) -> bool:
        message = self.interaction.message
        return message is not None and (self.caller.guild_id is None or message.flags.ephemeral)

    @property
    def on_board(self) -> bool:
        """Whether a scene's own control was used in the channel. A form may outlive the card that opened it."""
        control = self.data.get("custom_id", "")
        return not self.is_form and not self.on_private_card and control.partition(":")[0] in (Route.MOVE, Route.FORM)

    async def handle(self, handler: Callable[[], Awaitable[None]]) -> None:
        """Whatever the handler does, the user gets an answer."""
        timer = asyncio.get_running_loop().call_later(_PATIENCE, self._defer_soon)
        try:
            await handler()
        except Refusal as refusal:
            await self.refuse(explained(refusal))
        except DBAPIError as error:
            log.error("The database failed: %s", error.orig)
            await self.refuse(_CUT_SHORT if self._has_run else _NOTHING_CHANGED)
        except Exception:
            log.exception("A request failed")
            await self.refuse(_WENT_WRONG)
        finally:
            timer.cancel()
        await self.acknowledge()

    async def run(self, work: Callable[Concatenate[Connection, Caller, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        result = await self._database.run(work, self.caller, *args, **kwargs)
        self._has_run = True
        return result

    def answers(self) -> dict[str, Any]:
        return submission.answers(self.data)

    async def private(self, shown: Card) -> None:
        await self._send(shown, (), ephemeral=True)

    async def public(self, shown: Card, mention: Collection[int] = ()) -> None:
        """If the interaction can't be answered, it is posted in the channel."""
        if await self.answer_publicly(shown, mention) is None:
            channel = self.interaction.client.get_partial_messageable(self.caller.channel_id)
            try:
                await channel.send(**await message_parts(shown, mention, "files"), nonce=self.interaction.id)
            except DISCORD_FAILURES as error:
                log.warning("Couldn't post an answer in its channel: %s", error)
                await self.private(card("⚠️ That is done, but Discord wouldn't let the bot post it here."))

    async def answer_publicly(self, shown: Card, mention: Collection[int]) -> int | None:
        """The new message's id, if Discord took it."""
        try:
            return await self._send(shown, mention, ephemeral=False)
        except discord.HTTPException as error:
            log.warning("Discord rejected a card: %s", error)
            return None

    async def update(self, shown: Card) -> bool:
        """Replace the message that was clicked. False if that can't be done through the interaction."""
        response = self.interaction.response
        parts = await message_parts(shown, (), "attachments")

        async def edit() -> bool:
            if not response.is_done():
                await response.edit_message(**parts)
            elif response.type is discord.InteractionResponseType.channel_message:
                return False  # the token edits that reply now
            else:
                await self.interaction.edit_original_response(**parts)
            self.shown = shown
            return True

        return bool(await self._answer(edit))

    async def conclude(self, shown: Card) -> None:
        """A private result, in place of the private card that led to it if there was one."""
        if not (self.on_private_card and await self.update(shown)):
            await self.private(shown)

    async def ask(self, form: Form) -> None:
        async def open_form() -> None:
            if self.interaction.response.is_done():
                raise Refusal("The bot was too slow to open that form. Please try again.")
            await self.interaction.response.send_modal(
                components.modal(form.filled(self.draft) if self.draft else form)
            )

        await self._answer(open_form, strict=True)
        await self._reset_menu()

    async def acknowledge(self) -> None:
        async def defer() -> None:
            if not self.interaction.response.is_done():
                self._thinking = self.interaction.message is None
                await self.interaction.response.defer(ephemeral=True, thinking=self._thinking)

        await self._answer(defer)

    async def refuse(self, reason: str) -> None:
        self.refused = True
        if self.shown is None:
            await self._reset_menu()
        if self.is_form and (typed := submission.typed(self.data)):
            await self.private(refused_form_card(reason, self.data["custom_id"], typed))
        else:
            await self.private(refusal_card(reason))

    def _defer_soon(self) -> None:
        self._deferral = asyncio.create_task(self.acknowledge())

    async def _answer(self, call: Callable[[], Awaitable[T]], *, strict: bool = False) -> T | None:
        """One call at a time, and none once the token has failed. If `strict`, a rejected message raises."""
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
        interaction = self.interaction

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

    async def _reset_menu(self) -> None:
        """A menu holds its pick until its message is edited, and picking the same again does nothing.

        The edit is empty, so it can't put back an older card.
        """
        message = self.interaction.message
        if message is None or self.data.get("component_type") != submission.MENU:
            return
        response = self.interaction.response

        async def edit() -> bool:
            if response.type is not discord.InteractionResponseType.channel_message:
                await (self.interaction.edit_original_response() if response.is_done() else response.edit_message())
            return True

        if not await self._answer(edit) and response.type is discord.InteractionResponseType.modal:
            with contextlib.suppress(*DISCORD_FAILURES):  # Discord doesn't promise that a form's token can edit
                await message.edit(allowed_mentions=discord.AllowedMentions.none())


def _caller(interaction: discord.Interaction[Any]) -> Caller:
    user, channel = interaction.user, interaction.channel
    assert interaction.channel_id is not None
    return Caller(
        person(user),
        interaction.guild_id,
        interaction.channel_id,
        channel.parent_id if isinstance(channel, discord.Thread) else interaction.channel_id,
        frozenset(role.id for role in user.roles) if isinstance(user, discord.Member) else frozenset(),
        interaction.permissions.manage_guild or interaction.permissions.administrator,
    )

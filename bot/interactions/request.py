"""One command, click or form: who sent it, what it says, and seeing it through to its answer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Mapping
from dataclasses import replace
from random import Random
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar, cast

import discord
from sqlalchemy.exc import DBAPIError

from bot.cards.campaign.settings import new_gm_card
from bot.cards.card import Card, card
from bot.cards.controls import Route
from bot.cards.form import Form
from bot.cards.map_preview import map_preview_card
from bot.cards.refusal import (
    blocked_card,
    consent_card,
    late_board_card,
    lost_answer_dm,
    lost_answer_notice,
    refusal_card,
    refused_form_card,
)
from bot.cards.remedies import advice_for
from bot.delivery.dispatcher import Dispatcher
from bot.delivery.failures import Failure
from bot.delivery.outbox import Outbox
from bot.delivery.sender import Click
from bot.interactions import presence, submission
from bot.interactions.flood import FloodLimit
from bot.interactions.previews import Previews
from bot.interactions.responder import Responder
from engine.records import record
from engine.refusal import Refusal
from engine.service import deliveries
from engine.service.access import BecameGm, Caller, Person
from engine.service.consent import ConsentNeeded, MapUnseen
from engine.service.scenes import Scene
from engine.store.failures import AlreadyHandled
from engine.store.transaction import Transaction

P = ParamSpec("P")
T = TypeVar("T")
log = logging.getLogger(__name__)

Handler = Callable[["Request"], Awaitable[None]]

_PATIENCE = 1.5  # Discord gives up after 3 seconds, which include the network both ways
_NOTHING_CHANGED = "The bot couldn't reach its database, so nothing changed. Try again shortly."
_CUT_SHORT = "The bot lost its database part of the way through. Check whether this took effect before you repeat it."


class Host(Protocol):
    dispatcher: Dispatcher
    flood: FloodLimit
    previews: Previews
    rng: Random


@record
class Postponed:
    """A request that waits for its user's consent."""

    handler: Handler
    data: Mapping[str, Any]
    token: str


def person(user: discord.abc.User) -> Person:
    roles = user.roles if isinstance(user, discord.Member) else ()
    return Person(user.id, user.display_name, user.bot, frozenset(role.id for role in roles))


def maybe_person(user: discord.abc.User | None) -> Person | None:
    return person(user) if user else None


class Request:
    """A handler reads it, calls the service through `run`, and answers. The scenes that changed are then delivered."""

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        host: Host = interaction.client
        self.interaction = interaction
        self.caller = _caller(interaction)
        self.data = cast(Mapping[str, Any], interaction.data)
        self.responder = Responder(interaction, host.dispatcher.messages)
        self.dispatcher, self.previews, self.rng = host.dispatcher, host.previews, host.rng
        self.scene_id: int | None = None  # the scene that it is about, whose cards its answer can carry
        self.draft: Mapping[str, Any] | None = None  # answers with which to fill a form
        self.reopening = False  # a refused form, which is then for whatever is open now
        self.secret_subject: int | None = None  # set by a use of a secret card: see `Click.subject`
        self.refused = False
        self._flood = host.flood
        self._changed: dict[int, Outbox] = {}
        self._notices: list[object] = []
        self._wants_board = False
        self._catching_up = False
        self._has_run = False
        self._has_written = False
        # Its first transaction records it, so that it is applied once even if it arrives twice.
        self._unclaimed_id = None if interaction.type is discord.InteractionType.autocomplete else interaction.id
        self._deferral: asyncio.Task[None] | None = None

    @property
    def is_form(self) -> bool:
        return "components" in self.data

    @property
    def on_private_card(self) -> bool:
        message = self.interaction.message
        return message is not None and (self.caller.guild_id is None or message.flags.ephemeral)

    def answers(self) -> dict[str, Any]:
        return submission.answers(self.data)

    async def handle(self, handler: Handler) -> None:
        """Run the handler. Whatever it does, the user gets an answer in time, and what was committed is delivered."""
        timer = asyncio.get_running_loop().call_later(_PATIENCE, self._defer_soon)
        try:
            try:
                self._flood.admit(self.caller.person.id)
                await self._admit()
                await self.attempt(handler)
            finally:
                await self._follow_up()
        except AlreadyHandled:
            return  # whoever handled it has answered it
        except Refusal as refusal:
            await self.refuse(str(refusal), advice_for(refusal))
        except DBAPIError as error:
            log.error("The database failed: %s", error.orig)
            await self.refuse(_CUT_SHORT if self._has_run else _NOTHING_CHANGED)
        except Exception:
            log.exception("A request failed")
            await self.refuse("Something went wrong in the bot.", "/scene show says where the game stands.")
        finally:
            timer.cancel()
        await self.responder.acknowledge()
        if self.responder.lost and self._has_written and not (self.refused or self.scene_id):
            await self._tell_another_way(self.responder.lost)

    async def attempt(self, handler: Handler) -> None:
        """Run a handler or, if it would replace or remove something unasked, keep it until its user agrees."""
        try:
            await handler(self)
        except ConsentNeeded as needed:
            self.refused = True
            key = self.previews.keep(self.caller.person.id, Postponed(handler, self.data, needed.token))
            await self._reset_menu()
            form_id = self.data["custom_id"] if self.is_form else None
            if form_id and isinstance(needed, MapUnseen):
                await self.conclude(map_preview_card(needed.map, key, form_id))
            else:
                await self.private(consent_card(str(needed), needed.losses, key, form_id))

    async def run(self, work: Callable[Concatenate[Transaction, Caller, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a service for the caller, as one transaction."""
        request_id, self._unclaimed_id = self._unclaimed_id, None
        committed = await self.dispatcher.commit(
            lambda tx: work(tx, self.caller, *args, **kwargs),
            scene_id=self.scene_id,
            request_id=request_id,
        )
        self._has_run = True
        self._has_written |= committed.wrote
        self._changed |= committed.changed
        self._notices += committed.notices
        return committed.result

    def show_board(self, scene: Scene | int) -> None:
        """Have the scene's board posted as the answer."""
        self.scene_id, self._wants_board = scene if isinstance(scene, int) else scene.id, True

    def catch_up(self) -> None:
        """Have the scene's cards looked over, though this request hasn't changed it."""
        self._catching_up = True

    async def private(self, shown: Card) -> None:
        await self.responder.private(shown)

    async def public(self, shown: Card, mention: Collection[int] = ()) -> None:
        """Answer in the channel. If the interaction can't be answered, it is posted there."""
        if await self.responder.public(shown, mention) is None:
            identity = (self.interaction.id, shown)
            if isinstance(
                await self.dispatcher.messages.post(self.caller.channel_id, shown, mention, identity), Failure
            ):
                await self.private(card("⚠️ That is done, but Discord wouldn't let the bot post it here."))

    async def update(self, shown: Card) -> bool:
        """Replace the message that was clicked."""
        return await self.responder.update(shown) is not None

    async def conclude(self, shown: Card) -> None:
        """Give a private result, in place of the private card that led to it if there was one."""
        if not (self.on_private_card and await self.update(shown)):
            await self.private(shown)

    async def ask(self, form: Form) -> None:
        await self.responder.open_form(form.filled(self.draft) if self.draft else form)

    async def refuse(self, reason: str, advice: str = "") -> None:
        self.refused = True
        await self._reset_menu()
        if self.is_form and (typed := submission.typed(self.data)):
            await self.private(refused_form_card(reason, advice, self.data["custom_id"], typed))
        else:
            await self.private(refusal_card(reason, advice))

    async def _admit(self) -> None:
        is_command = self.interaction.type is discord.InteractionType.application_command
        if is_command and not await presence.admit_command(self.interaction):
            self.caller = replace(self.caller, guild_id=None)

    async def _tell_another_way(self, answer: Card) -> None:
        """Discord has told the user that their request failed, and no board will say otherwise."""
        user_id, channel_id, messages = self.caller.person.id, self.caller.channel_id, self.dispatcher.messages
        may_dm, dm_channel_id = await self.dispatcher.run(deliveries.dm_of, user_id)
        if not may_dm or isinstance(
            await messages.dm(user_id, dm_channel_id, lost_answer_dm(answer, channel_id)), Failure
        ):
            await messages.post(channel_id, lost_answer_notice(user_id), [user_id])

    async def _follow_up(self) -> None:
        """Deliver every scene that the request changed, and tell the channel what it must know."""
        own = self._changed.pop(self.scene_id, None) if self.scene_id else None
        self.dispatcher.deliver_later(self._changed.values())
        unposted = False
        if any(isinstance(each, BecameGm) for each in self._notices):  # first, so that it doesn't bury a board
            notice = new_gm_card(self.caller.person.id)
            posted = await self.dispatcher.messages.post(self.caller.channel_id, notice, (), self.interaction.id)
            unposted = isinstance(posted, Failure)
        if self.scene_id and (own or self._wants_board or self._catching_up):
            outbox = own or self.dispatcher.outbox(self.scene_id)
            if own or self._wants_board or self.secret_subject or not outbox.busy:
                await self._deliver(outbox, moved=own is not None)
        if unposted:
            await self.responder.public(notice, ())

    async def _deliver(self, outbox: Outbox, *, moved: bool) -> None:
        message, responder = self.interaction.message, self.responder
        on_a_card = message is not None and not message.flags.ephemeral
        route = self.data.get("custom_id", "").partition(":")[0]
        click = Click(
            self.caller.person.id,
            self.caller.channel_id,
            message.id if message and on_a_card else None,
            responder.update,
            responder.public if self._wants_board else None,
            # A form may outlive the card that opened it.
            on_board=on_a_card and not self.is_form and not self.on_private_card and route in (Route.MOVE, Route.FORM),
            moved=moved,
            subject=self.secret_subject,
        )
        failure = await self.dispatcher.deliver(outbox, click)
        if failure is Failure.BLOCKED and outbox.scene:
            await self.private(blocked_card(outbox.scene.channel_id, self.interaction.client.user.id))
        elif (
            failure is Failure.PASSING and (moved or self._wants_board) and not (responder.updated or responder.replied)
        ):
            await self.private(late_board_card())

    def _defer_soon(self) -> None:
        self._deferral = asyncio.create_task(self.responder.acknowledge())

    async def _reset_menu(self) -> None:
        if self.data.get("component_type") == submission.MENU and not self.responder.updated:
            await self.responder.reset_menu()


def _caller(interaction: discord.Interaction[Any]) -> Caller:
    user, channel, rights = interaction.user, interaction.channel, interaction.permissions
    assert interaction.channel_id is not None
    return Caller(
        person(user),
        interaction.guild_id,
        interaction.channel_id,
        channel.parent_id if isinstance(channel, discord.Thread) else interaction.channel_id,
        manages_server=rights.manage_guild or rights.administrator,
        manages_channel=rights.manage_channels or rights.administrator,
        application_id=interaction.application_id,
    )

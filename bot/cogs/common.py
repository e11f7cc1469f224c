"""What every command and click is given."""

import functools
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Mapping
from random import Random
from typing import Any, Concatenate, ParamSpec, Protocol

import discord
from discord import app_commands
from sqlalchemy.exc import DBAPIError

from bot.cards.card import MENU_LIMIT
from bot.cards.kinds import CARDS
from bot.delivery.courier import Courier
from bot.delivery.pilot import Pilot
from bot.interactions.flood import FloodLimit
from bot.interactions.previews import Previews
from bot.interactions.request import Request
from engine.armournaut.skills import SKILL_WORDS, Skill
from engine.refusal import Refusal
from engine.service import scenes
from engine.service.access import Member
from engine.service.scenes import Scene
from engine.store.database import Database
from engine.text import completions, listed

P = ParamSpec("P")


IN_SERVERS = app_commands.AppCommandContext(guild=True)
IN_SERVERS_AND_DMS = app_commands.AppCommandContext(guild=True, dm_channel=True)


AUTOPILOT_OPTION = "A solo practice game against the autopilot. With a player named, it plays your NPCs"


class Host(Protocol):
    database: Database
    courier: Courier
    flood: FloodLimit
    pilot: Pilot
    previews: Previews
    rng: Random


class Context(Request):
    """A request, with the rest of the bot to hand."""

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        host: Host = interaction.client
        super().__init__(interaction, host.database)
        self.courier = host.courier
        self.pilot = host.pilot
        self.previews = host.previews
        self.rng = host.rng
        self.reopening = False  # a refused form, which is then for whatever is open now
        self.visited: Scene | None = None
        self._flood = host.flood

    async def handle(self, handler: Callable[[], Awaitable[None]]) -> None:
        async def admitted() -> None:
            self._flood.admit(self.caller.person.id)
            await handler()

        await super().handle(admitted)

    async def show_board(self, scene_id: int) -> None:
        """Answer with the scene's board, as a new message."""
        sender = self.courier.sender(scene_id)
        try:
            found = await self._database.run(scenes.fetch, scene_id)
        except DBAPIError:
            await self.courier.deliver(sender, None, self, repost=True)
            return await self.pilot.resume(scene_id)
        scene = await self.pilot.respond(found)
        await self.courier.deliver(sender, scene, self, repost=True)
        return await self.pilot.carry_on(found, scene)

    async def visit(self, scene_id: int) -> tuple[Scene, Member]:
        self.visited, member = await self.run(scenes.visit, scene_id)
        return self.visited, member

    async def visit_to(self, scene_id: int, move: type) -> tuple[Scene, Member]:
        """The scene, for a caller who may make the move in it."""
        scene, member = await self.visit(scene_id)
        scene.view().permit(member.actor, move, None)
        return scene, member

    def require_permissions(self, kind: str) -> None:
        """A command can arrive from a channel in which the bot could never move its board."""
        have = self.interaction.app_permissions
        in_thread = self.caller.channel_id != self.caller.home_id
        needed = {
            "View Channel": have.view_channel,
            "Send Messages": have.send_messages or in_thread,
            "Send Messages in Threads": have.send_messages_in_threads or not in_thread,
            "Attach Files": have.attach_files or not CARDS[kind].has_picture,
        }
        if not have.administrator and (missing := [name for name, granted in needed.items() if not granted]):
            raise Refusal(
                f"The bot can't run this {kind} here without this channel's {listed(missing)} "
                f"permission{'s' * (len(missing) > 1)}. Ask someone who manages the channel to allow that."
            )


# What handles a click or a form, by the start of its id. It is given the rest of the id.
Routes = Mapping[str, Callable[[Context, str], Awaitable[None]]]


def command(
    handler: Callable[Concatenate[Context, P], Awaitable[None]],
) -> Callable[Concatenate[discord.Interaction[Any], P], Coroutine[Any, Any, None]]:
    """Lets a slash command take a Context, and raise Refusals."""

    @functools.wraps(handler)
    async def callback(interaction: discord.Interaction[Any], /, *args: P.args, **kwargs: P.kwargs) -> None:
        context = Context(interaction)
        await context.handle(lambda: handler(context, *args, **kwargs))

    return callback


def suggest(typed: str, names: Iterable[str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=name, value=name) for name in completions(typed, names, MENU_LIMIT)]


async def skill_names(_: discord.Interaction[Any], typed: str) -> list[app_commands.Choice[str]]:
    return suggest(typed, SKILL_WORDS if typed else Skill)


def suggest_next(typed: str, names: Iterable[str]) -> list[app_commands.Choice[str]]:
    """Completes the last item of a list with commas."""
    before, comma, last = typed.rpartition(",")
    lists = (f"{before}{comma} {name}".strip() for name in completions(last, names, MENU_LIMIT))
    return [app_commands.Choice(name=text, value=text) for text in lists if len(text) <= 100]

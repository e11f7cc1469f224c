"""What every group of commands shares."""

import functools
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.card import MENU_LIMIT, card
from bot.cards.kinds import CARDS
from bot.interactions.presence import in_a_server_of_ours
from bot.interactions.request import Request
from bot.interactions.router import Routes
from engine.armournaut.skills import SKILL_WORDS, Skill
from engine.kinds import GAMES
from engine.refusal import Refusal
from engine.service import characters
from engine.service.characters import Among
from engine.text import completions, listed

P = ParamSpec("P")
C = TypeVar("C", bound=commands.Cog)
Number = app_commands.Range[int, 1, 2**31 - 1]  # of a scene or a campaign
Choices = list[app_commands.Choice[str]]

in_servers = app_commands.allowed_contexts(guilds=True)
in_servers_and_dms = app_commands.allowed_contexts(guilds=True, dms=True)
AUTOPILOT_OPTION = "A solo practice game against the autopilot. With a player named, it plays your NPCs"
PARTY_OPTION = "Begin at once with every player who has a character"
GAME_CHOICES = [app_commands.Choice(name=game.title, value=key) for key, game in GAMES.items()]


class Routed:
    """A cog whose cards have controls of their own."""

    def routes(self) -> Routes:
        raise NotImplementedError


def command(
    handler: Callable[Concatenate[C, Request, P], Awaitable[None]],
) -> Callable[Concatenate[C, discord.Interaction[Any], P], Coroutine[Any, Any, None]]:
    """Let a slash command take a Request, and raise Refusals."""

    @functools.wraps(handler)
    async def callback(cog: C, interaction: discord.Interaction[Any], /, *args: P.args, **kwargs: P.kwargs) -> None:
        await Request(interaction).handle(lambda request: handler(cog, request, *args, **kwargs))

    return callback


def require_permissions(request: Request, kind: str) -> None:
    """Refuse to start a scene in a channel where the bot could never move its board."""
    have = request.interaction.app_permissions
    in_thread = request.caller.channel_id != request.caller.home_id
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


async def finish_deleting(request: Request, done: str) -> None:
    """See a deletion through that has been recorded, and say how it stands."""
    later = "⏳ The deletion has begun, but the database is busy. The bot will finish it by itself."
    await request.update(card(done if await request.interaction.client.upkeep.finish_deletions() else later))


def suggest(typed: str, names: Iterable[str]) -> Choices:
    return [app_commands.Choice(name=name, value=name) for name in completions(typed, names, MENU_LIMIT)]


def suggest_next(typed: str, names: Iterable[str]) -> Choices:
    """Complete the last item of a list with commas."""
    before, comma, last = typed.rpartition(",")
    return _continuing(before + comma, completions(last, names, MENU_LIMIT))


async def skill_names(_: discord.Interaction[Any], typed: str) -> Choices:
    return suggest(typed, SKILL_WORDS if typed else Skill)


def character_names(among: Among) -> Callable[[discord.Interaction[Any], str], Coroutine[Any, Any, Choices]]:
    async def autocomplete(interaction: discord.Interaction[Any], typed: str) -> Choices:
        if not await in_a_server_of_ours(interaction):
            return []
        # NPCs are typed as a list, whose last item is the one to complete.
        before, comma, last = typed.rpartition(",") if among is Among.NPCS else ("", "", typed)
        return _continuing(
            before + comma, await Request(interaction).run(characters.completions, among, last, MENU_LIMIT)
        )

    return autocomplete


def _continuing(start: str, names: Iterable[str]) -> Choices:
    texts = (f"{start} {name}".strip() for name in names)
    return [app_commands.Choice(name=text, value=text) for text in texts if len(text) <= 100]


npc_names = character_names(Among.NPCS)
editable_names = character_names(Among.EDITABLE)

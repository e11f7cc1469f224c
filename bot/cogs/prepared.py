"""/prepared"""

from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.card import card
from bot.cards.scene.prepared import list_card
from bot.cards.text import bold
from bot.cogs.common import PARTY_OPTION, Choices, command, in_servers, require_permissions, suggest
from bot.cogs.scene_controls import show_draft, show_screen
from bot.interactions.presence import in_a_server_of_ours
from bot.interactions.request import Request, maybe_person
from engine.service import prepared
from engine.service.starting import Starter

PREPARE_OPTION = "Don't start it: keep it privately under this name, for /prepared start (GM)"


async def start_or_prepare(request: Request, starter: Starter[Any], options: Any, name: str | None) -> None:
    if name is not None:
        await show_draft(request, await request.run(prepared.create, starter, options, name))
        return
    require_permissions(request, starter.rules.kind)
    scene = await request.run(starter, options, request.rng)
    # Anyone can read a command's options by clicking its name above a public answer, and NPCs can hold secrets.
    if options.npcs and not scene.table.practice and await show_screen(request, scene):
        request.scene_id = scene.id
    else:
        request.show_board(scene)


async def _names(interaction: discord.Interaction[Any], typed: str) -> Choices:
    ours = await in_a_server_of_ours(interaction)
    return suggest(typed, await Request(interaction).run(prepared.names) if ours else ())


@in_servers
class PreparedCog(commands.GroupCog, group_name="prepared", group_description="Scenes that a GM has set up ahead"):
    @app_commands.command(description="Start a prepared scene in this channel (GM)")
    @app_commands.describe(
        name="The prepared scene",
        player="Begin at once with this player. Leave it out for a set-up card that people can join",
        party=PARTY_OPTION,
        autopilot="Have the autopilot play its NPCs",
    )
    @app_commands.autocomplete(name=_names)
    @command
    async def start(
        self,
        request: Request,
        name: str,
        player: discord.User | None = None,
        party: bool | None = None,
        autopilot: bool | None = None,
    ) -> None:
        require_permissions(request, await request.run(prepared.kind_of, name))
        await request.run(prepared.start, name, maybe_person(player), party, autopilot, request.rng)
        # Anyone can read a command's options above its public answer, and the name may give something away.
        await request.conclude(card("✅ Started. Its board is in the channel."))

    @app_commands.command(description="List the prepared scenes, or open one privately to change it (GM)")
    @app_commands.describe(name="The one to open. Leave it out for the list")
    @app_commands.autocomplete(name=_names)
    @command
    async def show(self, request: Request, name: str | None = None) -> None:
        if name is None:
            await request.private(list_card(await request.run(prepared.available)))
        else:
            await show_draft(request, await request.run(prepared.show, name))

    @app_commands.command(description="Keep the set-up of this channel's latest scene, less its players (GM)")
    @app_commands.describe(name="The name to keep it under")
    @command
    async def save(self, request: Request, name: str) -> None:
        await show_draft(request, await request.run(prepared.save_scene, name))

    @app_commands.command(description="Delete a prepared scene (GM). It shows you what would go first")
    @app_commands.describe(name="The prepared scene")
    @app_commands.autocomplete(name=_names)
    @command
    async def delete(self, request: Request, name: str) -> None:
        deleted = await request.run(prepared.delete, name)
        await request.conclude(card(f"🗑️ {bold(deleted.name)} is deleted."))

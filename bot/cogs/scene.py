"""/scene"""

import asyncio
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.campaign.settings import scene_reminder_card
from bot.cards.scene.log import log_card
from bot.cards.scene.seating import whom_to_skip
from bot.cogs import scene_controls
from bot.cogs.common import Number, Routed, command, in_servers_and_dms
from bot.cogs.scene_controls import preview_undo, waits_card
from bot.delivery.views import cards_of, view_of
from bot.interactions.request import Request, maybe_person, person
from bot.interactions.router import Routes
from engine.campaign.house_rules import MAX_REMINDER_HOURS
from engine.scene.moves import End, Leave, SetAutopilot
from engine.service import absence, history, moves, pauses, reminders, scenes


async def _paused(interaction: discord.Interaction[Any], _: str) -> list[app_commands.Choice[int]]:
    paused = await Request(interaction).run(pauses.paused_here) if interaction.guild_id else {}
    return [app_commands.Choice(name=f"{kind.capitalize()} {number}", value=number) for number, kind in paused.items()]


@in_servers_and_dms
class SceneCog(Routed, commands.GroupCog, group_name="scene", group_description="The scene in this channel"):
    @app_commands.command(
        description="Bring the board to the bottom of the channel. In a DM, list the scenes waiting for you"
    )
    @command
    async def show(self, request: Request) -> None:
        if request.caller.guild_id is not None:
            request.show_board(await request.run(scenes.here))
        else:
            await request.private(waits_card(await request.run(absence.waiting_for)))

    @app_commands.command(description="Finish the scene now (GM). A battle goes to the side with a majority")
    @command
    async def end(self, request: Request) -> None:
        request.show_board(await request.run(moves.play_here, End(), request.rng))

    @app_commands.command(description="Give up your seat in the scene")
    @command
    async def leave(self, request: Request) -> None:
        request.show_board(await request.run(moves.play_here, Leave(), request.rng))

    @app_commands.command(description="Hand your seat, or a GM's NPCs, to the autopilot, or take them back")
    @app_commands.describe(enabled="False takes them back (default: True)")
    @command
    async def autopilot(self, request: Request, enabled: bool = True) -> None:
        request.show_board(await request.run(moves.play_here, SetAutopilot(enabled), request.rng))

    @app_commands.command(description="Go on without a player whom the scene is waiting for (GM)")
    @app_commands.describe(player="Whom to skip. Needed only if several are awaited")
    @command
    async def skip(self, request: Request, player: discord.User | None = None) -> None:
        scene, undecided = await request.run(absence.skip, maybe_person(player), request.rng)
        if undecided:
            await request.private(whom_to_skip(view_of(scene), undecided))
        else:
            request.show_board(scene)

    @app_commands.command(name="give-seat", description="Have someone else play an absent player's character (GM)")
    @app_commands.describe(player="Who has the seat now", to="Who takes it. It can't be an opponent")
    @command
    async def give_seat(self, request: Request, player: discord.User, to: discord.User) -> None:
        request.show_board(await request.run(absence.give_seat, person(player), person(to), request.rng))

    @app_commands.command(description="Choose how long this scene waits before it reminds anyone (GM)")
    @app_commands.describe(hours="Hours without a move; 0 for never. Leave it out to follow the campaign's setting")
    @command
    async def remind(
        self, request: Request, hours: app_commands.Range[int, 0, MAX_REMINDER_HOURS] | None = None
    ) -> None:
        await request.public(
            scene_reminder_card(await request.run(reminders.set_for_scene, hours), own=hours is not None)
        )

    @app_commands.command(description="Take back the last step (GM). It shows you what that is first")
    @command
    async def undo(self, request: Request) -> None:
        await preview_undo(request, None)

    @app_commands.command(description="Get the record of a scene, as a Markdown file")
    @app_commands.describe(number="Which scene, from /campaign history (default: the latest one here)")
    @command
    async def log(self, request: Request, number: Number | None = None) -> None:
        found = await request.run(history.log, number)
        await request.private(
            await asyncio.to_thread(log_card, cards_of(found.scene), view_of(found.scene), found.entries())
        )

    @app_commands.command(description="Set the scene aside, secrets and all, so that another can run here (GM)")
    @command
    async def pause(self, request: Request) -> None:
        request.show_board(await request.run(pauses.pause))

    @app_commands.command(description="Bring back a scene that was paused here (GM)")
    @app_commands.describe(number="Which scene (default: the one that was paused last)")
    @app_commands.autocomplete(number=_paused)
    @command
    async def resume(self, request: Request, number: Number | None = None) -> None:
        request.show_board(await request.run(pauses.resume, number))

    def routes(self) -> Routes:
        return scene_controls.ROUTES

"""/scene"""

import discord
from discord import app_commands

from bot.cards.campaign.history import inbox_card, waiting_scene
from bot.cogs.common import IN_SERVERS_AND_DMS, Context, command
from bot.delivery.posted import board_url
from bot.interactions.request import person
from engine.scene.moves import End, Leave, SetAutopilot, Skip
from engine.service import absence, moves, scenes

group = app_commands.Group(name="scene", description="The scene in this channel", allowed_contexts=IN_SERVERS_AND_DMS)


@group.command(description="Bring the board to the bottom of the channel. In a DM, list the scenes waiting for you")
@command
async def show(context: Context) -> None:
    if context.caller.guild_id is not None:
        return await context.show_board(await context.run(scenes.here))
    waits = await context.run(absence.waiting_for)
    listed = [waiting_scene(each.scene.rules.kind, board_url(each.scene), each.tasks) for each in waits]
    return await context.private(inbox_card(listed))


@group.command(description="Finish the scene now (GM). A battle goes to the side with a majority")
@command
async def end(context: Context) -> None:
    await context.show_board(await context.run(moves.play_here, End(), context.rng))


@group.command(description="Give up your seat in the scene")
@command
async def leave(context: Context) -> None:
    await context.show_board(await context.run(moves.play_here, Leave(), context.rng))


@group.command(description="Hand your seat, or a GM's NPCs, to the autopilot, or take them back")
@app_commands.describe(enabled="False takes them back (default: True)")
@command
async def autopilot(context: Context, enabled: bool = True) -> None:
    await context.show_board(await context.run(moves.play_here, SetAutopilot(enabled), context.rng))


@group.command(description="Go on without whoever the scene is waiting for (GM)")
@command
async def skip(context: Context) -> None:
    await context.show_board(await context.run(moves.play_here, Skip(), context.rng))


@group.command(name="give-seat", description="Have someone else play an absent player's character (GM)")
@app_commands.describe(player="Who has the seat now", to="Who takes it. It can't be an opponent")
@command
async def give_seat(context: Context, player: discord.User, to: discord.User) -> None:
    await context.show_board(await context.run(absence.give_seat, person(player), person(to), context.rng))

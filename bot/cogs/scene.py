"""/scene"""

from discord import app_commands

from bot.cogs.common import IN_SERVERS, Context, command
from engine.scene.moves import End, Leave, SetAutopilot
from engine.service import moves, scenes

group = app_commands.Group(name="scene", description="The scene in this channel", allowed_contexts=IN_SERVERS)


@group.command(description="Bring the board to the bottom of the channel")
@command
async def show(context: Context) -> None:
    await context.show_board(await context.run(scenes.here))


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

"""/chase"""

from typing import Any, Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.common import AUTOPILOT_OPTION, PARTY_OPTION, command, in_servers, npc_names, require_permissions, suggest
from bot.interactions.request import Request, maybe_person
from engine.cofd.chase.rules import CHASE
from engine.cofd.chase.state import MAX_DANGER, Role
from engine.cofd.traits import Skill
from engine.service.chases import ChaseOptions, start_chase


async def _skill_names(_: discord.Interaction[Any], typed: str) -> list[app_commands.Choice[str]]:
    return suggest(typed, sorted(Skill))


@in_servers
class ChaseCog(commands.GroupCog, group_name="chase", group_description="A Chronicles of Darkness chase"):
    @app_commands.command(description="Start a chase in this channel")
    @app_commands.describe(
        player="Begin at once with this player. Without one, a set-up card lets people join",
        role="The player's role (default: quarry)",
        opponent="A player to take the other role",
        npcs="NPCs to take the other role, with a flat pool and a Speed if you like: Guard x2, Hound (6, Speed 14)",
        skill="The Skill that is rolled for the Edge (default: Athletics)",
        danger="A dangerous environment adds this to every target, and costs every check as many dice",
        party=PARTY_OPTION,
        autopilot=AUTOPILOT_OPTION,
    )
    @app_commands.autocomplete(npcs=npc_names, skill=_skill_names)
    @command
    async def start(
        self,
        request: Request,
        player: discord.User | None = None,
        role: Literal["quarry", "pursuer"] = "quarry",
        opponent: discord.User | None = None,
        npcs: str = "",
        skill: str | None = None,
        danger: app_commands.Range[int, 0, MAX_DANGER] = 0,
        party: bool = False,
        autopilot: bool = False,
    ) -> None:
        require_permissions(request, CHASE.kind)
        options = ChaseOptions(
            maybe_person(player), Role[role.upper()], maybe_person(opponent), npcs, skill, danger, party, autopilot
        )
        request.show_board(await request.run(start_chase, options, request.rng))

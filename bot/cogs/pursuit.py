"""/pursuit"""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.common import (
    AUTOPILOT_OPTION,
    PARTY_OPTION,
    command,
    in_servers,
    npc_names,
    skill_names,
)
from bot.cogs.prepared import PREPARE_OPTION, start_or_prepare
from bot.interactions.request import Request, maybe_person
from engine.armournaut.pursuit.state import PURSUED, PURSUER
from engine.campaign.house_rules import MAX_TIER
from engine.service.contests import PursuitOptions, start_pursuit


@in_servers
class PursuitCog(commands.GroupCog, group_name="pursuit", group_description="A race of bluffs, first to three"):
    @app_commands.command(description="Start a pursuit in this channel")
    @app_commands.describe(
        player="Begin at once with this player. Leave it out for a set-up card that people can join",
        role="The player's side (default: pursued)",
        opponent="Another player for the other side, instead of your NPCs",
        npcs="Your NPCs for the other side, like: Captain Vex, Guard x2, Ace: 8",
        tier="The threat level (default: the campaign's)",
        skill="What the pursued rolls unless they pick another (default: Piloting)",
        against="What the pursuer rolls against it (default: the skill that opposes it)",
        party=PARTY_OPTION,
        autopilot=AUTOPILOT_OPTION,
        prepare=PREPARE_OPTION,
    )
    @app_commands.autocomplete(npcs=npc_names, skill=skill_names, against=skill_names)
    @command
    async def start(
        self,
        request: Request,
        player: discord.User | None = None,
        role: Literal["pursued", "pursuer"] = "pursued",
        opponent: discord.User | None = None,
        npcs: str = "",
        tier: app_commands.Range[int, 1, MAX_TIER] | None = None,
        skill: str | None = None,
        against: str | None = None,
        party: bool = False,
        autopilot: bool = False,
        prepare: str | None = None,
    ) -> None:
        side = PURSUED if role == "pursued" else PURSUER
        options = PursuitOptions(
            maybe_person(player), side, maybe_person(opponent), npcs, tier, skill, against, autopilot, party
        )
        await start_or_prepare(request, start_pursuit, options, prepare)

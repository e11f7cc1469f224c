"""/chronicle"""

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.campaign.points import change_card, statement_card
from bot.cogs.common import command, in_servers
from bot.interactions.request import Request, maybe_person
from engine.campaign.points import MAX_POINTS, STARTING_POINTS, Statement
from engine.service import points

_WHOSE = "Whose points. Leave it out, or name a GM, for the GMs' pool"


async def _announce(request: Request, statement: Statement, heading: str) -> None:
    await request.public(change_card(statement, heading))


@in_servers
class ChronicleCog(commands.GroupCog, group_name="chronicle", group_description="Chronicle Points"):
    @app_commands.command(description="Show everyone's points and the latest changes")
    @command
    async def show(self, request: Request) -> None:
        await request.private(statement_card(await request.run(points.statement)))

    @app_commands.command(description="Spend your points outside a scene. A GM spends from the GMs' pool")
    @app_commands.describe(reason="What you spend them on", amount="How many (default: 1)")
    @command
    async def spend(self, request: Request, reason: str, amount: app_commands.Range[int, 1, MAX_POINTS] = 1) -> None:
        await _announce(request, await request.run(points.spend, amount, reason), "Chronicle Points spent")

    @app_commands.command(description="Give points (GM)")
    @app_commands.describe(player=_WHOSE, amount="How many (default: 1)", reason="What they are for")
    @command
    async def award(
        self,
        request: Request,
        player: discord.User | None = None,
        amount: app_commands.Range[int, 1, MAX_POINTS] = 1,
        reason: str = "Awarded by a GM",
    ) -> None:
        statement = await request.run(points.award, maybe_person(player), amount, reason)
        await _announce(request, statement, "Chronicle Points awarded")

    @app_commands.command(name="set", description="Set a balance (GM)")
    @app_commands.describe(amount="The new balance", player=_WHOSE)
    @command
    async def set_balance(
        self, request: Request, amount: app_commands.Range[int, 0, MAX_POINTS], player: discord.User | None = None
    ) -> None:
        statement = await request.run(points.set_balance, maybe_person(player), amount)
        await _announce(request, statement, "Chronicle Points set")

    @app_commands.command(description=f"Set every player back to {STARTING_POINTS} points for a new evening (GM)")
    @command
    async def refresh(self, request: Request) -> None:
        await _announce(
            request, await request.run(points.refresh), f"Every player has {STARTING_POINTS} Chronicle Points"
        )

"""/chronicle"""

import discord
from discord import app_commands

from bot.cards.campaign.points import change_card, statement_card
from bot.cogs.common import IN_SERVERS, Context, command
from bot.interactions.request import maybe_person
from engine.campaign.points import MAX_POINTS, STARTING_POINTS, Statement
from engine.service import points

group = app_commands.Group(name="chronicle", description="Chronicle Points", allowed_contexts=IN_SERVERS)

_WHOSE = "Whose points. Leave it out for the GMs' pool"


@group.command(description="Show everyone's points and the latest changes")
@command
async def show(context: Context) -> None:
    await context.private(statement_card(await context.run(points.statement)))


@group.command(description="Spend your points outside a scene. A GM spends from the GMs' pool")
@app_commands.describe(reason="What you spend them on", amount="How many (default: 1)")
@command
async def spend(context: Context, reason: str, amount: app_commands.Range[int, 1, MAX_POINTS] = 1) -> None:
    await _announce(context, await context.run(points.spend, amount, reason), "Chronicle Points spent")


@group.command(description="Give points (GM)")
@app_commands.describe(player=_WHOSE, amount="How many (default: 1)", reason="What they are for")
@command
async def award(
    context: Context,
    player: discord.User | None = None,
    amount: app_commands.Range[int, 1, MAX_POINTS] = 1,
    reason: str = "Awarded by a GM",
) -> None:
    statement = await context.run(points.award, maybe_person(player), amount, reason)
    await _announce(context, statement, "Chronicle Points awarded")


@group.command(name="set", description="Set a balance (GM)")
@app_commands.describe(amount="The new balance", player=_WHOSE)
@command
async def set_balance(
    context: Context, amount: app_commands.Range[int, 0, MAX_POINTS], player: discord.User | None = None
) -> None:
    statement = await context.run(points.set_balance, maybe_person(player), amount)
    await _announce(context, statement, "Chronicle Points set")


@group.command(description=f"Set every player back to {STARTING_POINTS} points for a new evening (GM)")
@command
async def refresh(context: Context) -> None:
    await _announce(context, await context.run(points.refresh), f"Every player has {STARTING_POINTS} Chronicle Points")


async def _announce(context: Context, statement: Statement, heading: str) -> None:
    await context.public(change_card(statement, heading))
    await context.courier.catch_up(statement.campaign_id)

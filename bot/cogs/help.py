"""/help"""

from typing import Any

import discord
from discord import app_commands

from bot.cards.controls import Route
from bot.cards.help.pages import FIRST_PAGE, help_card, topic_card, topic_choices
from bot.cogs.common import Context, Routes, command


async def _topics(_: discord.Interaction[Any], typed: str) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=label, value=word) for word, label in topic_choices(typed).items()]


@app_commands.command(name="help", description="How to play, in one screen, or any one rule")
@app_commands.describe(topic="A tactic, a type of segment, a scale or a rule")
@app_commands.autocomplete(topic=_topics)
@app_commands.allowed_contexts(guilds=True, dms=True)
@command
async def show(context: Context, topic: app_commands.Range[str, 1, 100] = FIRST_PAGE) -> None:
    await context.private(topic_card(topic))


async def _turn_page(context: Context, page: str) -> None:
    await context.update(help_card(page))


ROUTES: Routes = {Route.HELP: _turn_page}

"""/help"""

from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.controls import Route
from bot.cards.help.pages import FIRST_PAGE, help_card, topic_card, topic_choices
from bot.cogs.common import Routed, command
from bot.interactions.request import Request
from bot.interactions.router import Routes


async def _topics(_: discord.Interaction[Any], typed: str) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=label, value=word) for word, label in topic_choices(typed).items()]


async def _turn_page(request: Request, page: str) -> None:
    await request.update(help_card(page))


class HelpCog(Routed, commands.Cog):
    @app_commands.command(name="help", description="How to play, in one screen, or any one rule")
    @app_commands.describe(topic="A tactic, a type of segment, a scale or a rule")
    @app_commands.autocomplete(topic=_topics)
    @app_commands.allowed_contexts(guilds=True, dms=True)
    @command
    async def show(self, request: Request, topic: app_commands.Range[str, 1, 100] = FIRST_PAGE) -> None:
        await request.private(topic_card(topic))

    def routes(self) -> Routes:
        return {Route.HELP: _turn_page}

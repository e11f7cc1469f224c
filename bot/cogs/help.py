"""/help"""

from discord import app_commands

from bot.cards.controls import Route
from bot.cards.help import FIRST_PAGE, help_card
from bot.cogs.common import Context, Routes, command


@app_commands.command(name="help", description="How to play, in one screen")
@app_commands.allowed_contexts(guilds=True, dms=True)
@command
async def show(context: Context) -> None:
    await context.private(help_card(FIRST_PAGE))


async def _turn_page(context: Context, page: str) -> None:
    await context.update(help_card(page))


ROUTES: Routes = {Route.HELP: _turn_page}

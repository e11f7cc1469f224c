"""/character import and /character export. Files are read and written on threads of their own."""

import asyncio

import discord
from discord import app_commands

from bot.cards.campaign.rosters import CANCEL, cancelled_card, export_card, imported_card, preview_card
from bot.cards.controls import Route
from bot.cogs.character import GAME_CHOICES, group
from bot.cogs.common import Context, Routes, command
from bot.failures import DISCORD_FAILURES
from engine.campaign.roster.characters import write_roster
from engine.campaign.roster.headings import read_roster
from engine.campaign.roster.plan import RosterChanges, plan_import
from engine.campaign.roster.spreadsheet import require_size
from engine.kinds import GAMES
from engine.records import record
from engine.refusal import Refusal
from engine.service import rosters


@record
class _Shown:
    data: bytes
    plan: RosterChanges


@group.command(name="import", description="Add or change characters from a spreadsheet. It shows the changes first")
@app_commands.describe(
    file="A CSV file with a Name column and a column for each trait. /character export gives one",
    game="Which game's sheets (default: the one that the headings are from)",
)
@app_commands.choices(game=GAME_CHOICES)
@command
async def import_roster(context: Context, file: discord.Attachment, game: str | None = None) -> None:
    require_size(file.size)
    try:
        data = await file.read()
    except DISCORD_FAILURES:
        raise Refusal("Discord wouldn't hand over that file. Please try again.") from None
    await _preview(context, data, game)


@group.command(name="export", description="Get characters as a CSV file, to edit in a spreadsheet")
@app_commands.describe(game="Which game's sheets (default: a file for each game in use)")
@app_commands.choices(game=GAME_CHOICES)
@command
async def export_roster(context: Context, game: str | None = None) -> None:
    files = {}
    for key in [game] if game else GAMES:
        cast = await context.run(rosters.cast, key)
        files[key] = await asyncio.to_thread(write_roster, cast, key)
    await context.private(export_card(files, is_gm=cast.is_gm))


async def _preview(context: Context, data: bytes, game: str | None, *, again: bool = False) -> None:
    roster = await asyncio.to_thread(read_roster, data, game)
    cast = await context.run(rosters.cast, roster.game)
    plan = await asyncio.to_thread(plan_import, roster, cast)
    key = context.previews.keep(cast.user_id, _Shown(data, plan))
    await context.conclude(await asyncio.to_thread(preview_card, roster, plan, cast, key, again=again))


async def _answer(context: Context, control: str) -> None:
    answer, key = control.split(":")
    shown = context.previews.take(context.caller.person.id, key, _Shown)
    if answer == CANCEL:
        await context.conclude(cancelled_card())
    elif await context.run(rosters.carry_out, shown.plan):
        await context.conclude(imported_card(shown.plan))
        await context.courier.catch_up(shown.plan.campaign_id)
    else:
        await _preview(context, shown.data, shown.plan.game, again=True)


ROUTES: Routes = {Route.ROSTER: _answer}

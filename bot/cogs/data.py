"""/campaign export, import and delete, and /character forget-me"""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import discord
from discord import app_commands

from bot.cards.campaign.data import Action, delete_card, export_card, forget_card, preview_card
from bot.cards.card import card
from bot.cards.controls import Route
from bot.cards.remedies import explained
from bot.cogs import campaign, character
from bot.cogs.common import Context, Routes, command
from bot.failures import DISCORD_FAILURES
from engine.campaign.file import reading, writing
from engine.campaign.file.contents import Contents, ImportPreview
from engine.records import record
from engine.refusal import Refusal
from engine.service import exports, forgetting, imports, removal
from engine.store.database import Database
from engine.store.scrub import scrub

# One file at a time, since a large one takes seconds and much memory.
_FILES = ThreadPoolExecutor(1, "campaign-files")


@record
class _Preview:
    contents: Contents
    plan: ImportPreview


@campaign.group.command(description="Get this campaign's characters, maps, points and settings as a file (GM)")
@command
async def export(context: Context) -> None:
    contents = await context.run(exports.gather)
    data, fault = await asyncio.get_running_loop().run_in_executor(_FILES, _written, contents)
    if len(data) > (most := context.interaction.filesize_limit):
        raise Refusal(f"The file would be over the {most // 2**20} MB that Discord allows here. Ask the bot's host.")
    await context.private(export_card(contents, data, fault))


def _written(contents: Contents) -> tuple[bytes, str | None]:
    """It is read back, so that nobody deletes a campaign on the strength of a file that won't open."""
    data = writing.write(contents)
    try:
        reading.read(data)
    except Refusal as refusal:
        return data, explained(refusal)
    return data, None


@campaign.group.command(name="import", description="Bring in an exported campaign (GM). It shows you the changes first")
@app_commands.describe(file="A file from /campaign export")
@command
async def import_file(context: Context, file: discord.Attachment) -> None:
    reading.require_size(file.size)
    await context.run(imports.permit)
    try:
        data = await file.read()
    except DISCORD_FAILURES:
        raise Refusal("Discord wouldn't hand over that file, so nothing changed. Attach it again.") from None
    contents = await asyncio.get_running_loop().run_in_executor(_FILES, reading.read, data)
    plan = await context.run(imports.preview, contents)
    key = context.previews.keep(context.caller.person.id, _Preview(contents, plan), len(data))
    await context.private(preview_card(plan, key))


@campaign.group.command(description="Delete this campaign and all that it holds (GM or Manage Server). It asks first")
@command
async def delete(context: Context) -> None:
    held = await context.run(removal.holdings)
    await context.private(delete_card(held.campaign_id, held.channel_ids, held.characters, held.maps, held.scenes))


@character.group.command(
    name="forget-me", description="Delete what the bot knows of you, in every server. It asks first"
)
@command
async def forget_me(context: Context) -> None:
    await context.private(forget_card())


async def _confirmed(context: Context, control: str) -> None:
    action, _, detail = control.partition(":")
    user_id = context.caller.person.id
    database: Database = context.interaction.client.database
    match action:
        case Action.IMPORT:
            preview = context.previews.take(user_id, detail, _Preview)
            await context.run(imports.apply, preview.contents, preview.plan)
            await context.update(card("✅ Imported. `/character list` and `/chronicle show` have the result."))
            await context.courier.catch_up(preview.plan.campaign_id)
        case Action.DELETE:
            while not await context.run(removal.delete, int(detail)):
                pass
            await scrub(database)
            await context.update(card("🗑️ The campaign is deleted."))
            await context.public(card(f"🗑️ <@{user_id}> deleted this campaign. Its boards no longer work."))
        case Action.FORGET:
            campaign_ids = await forgetting.forget(database, user_id, context.rng)
            await context.update(card("🗑️ The bot has forgotten you. If you use it again, you start afresh."))
            for campaign_id in campaign_ids:
                await context.courier.catch_up(campaign_id)
            await context.pilot.resume()  # their leaving can make it the autopilot's turn
        case _:
            await context.update(card("Cancelled. Nothing changed."))


ROUTES: Routes = {Route.DATA: _confirmed}

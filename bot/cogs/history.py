"""/scene log, /campaign history and /campaign dice"""

import asyncio

from discord import app_commands

from bot.cards.campaign.history import history_card, luck_card, past_scene
from bot.cards.controls import Route, SceneView
from bot.cards.kinds import CARDS
from bot.cards.scene.log import log_card
from bot.cogs import campaign, scene
from bot.cogs.common import Context, Routes, command
from engine.service import history

_LAST_ID = 2**31 - 1


@scene.group.command(description="Get the record of a scene, as a Markdown file")
@app_commands.describe(number="Which scene, from /campaign history (default: the latest one here)")
@command
async def log(context: Context, number: app_commands.Range[int, 1, _LAST_ID] | None = None) -> None:
    found = await context.run(history.log, number)
    stage, cards = SceneView(found.scene.id, found.scene.view()), CARDS[found.scene.rules.kind]
    await context.private(await asyncio.to_thread(log_card, cards, stage, found.entries()))


@campaign.group.command(name="history", description="List this campaign's past scenes and their results")
@command
async def past(context: Context) -> None:
    await _page(context, "")


@campaign.group.command(description="See how your own dice have fallen, against fair ones")
@command
async def dice(context: Context) -> None:
    await context.private(luck_card(await context.run(history.luck)))


async def _page(context: Context, before: str) -> None:
    found = await context.run(history.past, int(before) if before else None)
    listed = [
        past_scene(CARDS[each.rules.kind], SceneView(each.id, each.view()), began, each.channel_id)
        for began, each in found.scenes
    ]
    await context.conclude(history_card(listed, found.scenes[-1][1].id if found.more else None))


ROUTES: Routes = {Route.HISTORY: _page}

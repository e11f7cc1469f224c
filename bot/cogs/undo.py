"""/scene undo, and its buttons."""

from bot.cards.controls import Route, SceneView
from bot.cards.kinds import CARDS
from bot.cards.scene.undo import preview_card, undone_card
from bot.cogs import scene
from bot.cogs.common import Context, Routes, command
from engine.service import undo


@scene.group.command(name="undo", description="Take back the last step (GM). It shows you what that is first")
@command
async def ask(context: Context) -> None:
    await _preview(context, None)


async def _preview(context: Context, scene_id: int | None, note: str | None = None) -> None:
    plan = await context.run(undo.preview, scene_id)
    stage, cards = SceneView(plan.scene.id, plan.scene.view()), CARDS[plan.scene.rules.kind]
    await context.conclude(preview_card(cards, stage, plan.position, plan.undone, plan.events, note))


async def _click(context: Context, control: str) -> None:
    number, _, previewed = control.partition(":")
    scene_id = int(number)
    if not previewed:
        return await _preview(context, scene_id)
    after = await context.run(undo.undo, scene_id, previewed)
    if after is None:
        return await _preview(context, scene_id, "⚠️ The scene has changed since that preview, so nothing was undone.")
    await context.update(undone_card(scene_id))
    await context.show_board(scene_id)
    return await context.courier.catch_up(after.campaign.id)


ROUTES: Routes = {Route.UNDO: _click}

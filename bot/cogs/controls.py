"""Every click and every submitted form, routed by its id."""

from collections.abc import Mapping
from typing import Any

import discord

from bot.cards.controls import Route, SceneView, decision_id, unpack
from bot.cards.kinds import CARDS
from bot.cards.scene import cards as scene_cards
from bot.cogs import battle, character, data, encounter, help, history, rosters, undo
from bot.cogs.common import Context, Routes
from bot.delivery.posted import as_answer, board_url
from engine.refusal import Refusal
from engine.scene.moves import End
from engine.scene.view import DecisionId
from engine.service import moves

_DRAFTS_KEPT = 500
_SCENE_ROUTES = (Route.MOVE, Route.FORM, Route.SECRET, Route.GM_TOOLS)  # each is followed by a scene's id


class Router:
    def __init__(self) -> None:
        # Each user's last refused form. The refusal shows their text too, so a restart loses none of it.
        self._drafts: dict[int, tuple[str, Mapping[str, Any]]] = {}

    async def route(self, interaction: discord.Interaction[Any]) -> None:
        context = Context(interaction)
        user_id, control = context.caller.person.id, context.data["custom_id"]
        if control.startswith(f"{Route.AGAIN}:"):
            control = control.partition(":")[2]
            form_id, answers = self._drafts.get(user_id, (None, None))
            context.draft, context.reopening = answers if form_id == control else None, True
        route, _, rest = control.partition(":")
        await context.handle(lambda: _dispatch(context, route, rest))
        if context.is_form:
            self._drafts.pop(user_id, None)
            if context.refused:
                self._drafts[user_id] = (control, context.answers())
            if len(self._drafts) > _DRAFTS_KEPT:
                del self._drafts[next(iter(self._drafts))]


async def _dispatch(context: Context, route: str, rest: str) -> None:
    """Any click on a scene also sends what it is still owed, which is how a channel that was blocked recovers."""
    if route not in _SCENE_ROUTES:
        return await _ROUTES.get(route, _unknown)(context, rest)
    sender = context.courier.sender(int(rest.partition(":")[0]))
    try:
        await _ROUTES[route](context, rest)
    except Refusal:
        context.refused = True
        if not sender.busy:
            # Before the refusal, since the answer to a click can redraw a board that the bot may not edit.
            await context.courier.deliver(sender, None, context)
        raise
    if (scene := context.visited) and scene.delivery.step < scene.step:
        await context.courier.deliver(sender, scene, None)
    return None


def _read(context: Context, control: str) -> tuple[int, DecisionId, str, dict[str, Any]]:
    scene_id, step, move, packed = control.split(":", 3)
    picked = context.answers() if context.is_form else unpack(",".join(context.data.get("values", ())))
    return int(scene_id), decision_id(step), move, {**unpack(packed), **picked}


async def _move(context: Context, control: str) -> None:
    scene_id, step, move, fields = _read(context, control)
    sender = context.courier.sender(scene_id)
    played = await context.run(moves.play, scene_id, step, move, fields, context.rng)
    scene = await context.pilot.respond(played.scene)
    try:
        if context.on_private_card:
            user_id = context.caller.person.id
            stage = SceneView(scene_id, scene.view(user_id))
            if played.private:
                # If the autopilot has taken play on to the next secret, that one gets a card of its own.
                url, same = board_url(scene), stage.view.secrets == played.scene.view(user_id).secrets
                secret = CARDS[scene.rules.kind].secret(stage, url) if same else None
                await context.update(as_answer(secret or scene_cards.closed_secret(url), scene, context.message_id))
            else:
                await context.update(scene_cards.done(stage, is_gm=played.by_gm))
    finally:
        await context.courier.deliver(sender, scene, context)
        await context.pilot.carry_on(played.scene, scene)
    if played.others_owed:
        await context.acknowledge()
        await context.courier.catch_up(scene.campaign.id)


async def _form(context: Context, control: str) -> None:
    if context.is_form:
        return await _move(context, control)
    scene_id, step, name, fields = _read(context, control)
    scene, member = await context.visit(scene_id)
    move, view = moves.named(scene, name), scene.view(member.user_id)  # only its user sees a form
    view.permit(member.actor, move, None if context.reopening else step)
    return await context.ask(CARDS[scene.rules.kind].forms()[move](SceneView(scene_id, view), member.actor, fields))


async def _secret(context: Context, scene_id: str) -> None:
    scene, member = await context.visit(int(scene_id))
    cards = CARDS[scene.rules.kind]
    shown = cards.secret(SceneView(scene.id, scene.view(member.user_id)), board_url(scene))
    if shown is None:
        raise Refusal(f"You have no secret {cards.secret_noun} right now. Whenever you do, this button shows them.")
    await context.private(shown)


async def _gm_tools(context: Context, scene_id: str) -> None:
    scene, member = await context.visit_to(int(scene_id), End)
    await context.conclude(CARDS[scene.rules.kind].gm_tools(SceneView(scene.id, scene.view()), member.actor))


async def _unknown(_: Context, __: str) -> None:
    raise Refusal("This control is no longer in use. /scene show brings the board back.")


_ROUTES: Routes = {
    Route.MOVE: _move,
    Route.FORM: _form,
    Route.SECRET: _secret,
    Route.GM_TOOLS: _gm_tools,
    **character.ROUTES,
    **battle.ROUTES,
    **encounter.ROUTES,
    **help.ROUTES,
    **rosters.ROUTES,
    **data.ROUTES,
    **undo.ROUTES,
    **history.ROUTES,
}

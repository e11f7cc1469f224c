"""The controls on a scene's own cards."""

from collections.abc import Awaitable, Callable
from typing import Any

from bot.cards.campaign.history import inbox_card, waiting_scene
from bot.cards.card import Card
from bot.cards.controls import Route, decision_id, unpack
from bot.cards.refusal import refusal_card
from bot.cards.scene.cards import done
from bot.cards.scene.prepared import draft_card
from bot.cards.scene.undo import preview_card, undone_card
from bot.delivery.views import board_url, cards_of, next_subject, played_card, secret_card, view_of, with_alert
from bot.interactions.request import Request
from bot.interactions.router import RouteHandler, Routes
from engine.ref import Ref
from engine.refusal import Refusal
from engine.scene.moves import End
from engine.scene.view import DecisionId, SeveralOpen
from engine.service import absence, moves, prepared, scenes, undo
from engine.service.access import Member
from engine.service.consent import ConsentNeeded
from engine.service.moves import Played, UnknownControl
from engine.service.scenes import Scene

_MOST_SECRETS = 3  # cards that one click in a DM brings


def on_scene(handler: Callable[[Request, Ref, str], Awaitable[None]]) -> RouteHandler:
    """Handle a control whose id goes on with a scene."""

    async def route(request: Request, control: str) -> None:
        named, _, rest = control.partition(":")
        try:
            if (which := Ref.parse(named)) is None:
                raise UnknownControl
            request.scene_id = None if prepared.is_draft(which) else which.id
            await handler(request, which, rest)
        except UnknownControl:
            await bring_current_card(request, control)
        except SeveralOpen:
            assert which
            await _secret(request, which, "")
        except ConsentNeeded:
            raise
        except scenes.NoSuchScene:
            request.scene_id = None  # its number may be another scene's by now
            raise
        except Refusal:
            request.catch_up()  # the card that was clicked may be out of date
            raise

    return route


async def bring_current_card(request: Request, _: str) -> None:
    """Answer a control that the bot no longer knows with what has taken its place."""
    request.scene_id, user_id = None, request.caller.person.id
    await request.private(refusal_card(str(UnknownControl())))
    if request.caller.guild_id is not None:
        if scene_id := await request.run(scenes.running_here):
            request.show_board(scene_id)
        return
    waits = await request.run(absence.waiting_for)
    secrets = [shown for each in waits if (shown := secret_card(each.scene, user_id)) and shown.has_controls]
    for shown in secrets[:_MOST_SECRETS] or [waits_card(waits)]:
        await request.private(shown)


def waits_card(waits: list[absence.Wait]) -> Card:
    return inbox_card([waiting_scene(each.scene.rules.kind, board_url(each.scene), each.tasks) for each in waits])


async def visit(request: Request, which: Ref, move: type | None = None) -> tuple[Scene, Member]:
    """Load a scene, for a caller who may make the move in it if one is given."""
    if prepared.is_draft(which):  # which only a GM can open, and in which the move itself will be checked
        return await request.run(prepared.visit, which)
    scene, member = await request.run(scenes.visit, which)
    if scene.delivery.revision < scene.revision:
        request.catch_up()  # this is how a channel that was blocked recovers
    if move:
        scene.view().permit(member.actor, move, None)
    return scene, member


async def show_draft(request: Request, opened: prepared.Opened) -> None:
    draft = opened.draft
    board = cards_of(draft).live_board(view_of(draft, request.caller.person.id, is_gm=True), (), ())
    await request.conclude(draft_card(opened.prepared.name, board, opened.left_out))


async def show_screen(request: Request, scene: Scene) -> bool:
    """Show a GM their screen. False if this kind of scene has none."""
    if shown := cards_of(scene).screen(view_of(scene, request.caller.person.id, is_gm=True)):
        await request.conclude(shown)
    return shown is not None


async def preview_undo(request: Request, which: Ref | None, note: str | None = None) -> None:
    found = await request.run(undo.preview, which)
    scene = found.scene
    await request.conclude(
        preview_card(cards_of(scene), view_of(scene), found.position, found.undone, found.events, note)
    )


def _read(request: Request, control: str) -> tuple[DecisionId, str, dict[str, Any]]:
    asked, move, packed = control.split(":", 2)
    picked = request.answers() if request.is_form else unpack(",".join(request.data.get("values", ())))
    return decision_id(asked), move, {**unpack(packed), **picked}


async def _move(request: Request, which: Ref, control: str) -> None:
    asked, name, fields = _read(request, control)
    if prepared.is_draft(which):
        await show_draft(request, await request.run(prepared.change, which, name, fields))
        return
    played = await request.run(moves.play, which, asked, name, fields, request.rng)
    scene, message, user_id = played.scene, request.interaction.message, request.caller.person.id
    subject = next_subject(scene, user_id, asked.subject)
    on_secret = request.on_private_card and bool(played.private or subject)
    request.secret_subject = subject or 0 if on_secret else None
    # Boards and DMs are on record, and delivery sees to them.
    if played.on_screen:
        await show_screen(request, scene)
    elif message and message.flags.ephemeral and on_secret:
        secret = secret_card(scene, user_id, is_gm=played.by_gm, subject=subject)
        await request.update(secret or played_card(scene, user_id, asked.step))
    elif message and message.flags.ephemeral:
        await request.update(done(view_of(scene), is_gm=played.by_gm))
    elif (
        played.private
        and not (request.on_private_card or scene.news[-1].events)
        and _still_awaited(played, asked, user_id)
    ):
        await _secret(request, which, "")  # since the board shows nothing of it


def _still_awaited(played: Played, asked: DecisionId, user_id: int) -> bool:
    view = played.scene.view()
    return any(each.id == asked and user_id in view.awaited_users(each) for each in view.decisions)


async def _form(request: Request, which: Ref, control: str) -> None:
    if request.is_form:
        return await _move(request, which, control)
    asked, name, fields = _read(request, control)
    scene, member = await visit(request, which)
    move, view = moves.named(scene, name), view_of(scene, member.user_id, is_gm=member.is_gm)  # only its user sees it
    if request.reopening:
        asked = (view.view.decision(move, asked.subject) or view.view.decision_for(member.actor, move, None)).id
    view.view.permit(member.actor, move, asked)
    return await request.ask(cards_of(scene).forms()[move](view.about(asked.subject), member.actor, fields))


async def _secret(request: Request, which: Ref, menu: str) -> None:
    """Show the user's secret card or, from the menu on it, another of its subjects."""
    scene, member = await visit(request, which)
    picked = int(request.data["values"][0]) if menu else None
    if (shown := secret_card(scene, member.user_id, is_gm=member.is_gm, subject=picked)) is None:
        noun = cards_of(scene).secret_noun
        raise Refusal(f"You have no secret {noun} right now. Whenever you do, this button shows them.")
    if picked is None:
        await request.private(shown)
        return
    await request.conclude(with_alert(shown, scene, member.user_id) if request.caller.guild_id is None else shown)
    request.secret_subject = picked  # so that what others do doesn't take the controls back
    request.catch_up()


async def _details(request: Request, which: Ref, _: str) -> None:
    scene, _member = await visit(request, which)
    news = [event for each in scene.news for event in each.events]
    await _show_panel(request, which, cards_of(scene).details(view_of(scene), news))


async def _gm_tools(request: Request, which: Ref, _: str) -> None:
    scene, member = await visit(request, which, End)
    await _show_panel(request, which, cards_of(scene).gm_tools(view_of(scene), member.actor))


async def _show_panel(request: Request, which: Ref, panel: Card) -> None:
    """A prepared scene's card is private too, but it stands for the board, so a panel doesn't take its place."""
    await (request.private if prepared.is_draft(which) else request.conclude)(panel)


async def _undo(request: Request, which: Ref, previewed: str) -> None:
    if prepared.is_draft(which):
        await show_draft(request, await request.run(prepared.undo, which))
    elif not previewed:
        await preview_undo(request, which)
    elif await request.run(undo.undo, which, previewed):
        await request.update(undone_card(which))
        request.show_board(which.id)
    else:
        await preview_undo(request, which, "⚠️ The scene has changed since that preview, so nothing was undone.")


ROUTES: Routes = {
    Route.MOVE: on_scene(_move),
    Route.FORM: on_scene(_form),
    Route.SECRET: on_scene(_secret),
    Route.GM_TOOLS: on_scene(_gm_tools),
    Route.DETAILS: on_scene(_details),
    Route.UNDO: on_scene(_undo),
}

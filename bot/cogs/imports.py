"""The previews of /character import and of a pasted sheet, and their buttons."""

from dataclasses import replace

from bot.cards.campaign.characters import character_card, edited_card
from bot.cards.campaign.rosters import CANCEL, cancelled_card, imported_card, preview_card
from bot.cards.campaign.sheet_import import Step, name_form, sheet_preview_card
from bot.cogs.files import in_background
from bot.interactions.request import Request
from engine.campaign.roster.headings import Roster
from engine.campaign.roster.plan import RosterChanges, plan_import
from engine.campaign.roster.upload import read_upload
from engine.cofd.published.preview import SheetImport, SheetPreview
from engine.records import record
from engine.service import rosters, sheet_imports


@record
class _ShownRoster:
    data: bytes
    plan: RosterChanges


async def preview_file(request: Request, data: bytes, game: str | None, *, again: bool = False) -> None:
    read = await in_background(read_upload, data, game)
    if not isinstance(read, Roster):
        return await preview_sheet(request, SheetImport(read))
    cast = await request.run(rosters.cast, read.game)
    plan = await in_background(plan_import, read, cast)
    key = request.previews.keep(cast.user_id, _ShownRoster(data, plan))
    return await request.conclude(await in_background(preview_card, read, plan, cast, key, again=again))


async def answer_roster(request: Request, control: str) -> None:
    answer, key = control.split(":")
    shown = request.previews.take(request.caller.person.id, key, _ShownRoster)
    if answer == CANCEL:
        await request.conclude(cancelled_card())
    elif await request.run(rosters.carry_out, shown.plan):
        await request.conclude(imported_card(shown.plan))
    else:
        await preview_file(request, shown.data, shown.plan.game, again=True)


async def preview_sheet(request: Request, wanted: SheetImport, *, again: bool = False) -> None:
    shown = await request.run(sheet_imports.preview, wanted)
    key = request.previews.keep(request.caller.person.id, shown)
    await request.conclude(sheet_preview_card(shown, key, again=again))


async def answer_sheet(request: Request, control: str) -> None:
    """The preview is kept until a step has succeeded, so that a refusal loses no answers."""
    (key, step), user_id = control.split(":"), request.caller.person.id
    shown = request.previews.look(user_id, key, SheetPreview)
    if step.isdecimal():
        await preview_sheet(request, replace(shown.wanted, reading=shown.wanted.reading.answered(int(step))))
    elif step == Step.NAME and request.is_form:
        await preview_sheet(request, replace(shown.wanted, name=request.answers().get("name")))
    elif step == Step.NAME:
        await request.ask(name_form(key, shown.name))
    elif step == Step.CANCEL:
        request.previews.drop(user_id)
        await request.conclude(cancelled_card())
    elif edit := await request.run(sheet_imports.carry_out, shown, step == Step.AS_NPC):
        request.previews.drop(user_id)
        await request.conclude(edited_card(edit) if shown.before else character_card(edit.character, "✅ Imported."))
    else:
        await preview_sheet(request, shown.wanted, again=True)

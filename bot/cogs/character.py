"""/character"""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.campaign.characters import (
    NEW,
    NEW_NPC,
    character_card,
    character_form,
    clash_card,
    deleted_card,
    edited_card,
    list_card,
    notes_form,
    which_game_card,
)
from bot.cards.campaign.data import deleted_notice, forget_card
from bot.cards.campaign.rosters import export_card
from bot.cards.card import Card
from bot.cards.controls import Route
from bot.cogs.common import (
    GAME_CHOICES,
    Routed,
    character_names,
    command,
    editable_names,
    finish_deleting,
    in_servers_and_dms,
)
from bot.cogs.files import download, in_background
from bot.cogs.imports import answer_roster, answer_sheet, preview_file, preview_sheet
from bot.interactions.request import Request
from bot.interactions.router import Routes
from engine.campaign.roster.characters import write_roster
from engine.campaign.roster.spreadsheet import require_size
from engine.cofd.game import CHRONICLES
from engine.cofd.published.preview import SheetImport
from engine.cofd.published.reading import Reading
from engine.cofd.published.recognition import may_be_whole, read_pasted
from engine.kinds import GAMES
from engine.records import record
from engine.ref import Ref
from engine.refusal import Refusal
from engine.service import characters, forgetting, notes, rosters
from engine.service.characters import ANY_GAME, Among, TypedSheet, Which
from engine.sheets.which_game import SeveralGames

_POOLS = "Pools (Piloting 8), dots (Dex 3, Drive 2) or cards and skills (Add 7H, Climb +1)"
_GAME = "Which game's sheet (default: the one that fits what you typed. If several do, you are asked)"


@record
class _Unsaved:
    """A typed sheet, and what to do with it."""

    text: str
    save: Callable[[Request, TypedSheet], Awaitable[Card]]
    name: str | None  # as it was typed beside the sheet
    npc: bool = False
    is_edit: bool = False
    which: Which = None


async def _save(request: Request, unsaved: _Unsaved, game: str | None) -> None:
    """Save it and show the result. If it fits several games, ask which, and if it is a whole sheet, show it first."""
    if game in (None, ANY_GAME, CHRONICLES.key) and (reading := await _pasted(unsaved.text)):
        which = (await request.run(characters.editable, unsaved.which)).ref if unsaved.is_edit else None
        return await preview_sheet(request, SheetImport(reading, unsaved.name, which, unsaved.npc))
    try:
        shown = await unsaved.save(request, TypedSheet(unsaved.text, game or None))
    except SeveralGames as several:
        shown = which_game_card(several.games, unsaved.text, request.previews.keep(request.caller.person.id, unsaved))
    return await request.conclude(shown)


async def _pasted(text: str) -> Reading | None:
    return await in_background(read_pasted, text) if may_be_whole(text) else None


async def _choose_game(request: Request, control: str) -> None:
    key, game = control.split(":")
    await _save(request, request.previews.take(request.caller.person.id, key, _Unsaved), game)


async def _create(name: str, npc: bool, request: Request, typed: TypedSheet) -> Card:
    return character_card(await request.run(characters.create, name, typed, npc), "-# Saved.")


async def _edit(which: Which, rename: str | None, request: Request, typed: TypedSheet) -> Card:
    return edited_card(await request.run(characters.edit, which, rename, typed))


async def _edit_by_form(which: Ref, name: str, stamp: str, request: Request, typed: TypedSheet) -> Card:
    edit = await request.run(characters.save_form, which, name, typed, stamp)
    return clash_card(edit, typed.game, typed.text) if edit.clashes and typed.game else edited_card(edit)


async def _form(request: Request, control: str) -> None:
    which, game, stamp = [*control.split(":"), ""][:3]
    new = which in (NEW, NEW_NPC)
    if request.is_form:
        answers = request.answers()
        name = answers.get("name", "")
        save = partial(_create, name, which == NEW_NPC) if new else partial(_edit_by_form, _ref(which), name, stamp)
        unsaved = _Unsaved(answers.get("pools", ""), save, name, which == NEW_NPC)
        await _save(request, unsaved if new else replace(unsaved, is_edit=True, which=_ref(which)), game)
    elif new:
        await request.ask(character_form(which, game))
    elif request.draft:
        # A refused form comes back with its old text, which must still be compared with the sheet as it was then.
        character, _ = await request.run(characters.to_edit, _ref(which), game)
        await request.ask(character_form(which, game, character, stamp))
    else:
        await _ask_to_edit(request, _ref(which), game)


async def _ask_to_edit(request: Request, which: Which, game: str | None) -> None:
    character, stamps = await request.run(characters.to_edit, which, game)
    if len(stamps) > 1:
        return await request.private(character_card(character, "Which sheet do you want to edit?"))
    [(key, stamp)] = stamps.items()
    return await request.ask(character_form(str(character.ref), key, character, stamp))


async def _remove_sheet(request: Request, control: str) -> None:
    which, game = control.split(":")
    character = await request.run(characters.remove_sheet, _ref(which), game)
    await request.conclude(character_card(character, f"🗑️ The sheet for {GAMES[game].title} is removed."))


def _ref(text: str) -> Ref:
    if (ref := Ref.parse(text)) is None:
        raise Refusal("That card is from an older version of the bot. /character show brings a new one.")
    return ref


async def _notes(request: Request, control: str) -> None:
    which, stamp = control.split(":")
    if request.is_form:
        typed = [text for _, text in sorted(request.answers().items())]
        await request.conclude(edited_card(await request.run(notes.save, _ref(which), typed, stamp)))
    else:
        pages, stamp = await request.run(notes.to_edit, _ref(which))
        await request.ask(notes_form(which, [*(request.draft or {}).values()] or pages, stamp))


async def _forget(request: Request, _: str) -> None:
    await request.run(forgetting.begin)
    await finish_deleting(request, "🗑️ The bot has forgotten you. If you use it again, you start afresh.")


@in_servers_and_dms
class CharacterCog(Routed, commands.GroupCog, group_name="character", group_description="Characters and NPCs"):
    @app_commands.command(description="Make a character. With no name, this opens a form")
    @app_commands.describe(
        name="The character's name", pools=_POOLS, npc="Make it an NPC that only GMs see", game=_GAME
    )
    @app_commands.choices(game=GAME_CHOICES)
    @command
    async def create(
        self, request: Request, name: str | None = None, pools: str = "", npc: bool = False, game: str | None = None
    ) -> None:
        if name is None:
            request.draft = {"pools": pools or None}
            await request.ask(character_form(NEW_NPC if npc else NEW, game or ANY_GAME))
        else:
            await _save(request, _Unsaved(pools, partial(_create, name, npc), name, npc), game)

    @app_commands.command(description="Change a character's sheet or name. With neither, this opens a form")
    @app_commands.describe(
        name="Which character (default: yours)", pools=f"{_POOLS}. The rest stays", rename="A new name", game=_GAME
    )
    @app_commands.autocomplete(name=editable_names)
    @app_commands.choices(game=GAME_CHOICES)
    @command
    async def edit(
        self,
        request: Request,
        name: str | None = None,
        pools: str | None = None,
        rename: str | None = None,
        game: str | None = None,
    ) -> None:
        if pools is None and rename is None:
            await _ask_to_edit(request, name, game)
        else:
            unsaved = _Unsaved(pools or "", partial(_edit, name, rename), rename, is_edit=True, which=name)
            await _save(request, unsaved, game if pools else None)

    @app_commands.command(description="Show a character's sheets")
    @app_commands.describe(name="Which character (default: yours)")
    @app_commands.autocomplete(name=character_names(Among.VISIBLE))
    @command
    async def show(self, request: Request, name: str | None = None) -> None:
        await request.private(character_card(await request.run(characters.show, name)))

    @app_commands.command(name="list", description="List this campaign's characters")
    @command
    async def list_all(self, request: Request) -> None:
        await request.private(list_card(await request.run(characters.listing)))

    @app_commands.command(description="Choose which of your characters you join scenes as")
    @app_commands.describe(name="One of your characters")
    @app_commands.autocomplete(name=character_names(Among.OWN))
    @command
    async def use(self, request: Request, name: str) -> None:
        character = await request.run(characters.use, name)
        await request.private(character_card(character, "-# You join scenes as this character."))

    @app_commands.command(description="Delete a character")
    @app_commands.describe(name="Which character")
    @app_commands.autocomplete(name=editable_names)
    @command
    async def delete(self, request: Request, name: str) -> None:
        gone = await request.run(characters.delete, name)
        await request.conclude(deleted_card(gone))
        if gone.owner_id not in (None, request.caller.person.id):
            await request.public(deleted_notice(request.caller.person.id, gone), [gone.owner_id or 0])

    @app_commands.command(
        name="import", description="Bring in characters from a spreadsheet, or a Chronicles sheet. It shows them first"
    )
    @app_commands.describe(
        file="A roster (.xlsx, .ods or CSV), a Chronicles sheet as text or Markdown, or a Foundry VTT actor",
        game="Which game's sheets (default: the one that the headings are from)",
    )
    @app_commands.choices(game=GAME_CHOICES)
    @command
    async def import_file(self, request: Request, file: discord.Attachment, game: str | None = None) -> None:
        require_size(file.size)
        await preview_file(request, await download(file), game)

    @app_commands.command(name="export", description="Get characters as a CSV file, to edit in a spreadsheet")
    @app_commands.describe(game="Which game's sheets (default: a file for each game in use)")
    @app_commands.choices(game=GAME_CHOICES)
    @command
    async def export_roster(self, request: Request, game: str | None = None) -> None:
        files = {}
        for key in [game] if game else GAMES:
            cast = await request.run(rosters.cast, key)
            files[key] = await in_background(write_roster, cast, key)
        await request.private(export_card(files, is_gm=cast.is_gm))

    @app_commands.command(
        name="forget-me", description="Delete what the bot knows of you, in every server. It asks first"
    )
    @command
    async def forget_me(self, request: Request) -> None:
        await request.private(forget_card())

    def routes(self) -> Routes:
        return {
            Route.CHARACTER: _form,
            Route.CHOOSE_GAME: _choose_game,
            Route.REMOVE_SHEET: _remove_sheet,
            Route.ROSTER: answer_roster,
            Route.SHEET: answer_sheet,
            Route.NOTES: _notes,
            Route.FORGET: _forget,
        }

"""/character"""

import asyncio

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
    list_card,
)
from bot.cards.campaign.data import deleted_notice, forget_card
from bot.cards.campaign.rosters import CANCEL, cancelled_card, export_card, imported_card, preview_card
from bot.cards.controls import Route
from bot.cogs.common import (
    GAME_CHOICES,
    Routed,
    character_names,
    command,
    download,
    editable_names,
    finish_deleting,
    in_servers_and_dms,
)
from bot.interactions.request import Request
from bot.interactions.router import Routes
from engine.campaign.characters import Character
from engine.campaign.roster.characters import write_roster
from engine.campaign.roster.headings import read_roster
from engine.campaign.roster.plan import RosterChanges, plan_import
from engine.campaign.roster.spreadsheet import require_size
from engine.kinds import GAMES
from engine.records import record
from engine.ref import Ref
from engine.service import characters, forgetting, rosters
from engine.service.characters import Among, TypedSheet, Which

_POOLS = "Pools (Piloting 8), dots (Dex 3, Drive 2) or cards and skills (Add 7H, Climb +1)"
_GAME = "Which game's sheet (default: the one whose words you typed, or that is being played)"


async def _form(request: Request, control: str) -> None:
    which, game, stamp = [*control.split(":"), ""][:3]
    new, ref = which in (NEW, NEW_NPC), Ref.parse(which) or int(which) if which[0].isdigit() else 0
    if not request.is_form:
        if new:
            return await request.ask(character_form(which, GAMES[game]))
        # A refused form comes back with its old text, which must still be compared with the sheet as it was then.
        return await _ask_to_edit(request, ref, game, stamp if request.draft else None)
    answers = request.answers()
    name, typed = answers.get("name", ""), TypedSheet(answers.get("pools", ""), game)
    if new:
        return await _changed(request, await request.run(characters.create, name, typed, which == NEW_NPC))
    character, clashes = await request.run(characters.save_form, ref, name, typed, stamp)
    if not clashes:
        return await _changed(request, character)
    return await request.conclude(clash_card(character, game, clashes, typed.text))


async def _ask_to_edit(request: Request, which: Which, game: str | None, stamp: str | None = None) -> None:
    character, chosen, fresh = await request.run(characters.to_edit, which, game)
    await request.ask(character_form(str(character.ref), chosen, character, stamp or fresh))


async def _changed(request: Request, character: Character, note: str = "-# Saved.") -> None:
    await request.conclude(character_card(character, note))


@record
class _ShownRoster:
    data: bytes
    plan: RosterChanges


async def _preview_roster(request: Request, data: bytes, game: str | None, *, again: bool = False) -> None:
    roster = await asyncio.to_thread(read_roster, data, game)
    cast = await request.run(rosters.cast, roster.game)
    plan = await asyncio.to_thread(plan_import, roster, cast)
    key = request.previews.keep(cast.user_id, _ShownRoster(data, plan))
    await request.conclude(await asyncio.to_thread(preview_card, roster, plan, cast, key, again=again))


async def _answer_roster(request: Request, control: str) -> None:
    answer, key = control.split(":")
    shown = request.previews.take(request.caller.person.id, key, _ShownRoster)
    if answer == CANCEL:
        await request.conclude(cancelled_card())
    elif await request.run(rosters.carry_out, shown.plan):
        await request.conclude(imported_card(shown.plan))
    else:
        await _preview_roster(request, shown.data, shown.plan.game, again=True)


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
            chosen = await request.run(characters.game_for, TypedSheet(pools, game))
            await request.ask(character_form(NEW_NPC if npc else NEW, chosen))
        else:
            await _changed(request, await request.run(characters.create, name, TypedSheet(pools, game), npc))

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
            typed = None if pools is None else TypedSheet(pools, game)
            await _changed(request, await request.run(characters.edit, name, rename, typed))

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
        await _changed(request, await request.run(characters.use, name), "-# You join scenes as this character.")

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
        name="import", description="Add or change characters from a spreadsheet. It shows the changes first"
    )
    @app_commands.describe(
        file="A CSV file with a Name column and a column for each trait. /character export gives one",
        game="Which game's sheets (default: the one that the headings are from)",
    )
    @app_commands.choices(game=GAME_CHOICES)
    @command
    async def import_roster(self, request: Request, file: discord.Attachment, game: str | None = None) -> None:
        require_size(file.size)
        await _preview_roster(request, await download(file), game)

    @app_commands.command(name="export", description="Get characters as a CSV file, to edit in a spreadsheet")
    @app_commands.describe(game="Which game's sheets (default: a file for each game in use)")
    @app_commands.choices(game=GAME_CHOICES)
    @command
    async def export_roster(self, request: Request, game: str | None = None) -> None:
        files = {}
        for key in [game] if game else GAMES:
            cast = await request.run(rosters.cast, key)
            files[key] = await asyncio.to_thread(write_roster, cast, key)
        await request.private(export_card(files, is_gm=cast.is_gm))

    @app_commands.command(
        name="forget-me", description="Delete what the bot knows of you, in every server. It asks first"
    )
    @command
    async def forget_me(self, request: Request) -> None:
        await request.private(forget_card())

    def routes(self) -> Routes:
        return {Route.CHARACTER: _form, Route.ROSTER: _answer_roster, Route.FORGET: _forget}

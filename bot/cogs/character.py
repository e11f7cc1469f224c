"""/character"""

from collections.abc import Callable, Coroutine
from typing import Any

import discord
from discord import app_commands

from bot.cards.card import card
from bot.cards.characters import NEW, NEW_NPC, character_card, character_form, list_card
from bot.cards.text import bold, code_block
from bot.cogs.common import IN_SERVERS, Context, command, suggest, suggest_next
from engine.character import Character, Listing
from engine.d6.sheet import sheet_text
from engine.service import characters

group = app_commands.Group(name="character", description="Characters and NPCs", allowed_contexts=IN_SERVERS)

_Choices = list[app_commands.Choice[str]]
_POOLS = "Skills and their dice, like: Piloting 8, Stealth 6"


def _names(
    wanted: Callable[[Listing, int], bool], complete: Callable[[str, list[str]], _Choices] = suggest
) -> Callable[[discord.Interaction[Any], str], Coroutine[Any, Any, _Choices]]:
    async def autocomplete(interaction: discord.Interaction[Any], typed: str) -> _Choices:
        listings = await Context(interaction).run(characters.listing)
        return complete(typed, [each.name for each in listings if wanted(each, interaction.user.id)])

    return autocomplete


npc_names = _names(lambda each, _: each.owner_id is None, suggest_next)
_editable_names = _names(lambda each, _: each.editable)


@group.command(description="Make a character. With no name, this opens a form")
@app_commands.describe(name="The character's name", pools=_POOLS, npc="Make it an NPC that only GMs can see")
@command
async def create(context: Context, name: str | None = None, pools: str = "", npc: bool = False) -> None:
    if name is None:
        context.draft = {"pools": pools or None}
        await context.ask(character_form(NEW_NPC if npc else NEW))
    else:
        await _changed(context, await context.run(characters.create, name, pools, npc))


@group.command(description="Change a character's pools or name. With neither, this opens a form")
@app_commands.describe(name="Which character (default: yours)", pools=f"{_POOLS}. The rest stay", rename="A new name")
@app_commands.autocomplete(name=_editable_names)
@command
async def edit(context: Context, name: str | None = None, pools: str | None = None, rename: str | None = None) -> None:
    if pools is None and rename is None:
        await _ask_to_edit(context, name)
    else:
        await _changed(context, await context.run(characters.edit, name, rename, pools, whole=False))


@group.command(description="Show a character's pools")
@app_commands.describe(name="Which character (default: yours)")
@app_commands.autocomplete(name=_names(lambda *_: True))
@command
async def show(context: Context, name: str | None = None) -> None:
    await context.private(character_card(await context.run(characters.show, name)))


@group.command(name="list", description="List this campaign's characters")
@command
async def list_all(context: Context) -> None:
    await context.private(list_card(await context.run(characters.listing)))


@group.command(description="Choose which of your characters you join scenes as")
@app_commands.describe(name="One of your characters")
@app_commands.autocomplete(name=_names(lambda each, user_id: each.owner_id == user_id))
@command
async def use(context: Context, name: str) -> None:
    await _changed(context, await context.run(characters.use, name), "-# You join scenes as this character.")


@group.command(description="Delete a character")
@app_commands.describe(name="Which character")
@app_commands.autocomplete(name=_editable_names)
@command
async def delete(context: Context, name: str) -> None:
    gone = await context.run(characters.delete, name)
    await context.private(
        card(f"🗑️ {bold(gone.name)} is deleted. These were the pools:", code_block(sheet_text(gone.sheet)))
    )
    await context.courier.catch_up(gone.campaign_id)


async def form(context: Context, which: str) -> None:
    new = which in (NEW, NEW_NPC)
    if not context.is_form:
        return await (context.ask(character_form(which)) if new else _ask_to_edit(context, int(which)))
    answers = context.answers()
    name, pools = answers.get("name", ""), answers.get("pools", "")
    if new:
        return await _changed(context, await context.run(characters.create, name, pools, which == NEW_NPC))
    return await _changed(context, await context.run(characters.edit, int(which), name, pools, whole=True))


async def _ask_to_edit(context: Context, which: str | int | None) -> None:
    character = await context.run(characters.editable, which)
    await context.ask(character_form(str(character.id), character))


async def _changed(context: Context, character: Character, note: str = "-# Saved.") -> None:
    await context.conclude(character_card(character, note))
    await context.courier.catch_up(character.campaign_id)

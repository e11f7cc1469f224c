"""/character"""

from collections.abc import Callable, Coroutine
from typing import Any

import discord
from discord import app_commands

from bot.cards.campaign.characters import (
    NEW,
    NEW_NPC,
    character_card,
    character_form,
    clash_card,
    deleted_card,
    list_card,
)
from bot.cards.card import MENU_LIMIT
from bot.cards.controls import Route
from bot.cogs.common import IN_SERVERS, Context, Routes, command
from engine.campaign.characters import Character
from engine.kinds import GAMES
from engine.service import characters
from engine.service.characters import Among, TypedSheet, Which

group = app_commands.Group(name="character", description="Characters and NPCs", allowed_contexts=IN_SERVERS)

_Choices = list[app_commands.Choice[str]]
_POOLS = "Pools (Piloting 8), dots (Dex 3, Drive 2) or cards and skills (Add 7H, Climb +1)"
_GAME = "Which game's sheet (default: the one whose words you typed, or that is being played)"

GAME_CHOICES = [app_commands.Choice(name=game.title, value=key) for key, game in GAMES.items()]


def _names(among: Among) -> Callable[[discord.Interaction[Any], str], Coroutine[Any, Any, _Choices]]:
    async def autocomplete(interaction: discord.Interaction[Any], typed: str) -> _Choices:
        if interaction.guild_id is None:
            return []
        # NPCs are typed as a list, whose last item is the one to complete.
        before, comma, last = typed.rpartition(",") if among is Among.NPCS else ("", "", typed)
        names = await Context(interaction).run(characters.completions, among, last, MENU_LIMIT)
        texts = (f"{before}{comma} {name}".strip() for name in names)
        return [app_commands.Choice(name=text, value=text) for text in texts if len(text) <= 100]

    return autocomplete


npc_names = _names(Among.NPCS)
editable_names = _names(Among.EDITABLE)


@group.command(description="Make a character. With no name, this opens a form")
@app_commands.describe(name="The character's name", pools=_POOLS, npc="Make it an NPC that only GMs see", game=_GAME)
@app_commands.choices(game=GAME_CHOICES)
@command
async def create(
    context: Context, name: str | None = None, pools: str = "", npc: bool = False, game: str | None = None
) -> None:
    if name is None:
        context.draft = {"pools": pools or None}
        chosen = await context.run(characters.game_for, TypedSheet(pools, game))
        await context.ask(character_form(NEW_NPC if npc else NEW, chosen))
    else:
        await _changed(context, await context.run(characters.create, name, TypedSheet(pools, game), npc))


@group.command(description="Change a character's sheet or name. With neither, this opens a form")
@app_commands.describe(
    name="Which character (default: yours)", pools=f"{_POOLS}. The rest stays", rename="A new name", game=_GAME
)
@app_commands.autocomplete(name=editable_names)
@app_commands.choices(game=GAME_CHOICES)
@command
async def edit(
    context: Context,
    name: str | None = None,
    pools: str | None = None,
    rename: str | None = None,
    game: str | None = None,
) -> None:
    if pools is None and rename is None:
        await _ask_to_edit(context, name, game)
    else:
        typed = None if pools is None else TypedSheet(pools, game)
        await _changed(context, await context.run(characters.edit, name, rename, typed))


@group.command(description="Show a character's sheets")
@app_commands.describe(name="Which character (default: yours)")
@app_commands.autocomplete(name=_names(Among.VISIBLE))
@command
async def show(context: Context, name: str | None = None) -> None:
    await context.private(character_card(await context.run(characters.show, name)))


@group.command(name="list", description="List this campaign's characters")
@command
async def list_all(context: Context) -> None:
    await context.private(list_card(await context.run(characters.listing)))


@group.command(description="Choose which of your characters you join scenes as")
@app_commands.describe(name="One of your characters")
@app_commands.autocomplete(name=_names(Among.OWN))
@command
async def use(context: Context, name: str) -> None:
    await _changed(context, await context.run(characters.use, name), "-# You join scenes as this character.")


@group.command(description="Delete a character")
@app_commands.describe(name="Which character")
@app_commands.autocomplete(name=editable_names)
@command
async def delete(context: Context, name: str) -> None:
    gone = await context.run(characters.delete, name)
    await context.private(deleted_card(gone))
    await context.courier.catch_up(gone.campaign_id)


async def _form(context: Context, control: str) -> None:
    which, game, stamp = [*control.split(":"), ""][:3]
    new = which in (NEW, NEW_NPC)
    if not context.is_form:
        if new:
            return await context.ask(character_form(which, GAMES[game]))
        # A refused form comes back with its old text, which must still be compared with the sheet as it was then.
        return await _ask_to_edit(context, int(which), game, stamp if context.draft else None)
    answers = context.answers()
    name, typed = answers.get("name", ""), TypedSheet(answers.get("pools", ""), game)
    if new:
        return await _changed(context, await context.run(characters.create, name, typed, which == NEW_NPC))
    character, clashes = await context.run(characters.save_form, int(which), name, typed, stamp)
    if not clashes:
        return await _changed(context, character)
    await context.conclude(clash_card(character, game, clashes, typed.text))
    return await context.courier.catch_up(character.campaign_id)


async def _ask_to_edit(context: Context, which: Which, game: str | None, stamp: str | None = None) -> None:
    character, chosen, fresh = await context.run(characters.to_edit, which, game)
    await context.ask(character_form(str(character.id), chosen, character, stamp or fresh))


async def _changed(context: Context, character: Character, note: str = "-# Saved.") -> None:
    await context.conclude(character_card(character, note))
    await context.courier.catch_up(character.campaign_id)


ROUTES: Routes = {Route.CHARACTER: _form}

"""/battle"""

from typing import Any

import discord
from discord import app_commands

from bot.cards.battle.cards import map_menu
from bot.cards.battle.field import map_card, map_fields, map_list
from bot.cards.card import card
from bot.cards.controls import Route, Stage
from bot.cards.form import Form
from bot.cards.text import bold
from bot.cogs.character import npc_names
from bot.cogs.common import AUTOPILOT_OPTION, IN_SERVERS, Context, Routes, command, suggest, suggest_next
from bot.request import maybe_person
from engine.battle.maps import BattleMap
from engine.battle.moves import UseMap
from engine.battle.rules import BATTLE
from engine.battle.state import MAX_TURN_LIMIT, Victory
from engine.d6.contest import MAX_TEAM
from engine.house_rules import MAX_TIER
from engine.service.contests import BATTLE_MAPS, BattleOptions, TypedMap, start_battle
from engine.service.fields import read

group = app_commands.Group(name="battle", description="A fight for a map's segments", allowed_contexts=IN_SERVERS)


async def _map_names(interaction: discord.Interaction[Any], typed: str) -> list[app_commands.Choice[str]]:
    return suggest(typed, (each.name for each in await Context(interaction).run(BATTLE_MAPS.available)))


async def _victories(_: discord.Interaction[Any], typed: str) -> list[app_commands.Choice[str]]:
    return suggest_next(typed, Victory)


@group.command(description="Start a battle in this channel")
@app_commands.describe(
    player="Begin at once with this player. Leave it out for a set-up card that people can join",
    map="A ready map or one of yours (default: Cinder Crossing)",
    commanders="How many commanders you field (default: one for each player)",
    npcs="Your commanders by name, like: Captain Vex, Guard x2, Ace: 8",
    tier="The threat level (default: the campaign's)",
    victory="The ways to win, like: Majority, Key (default: all that suit the map)",
    turns="The turn limit, or 0 for none (default: 5)",
    autopilot=AUTOPILOT_OPTION,
)
@app_commands.autocomplete(map=_map_names, npcs=npc_names, victory=_victories)
@command
async def start(
    context: Context,
    player: discord.User | None = None,
    map: str | None = None,
    commanders: app_commands.Range[int, 1, MAX_TEAM] | None = None,
    npcs: str = "",
    tier: app_commands.Range[int, 1, MAX_TIER] | None = None,
    victory: str | None = None,
    turns: app_commands.Range[int, 0, MAX_TURN_LIMIT] = BattleOptions.turns,
    autopilot: bool = False,
) -> None:
    context.require_permissions(BATTLE.kind)
    options = BattleOptions(maybe_person(player), map, commanders, npcs, tier, victory, turns, autopilot)
    scene = await context.run(start_battle, options, context.rng)
    await context.show_board(scene.id)


@group.command(name="map", description="Prepare a map privately, and keep it in the campaign (GM)")
@app_commands.describe(name="A map to change or to start from. Leave it out for a new one")
@app_commands.autocomplete(name=_map_names)
@command
async def prepare_map(context: Context, name: str | None = None) -> None:
    await _ask_for_map(context, await context.run(BATTLE_MAPS.to_edit, name))


@group.command(name="maps", description="List the maps that can be played here")
@command
async def list_maps(context: Context) -> None:
    await context.private(map_list(await context.run(BATTLE_MAPS.available)))


@group.command(name="delete-map", description="Delete one of the campaign's maps (GM)")
@app_commands.describe(name="The map to delete")
@app_commands.autocomplete(name=_map_names)
@command
async def delete_map(context: Context, name: str) -> None:
    deleted = await context.run(BATTLE_MAPS.delete, name)
    await context.private(card(f"🗑️ {bold(deleted.name)} is deleted."))


async def _map_form(context: Context, _: str) -> None:
    if not context.is_form:
        return await _ask_for_map(context, None)
    saved = await context.run(BATTLE_MAPS.save, read(TypedMap, context.answers()).parse())
    return await context.conclude(map_card(saved, "-# Kept in this campaign. Play it with /battle start."))


async def _ask_for_map(context: Context, start_from: BattleMap | None) -> None:
    await context.ask(Form(f"{Route.MAP}:", "Prepare a map", tuple(map_fields(start_from))))


async def _map_menu(context: Context, scene_id: str) -> None:
    scene, _ = await context.visit_to(int(scene_id), UseMap)
    await context.private(map_menu(Stage(scene.id, scene.view()), await context.run(BATTLE_MAPS.available)))


ROUTES: Routes = {Route.MAP: _map_form, Route.MAP_MENU: _map_menu}

"""/battle"""

from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.armournaut.battle.cards import map_menu
from bot.cards.armournaut.battle.field import map_card, map_fields, summary
from bot.cards.controls import Route
from bot.cogs.common import (
    AUTOPILOT_OPTION,
    PARTY_OPTION,
    Routed,
    command,
    in_servers,
    npc_names,
    suggest,
    suggest_next,
)
from bot.cogs.maps import MapCommands
from bot.cogs.prepared import PREPARE_OPTION, start_or_prepare
from bot.interactions.request import Request, maybe_person
from bot.interactions.router import Routes
from engine.armournaut.battle.moves import UseMap
from engine.armournaut.battle.state import MAX_TURN_LIMIT, Victory
from engine.armournaut.contest import MAX_TEAM
from engine.campaign.house_rules import MAX_TIER
from engine.service.contests import BATTLE_MAPS, BattleOptions, TypedMap, start_battle
from engine.service.fields import read

_MAPS = MapCommands(
    BATTLE_MAPS,
    UseMap,
    Route.MAP,
    Route.MAP_MENU,
    lambda answers: read(TypedMap, answers).parse(),
    map_fields,
    summary,
    map_card,
    map_menu,
)


async def _map_names(interaction: discord.Interaction[Any], typed: str) -> list[app_commands.Choice[str]]:
    return suggest(typed, await _MAPS.names(Request(interaction)))


async def _victories(_: discord.Interaction[Any], typed: str) -> list[app_commands.Choice[str]]:
    return suggest_next(typed, Victory)


@in_servers
class BattleCog(Routed, commands.GroupCog, group_name="battle", group_description="A fight for a map's segments"):
    @app_commands.command(description="Start a battle in this channel")
    @app_commands.describe(
        player="Begin at once with this player. Leave it out for a set-up card that people can join",
        map="A ready map or one of yours (default: Cinder Crossing)",
        commanders="How many commanders you field (default: one for each player)",
        npcs="Your commanders by name, like: Captain Vex, Guard x2, Ace: 8",
        tier="The threat level (default: the campaign's)",
        victory="The ways to win, like: Majority, Key (default: all that suit the map)",
        turns="The turn limit, or 0 for none (default: 5)",
        party=PARTY_OPTION,
        autopilot=AUTOPILOT_OPTION,
        prepare=PREPARE_OPTION,
    )
    @app_commands.autocomplete(map=_map_names, npcs=npc_names, victory=_victories)
    @command
    async def start(
        self,
        request: Request,
        player: discord.User | None = None,
        map: str | None = None,
        commanders: app_commands.Range[int, 1, MAX_TEAM] | None = None,
        npcs: str = "",
        tier: app_commands.Range[int, 1, MAX_TIER] | None = None,
        victory: str | None = None,
        turns: app_commands.Range[int, 0, MAX_TURN_LIMIT] = BattleOptions.turns,
        party: bool = False,
        autopilot: bool = False,
        prepare: str | None = None,
    ) -> None:
        options = BattleOptions(maybe_person(player), map, commanders, npcs, tier, victory, turns, autopilot, party)
        await start_or_prepare(request, start_battle, options, prepare)

    @app_commands.command(name="map", description="Prepare a map privately, and keep it in the campaign (GM)")
    @app_commands.describe(name="A map to change or to start from. Leave it out for a new one")
    @app_commands.autocomplete(name=_map_names)
    @command
    async def prepare_map(self, request: Request, name: str | None = None) -> None:
        await _MAPS.prepare(request, name)

    @app_commands.command(name="maps", description="List the maps that can be played here")
    @command
    async def list_maps(self, request: Request) -> None:
        await _MAPS.show_list(request)

    @app_commands.command(name="delete-map", description="Delete one of the campaign's maps (GM)")
    @app_commands.describe(name="The map to delete")
    @app_commands.autocomplete(name=_map_names)
    @command
    async def delete_map(self, request: Request, name: str) -> None:
        await _MAPS.delete(request, name)

    def routes(self) -> Routes:
        return _MAPS.routes

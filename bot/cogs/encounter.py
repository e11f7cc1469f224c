"""/encounter"""

from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.c22.encounter.maps import map_card, map_fields, map_menu, summary
from bot.cards.controls import Route
from bot.cogs.common import (
    AUTOPILOT_OPTION,
    PARTY_OPTION,
    Choices,
    Routed,
    command,
    in_servers,
    npc_names,
    suggest,
)
from bot.cogs.maps import MapCommands
from bot.cogs.prepared import PREPARE_OPTION, start_or_prepare
from bot.interactions.request import Request, maybe_person
from bot.interactions.router import Routes
from engine.c22.encounter.goals import MAX_ROUNDS, MAX_TARGET
from engine.c22.encounter.maps import NO_MAP
from engine.c22.encounter.moves import ChangeMap, SetGoal
from engine.c22.encounter.scales import TRAVEL_ROUNDS, Dealing, Scale
from engine.service import encounters
from engine.service.encounters import ENCOUNTER_MAPS, EncounterOptions, TypedLayout
from engine.service.fields import read

_MAPS = MapCommands(
    ENCOUNTER_MAPS,
    ChangeMap,
    Route.ENCOUNTER_MAP,
    Route.ENCOUNTER_MAP_MENU,
    lambda answers: read(TypedLayout, answers).parse(),
    map_fields,
    summary,
    map_card,
    map_menu,
)


async def _map_names(interaction: discord.Interaction[Any], typed: str) -> Choices:
    return suggest(typed, await _MAPS.names(Request(interaction)))


async def _maps_or_none(interaction: discord.Interaction[Any], typed: str) -> Choices:
    return suggest(typed, [*await _MAPS.names(Request(interaction)), NO_MAP])


async def _places(interaction: discord.Interaction[Any], typed: str) -> Choices:
    view = await Request(interaction).run(encounters.view_here)
    return suggest(typed, encounters.place_names(view, anywhere=bool(interaction.namespace.token)) if view else ())


async def _tokens(interaction: discord.Interaction[Any], typed: str) -> Choices:
    view = await Request(interaction).run(encounters.view_here)
    return suggest(typed, map(view.table.name, view.state.order) if view else ())


@in_servers
class EncounterCog(Routed, commands.GroupCog, group_name="encounter", group_description="A C22 card encounter"):
    @app_commands.command(description="Start a card encounter in this channel")
    @app_commands.describe(
        player="Begin at once with this player. Leave it out for a set-up card that people can join",
        scale="How long a round is, and what fits in it (default: Standard)",
        goal="What the players are trying to do",
        map="A ready map, one of yours, No map, or one typed here: 12 x 10, 5 legs, Bridge - Corridor - Hangar",
        npcs="Your NPCs, like: Captain Vex, Guard x4, Hound: 6 (for 6 health)",
        party=PARTY_OPTION,
        progress="A progress board: successes needed and slots, like 4 of 6",
        countdown="A number of rounds to count down",
        target="The target number for checks that aren't given another (default: you judge)",
        deal="When Combat hands are dealt (default: as each turn starts)",
        travel_round="How long a round of Travel is (default: 6 hours)",
        autopilot=AUTOPILOT_OPTION,
        prepare=PREPARE_OPTION,
    )
    @app_commands.choices(
        scale=[app_commands.Choice(name=each.value, value=each.name.lower()) for each in Scale],
        deal=[app_commands.Choice(name=f"As each {each} starts", value=each.value) for each in Dealing],
    )
    @app_commands.choices(
        travel_round=[app_commands.Choice(name=text, value=hours) for hours, text in TRAVEL_ROUNDS.items()],
    )
    @app_commands.autocomplete(map=_maps_or_none, npcs=npc_names)
    @command
    async def start(
        self,
        request: Request,
        player: discord.User | None = None,
        scale: str = "standard",
        goal: str | None = None,
        map: str | None = None,
        npcs: str = "",
        party: bool = False,
        progress: str | None = None,
        countdown: app_commands.Range[int, 1, MAX_ROUNDS] | None = None,
        target: app_commands.Range[int, 0, MAX_TARGET] | None = None,
        deal: str = Dealing.TURN.value,
        travel_round: int = EncounterOptions.travel_hours,
        autopilot: bool = False,
        prepare: str | None = None,
    ) -> None:
        aims = SetGoal(goal, progress, *(None if each is None else str(each) for each in (countdown, target)))
        options = EncounterOptions(
            maybe_person(player), Scale[scale.upper()], aims, map, npcs, party, Dealing(deal), travel_round, autopilot
        )
        await start_or_prepare(request, encounters.start_encounter, options, prepare)

    @app_commands.command(description="Move your token")
    @app_commands.describe(place="A hex, a zone, or next to someone", token="Put this token there, for no action (GM)")
    @app_commands.autocomplete(place=_places, token=_tokens)
    @command
    async def move(self, request: Request, place: str, token: str | None = None) -> None:
        request.show_board(await request.run(encounters.move_token, place, token, request.rng))

    @app_commands.command(name="map", description="Prepare zones or a grid privately, and keep it in the campaign (GM)")
    @app_commands.describe(name="A map to change or to start from. Leave it out for a new one")
    @app_commands.autocomplete(name=_map_names)
    @command
    async def prepare_map(self, request: Request, name: str | None = None) -> None:
        await _MAPS.prepare(request, name)

    @app_commands.command(name="maps", description="List the maps that an encounter can use here")
    @command
    async def list_maps(self, request: Request) -> None:
        await _MAPS.show_list(request)

    @app_commands.command(name="delete-map", description="Delete one of the campaign's encounter maps (GM)")
    @app_commands.describe(name="The map to delete")
    @app_commands.autocomplete(name=_map_names)
    @command
    async def delete_map(self, request: Request, name: str) -> None:
        await _MAPS.delete(request, name)

    def routes(self) -> Routes:
        return _MAPS.routes

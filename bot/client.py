"""The Discord client, and what it does as it starts."""

import logging
from collections.abc import Sequence
from random import Random, SystemRandom
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.battle import BattleCog
from bot.cogs.campaign import CampaignCog
from bot.cogs.character import CharacterCog
from bot.cogs.chase import ChaseCog
from bot.cogs.chronicle import ChronicleCog
from bot.cogs.common import Routed
from bot.cogs.dice import DiceCog
from bot.cogs.encounter import EncounterCog
from bot.cogs.help import HelpCog
from bot.cogs.prepared import PreparedCog
from bot.cogs.pursuit import PursuitCog
from bot.cogs.scene import SceneCog
from bot.cogs.scene_controls import bring_current_card
from bot.delivery.dispatcher import Dispatcher
from bot.hosting import registration
from bot.hosting.rate_limits import sweep_rarely
from bot.hosting.upkeep import Upkeep
from bot.interactions.flood import USES_A_MINUTE, FloodLimit
from bot.interactions.previews import Previews
from bot.interactions.request import Request
from bot.interactions.router import Router
from engine.store.database import Database

log = logging.getLogger(__name__)

COGS = (
    PursuitCog,
    BattleCog,
    ChaseCog,
    EncounterCog,
    SceneCog,
    PreparedCog,
    CharacterCog,
    ChronicleCog,
    CampaignCog,
    DiceCog,
    HelpCog,
)


class Setpiece(commands.Bot):
    def __init__(
        self, database: Database, rng: Random | None = None, *, flood_limit: int = USES_A_MINUTE, **shards: Any
    ) -> None:
        super().__init__(
            commands.when_mentioned,  # it reads no messages, so only slash commands ever arrive
            help_command=None,
            allowed_installs=app_commands.AppInstallationType(guild=True),
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=30,  # a longer wait, as at the cap on editing old messages, fails at once
            **shards,
        )
        sweep_rarely(self.http)
        self.database = database
        self.rng = rng or SystemRandom()
        self.flood = FloodLimit(flood_limit)
        self.own_shards: Sequence[int] = shards.get("shard_ids") or range(self.shard_count or 1)
        self.dispatcher = Dispatcher(self, database, self.rng, shared=len(self.own_shards) < (self.shard_count or 1))
        self.previews = Previews()
        self.upkeep = Upkeep(self, database, self.dispatcher, self.rng)
        self.tree.error(self._command_failed)
        self._cogs = [cog() for cog in COGS]
        routes = {
            route: handler for cog in self._cogs if isinstance(cog, Routed) for route, handler in cog.routes().items()
        }
        self._router = Router(routes, bring_current_card)

    @property
    def on_gateway(self) -> bool:
        return self.ws is not None and self.ws.open

    async def setup_hook(self) -> None:
        await self.load_commands()
        syncs = 0 in self.own_shards
        listed = await (registration.register(self.tree, self.dispatcher) if syncs else self.tree.fetch_commands())
        self.dispatcher.messages.command_ids = registration.ids_by_name(listed)
        await self.dispatcher.start()

    async def load_commands(self) -> None:
        for cog in self._cogs:
            await self.add_cog(cog)
        assert self.application
        registration.offer_anywhere(self.tree, self.application)

    async def on_ready(self) -> None:
        await self.upkeep.connected()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.upkeep.joined(guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.upkeep.removed(guild)

    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await self._router.route(interaction)

    async def close(self) -> None:
        await self.upkeep.close()
        await self.dispatcher.close()
        await super().close()

    async def _command_failed(self, interaction: discord.Interaction[Any], error: app_commands.AppCommandError) -> None:
        """One that never reached its handler, as when the user's Discord still lists an older release's commands."""
        log.warning("A command couldn't be read: %s", type(error).__name__)
        if interaction.type is discord.InteractionType.application_command:
            await Request(interaction).refuse(
                "The bot couldn't read that command, so nothing changed. Reload Discord and type it again."
            )


class ShardedSetpiece(Setpiece, discord.AutoShardedClient):
    @property
    def on_gateway(self) -> bool:
        return sum(not shard.is_closed() for shard in self.shards.values()) == len(self.own_shards)

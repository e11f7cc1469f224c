"""The Discord client, and what it does as it starts."""

import hashlib
import json
import logging
from random import Random, SystemRandom
from typing import Any

import discord
from discord import app_commands

from bot.cogs import battle, campaign, character, chase, chronicle, encounter, help, odds, pursuit, roll, scene
from bot.cogs.controls import Router
from bot.delivery.courier import Courier
from bot.delivery.pilot import Pilot
from bot.previews import Previews
from bot.upkeep import Upkeep
from engine.store import notes
from engine.store.database import Database

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
_COMMANDS: tuple[Any, ...] = (
    pursuit.group,
    battle.group,
    chase.group,
    encounter.group,
    scene.group,
    character.group,
    chronicle.group,
    campaign.group,
    roll.roll,
    odds.odds,
    help.show,
)


class Setpiece(discord.Client):
    def __init__(self, database: Database, rng: Random | None = None) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none(), max_messages=None
        )
        self.database = database
        self.rng = rng or SystemRandom()
        self.courier = Courier(self, database)
        self.pilot = Pilot(database, self.courier, self.rng)
        self.previews = Previews()
        self.upkeep = Upkeep(self, database)
        self.tree = app_commands.CommandTree(self, allowed_installs=app_commands.AppInstallationType(guild=True))
        for command in _COMMANDS:
            self.tree.add_command(command)
        self._router = Router()

    @property
    def invite_url(self) -> str:
        assert self.application_id is not None
        return discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)

    async def setup_hook(self) -> None:
        await self._sync_commands()
        await self.courier.catch_up()
        await self.pilot.resume()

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
        await self.pilot.close()
        await self.courier.close()
        await super().close()

    async def _sync_commands(self) -> None:
        """Only when they have changed, since Discord limits how often it may be done."""
        payload = json.dumps([command.to_dict(self.tree) for command in self.tree.get_commands()], sort_keys=True)
        key, digest = f"commands:{self.application_id}", hashlib.sha256(payload.encode()).hexdigest()
        if await self.database.run(notes.read, key) != digest:
            await self.tree.sync()
            await self.database.run(notes.write, key, digest)
            log.info("Slash commands synced")

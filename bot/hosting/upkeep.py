"""What the bot does by the clock: reminders, and deleting the data of servers that it has left."""

import logging
from collections.abc import Callable
from datetime import datetime

import discord
from discord.ext import tasks

from bot.delivery.reminders import send_reminders
from engine.service import removal
from engine.store.database import Database
from engine.store.scrub import scrub

log = logging.getLogger(__name__)

SWEEP_MINUTES = 5


class Upkeep:
    """It remembers nothing. What is due can be told from the database, so a restart loses none of it."""

    def __init__(self, client: discord.Client, database: Database, clock: Callable[[], datetime] | None = None) -> None:
        self.clock = clock or (lambda: discord.utils.utcnow())
        self._client = client
        self._database = database
        self._sweeps = tasks.loop(minutes=SWEEP_MINUTES)(self.sweep)

    async def connected(self) -> None:
        """The gateway is ready, for the first time or again."""
        if not self._sweeps.is_running():
            self._sweeps.start()
        # A server that is down in an outage is still listed, as unavailable.
        present = {guild.id for guild in self._client.guilds}
        await self._database.run(removal.reconcile, present, self._is_ours, self.clock())

    async def joined(self, guild: discord.Guild) -> None:
        await self._database.run(removal.note, guild.id, None)

    async def removed(self, guild: discord.Guild) -> None:
        await self._database.run(removal.note, guild.id, self.clock())

    async def sweep(self) -> None:
        for chore in (self._remind, self._delete_expired):
            try:
                await chore()
            except Exception:
                log.exception("A timed task failed, and will be tried again")

    async def close(self) -> None:
        self._sweeps.cancel()

    async def _remind(self) -> None:
        await send_reminders(self._client, self._database, self.clock())

    async def _delete_expired(self) -> None:
        now, deleted = self.clock(), False
        for campaign_id, guild_id in await self._database.run(removal.expired, now):
            if self._client.is_ready() and self._is_ours(guild_id) and self._client.get_guild(guild_id) is None:
                while not await self._database.run(removal.delete_expired, campaign_id, now):
                    pass
                deleted = True
        await scrub(self._database, deleted=deleted)

    def _is_ours(self, guild_id: int) -> bool:
        """A process can't tell whether the bot is in a server on another's shard."""
        shard_ids, count = getattr(self._client, "shard_ids", None), self._client.shard_count
        return shard_ids is None or not count or (guild_id >> 22) % count in shard_ids

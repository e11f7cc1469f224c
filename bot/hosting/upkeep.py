"""What the bot does by the clock: reminders, and the deletions that are owed."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from random import Random

import discord
from discord.ext import tasks
from sqlalchemy.exc import DBAPIError

from bot.delivery.dispatcher import Dispatcher
from bot.delivery.reminders import send_reminders
from engine.service import housekeeping, removal
from engine.store.database import Database

log = logging.getLogger(__name__)

SWEEP_MINUTES = 5
_REQUESTS_KEPT = timedelta(hours=1)  # far longer than Discord goes on offering an interaction


class Upkeep:
    """It remembers nothing. What is due can be told from the database, so a restart loses none of it."""

    def __init__(self, client: discord.Client, database: Database, dispatcher: Dispatcher, rng: Random) -> None:
        self.clock: Callable[[], datetime] = lambda: discord.utils.utcnow()
        self._client = client
        self._database = database
        self._dispatcher = dispatcher
        self._rng = rng
        self._sweeps = tasks.loop(minutes=SWEEP_MINUTES)(self.sweep)

    async def connected(self) -> None:
        """Catch up, now that the gateway is ready for the first time or again."""
        if not self._sweeps.is_running():
            self._sweeps.start()
        # A server that is down in an outage is still listed, as unavailable.
        present = {guild.id for guild in self._client.guilds}
        await self._dispatcher.run(removal.reconcile, self._application_id, present, self._is_ours, self.clock())

    async def joined(self, guild: discord.Guild) -> None:
        await self._dispatcher.run(removal.note, self._application_id, guild.id, None)

    async def removed(self, guild: discord.Guild) -> None:
        await self._dispatcher.run(removal.note, self._application_id, guild.id, self.clock())

    async def sweep(self) -> None:
        for chore in (self._delete, self._remind):
            try:
                await chore()
            except Exception:
                log.exception("A timed task failed, and will be tried again")

    async def finish_deletions(self) -> bool:
        """Carry out every deletion that is owed. False if the database failed, and the rest is left for later."""
        if not (finished := await self._try_deletions()):
            self._dispatcher.background.retry("deletions", self._try_deletions)
        return finished

    async def close(self) -> None:
        self._sweeps.cancel()

    @property
    def _application_id(self) -> int:
        assert self._client.application_id
        return self._client.application_id

    async def _remind(self) -> None:
        await send_reminders(self._dispatcher, self.clock())

    async def _delete(self) -> None:
        now = self.clock()
        await self._dispatcher.run(removal.expire, self._application_id, self._has_left, now)
        await self._dispatcher.run(housekeeping.forget_requests, discord.utils.time_snowflake(now - _REQUESTS_KEPT))
        await self.finish_deletions()

    async def _try_deletions(self) -> bool:
        deleted = False
        try:
            while await self._dispatcher.run(housekeeping.delete_some, self._rng):
                deleted = True
            await self._database.scrub(deleted=deleted)
        except DBAPIError as error:
            log.warning("The database failed during a deletion, which will be taken up again: %s", error.orig)
            return False
        return True

    def _has_left(self, guild_id: int) -> bool:
        return self._client.is_ready() and self._is_ours(guild_id) and self._client.get_guild(guild_id) is None

    def _is_ours(self, guild_id: int) -> bool:
        """Whether the server is on one of this process's shards. It can't tell if the bot is in any other."""
        shard_ids, count = getattr(self._client, "shard_ids", None), self._client.shard_count
        return shard_ids is None or not count or (guild_id >> 22) % count in shard_ids

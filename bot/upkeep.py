"""What the bot does by the clock."""

import discord

from engine.store.database import Database


class Upkeep:
    def __init__(self, client: discord.Client, database: Database) -> None:
        self._client = client
        self._database = database

    async def connected(self) -> None:
        """The gateway is ready, for the first time or again."""

    async def joined(self, guild: discord.Guild) -> None:
        """The bot was added to a server."""

    async def removed(self, guild: discord.Guild) -> None:
        """The bot was taken out of a server."""

    async def close(self) -> None:
        """The bot is stopping."""

"""DMs that are not part of a scene."""

import logging

import discord

from bot.cards.card import Card
from bot.failures import DISCORD_FAILURES, Failure
from bot.interactions.request import message_parts
from engine.store import campaigns
from engine.store.database import Database

log = logging.getLogger(__name__)


async def send_dm(client: discord.Client, database: Database, user_id: int, shown: Card) -> bool:
    """Through the stored channel, since Discord blocks a bot that opens DMs too fast."""
    channel_id = await database.run(campaigns.dm_channel_id, user_id)
    try:
        if channel_id is None:
            channel_id = (await client.create_dm(discord.Object(user_id))).id
            await database.run(campaigns.save_user, user_id, dm_channel_id=channel_id)
        await client.get_partial_messageable(channel_id).send(**await message_parts(shown, (), "files"))
    except DISCORD_FAILURES as error:
        log.info("Couldn't send a DM: %s", error)
        if Failure.of(error) is Failure.NO_CHANNEL:
            await database.run(campaigns.save_user, user_id, dm_channel_id=None)
        return False
    return True

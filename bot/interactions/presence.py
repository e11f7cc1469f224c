"""Whether the bot is where it is being used. Commands also arrive from places that it can't see."""

from collections.abc import Awaitable
from typing import Any

import discord

from bot.cards.refusal import no_bot_refusal, private_thread_refusal
from bot.delivery.failures import DISCORD_FAILURES, is_out_of_reach

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
ANYWHERE = ("odds", "help")  # the commands that need neither the bot nor a campaign
_STARTS_A_SCENE = "start"


def invite_url(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


async def in_a_server_of_ours(interaction: discord.Interaction[Any]) -> bool:
    """The gateway's word is taken for a yes. A no is checked, since it would lock a whole server out."""
    client: discord.Client = interaction.client
    if interaction.guild_id is None:
        return False
    if client.get_guild(interaction.guild_id):
        return True
    if interaction.is_user_integration() and not interaction.is_guild_integration():
        return False
    return await _in_reach(client.fetch_guild(interaction.guild_id, with_counts=False))


async def admit_command(interaction: discord.Interaction[Any]) -> bool:
    """Refuse a command that needs the bot where it isn't. False if it must run without a campaign."""
    client: discord.Client = interaction.client
    command, channel = interaction.command, interaction.channel
    assert command and client.user
    if not await in_a_server_of_ours(interaction):
        if interaction.guild_id and command.qualified_name not in ANYWHERE:
            raise no_bot_refusal(invite_url(interaction.application_id))
        return False
    thread = channel if isinstance(channel, discord.Thread) and channel.is_private() else None
    if thread and command.name == _STARTS_A_SCENE and not await _in_reach(client.fetch_channel(thread.id)):
        raise private_thread_refusal(client.user.id)
    return True


async def _in_reach(fetching: Awaitable[object]) -> bool:
    try:
        await fetching
    except DISCORD_FAILURES as error:
        return not is_out_of_reach(error)
    return True

"""Giving Discord the slash commands."""

import hashlib
import json
import logging
from collections.abc import Iterable
from typing import Any

import discord
from discord import app_commands

from bot.delivery.dispatcher import Dispatcher
from bot.delivery.failures import DISCORD_FAILURES
from bot.interactions.presence import ANYWHERE
from engine.service import housekeeping

log = logging.getLogger(__name__)


class CommandsRefused(Exception):
    """The message is for the host."""


def offer_anywhere(tree: app_commands.CommandTree[Any], application: discord.AppInfo) -> None:
    """Let users install the commands that need no campaign. Discord refuses that unless the application allows it."""
    for command in tree.get_commands():
        if command.name in ANYWHERE and application.user_integration_config:
            command.allowed_installs = app_commands.AppInstallationType(guild=True, user=True)
            command.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True)


async def register(tree: app_commands.CommandTree[Any], dispatcher: Dispatcher) -> list[app_commands.AppCommand]:
    """Return the commands that Discord has. They are sent only if they differ, since it limits how often that is."""
    payload = json.dumps([command.to_dict(tree) for command in tree.get_commands()], sort_keys=True)
    digest, application_id = hashlib.sha256(payload.encode()).hexdigest(), tree.client.application_id
    listed = await tree.fetch_commands()
    if not missing(tree, listed) and await dispatcher.run(housekeeping.synced_commands, application_id) == digest:
        return listed
    try:
        listed = await tree.sync()
    except DISCORD_FAILURES as error:
        if not listed:
            raise CommandsRefused(
                f"Discord refused the slash commands, and the bot has none: {error}. Run setpiece doctor, "
                "and then start it again."
            ) from None
        log.error("Couldn't sync the slash commands, so the old ones stay until the next start: %s", error)
        return listed
    await dispatcher.run(housekeeping.note_synced_commands, application_id, digest)
    log.info("Slash commands synced")
    return listed


def ids_by_name(listed: Iterable[app_commands.AppCommand]) -> dict[str, int]:
    """Each command that can be typed, by its full name. A subcommand has its group's id."""
    ids: dict[str, int] = {}
    for top in listed:
        parts = [each.qualified_name for each in top.options if isinstance(each, app_commands.AppCommandGroup)]
        ids |= dict.fromkeys(parts or [top.name], top.id)
    return ids


def missing(tree: app_commands.CommandTree[Any], listed: Iterable[app_commands.AppCommand]) -> list[str]:
    """The commands of this release that Discord doesn't have."""
    known = ids_by_name(listed)
    own = (each.qualified_name for each in tree.walk_commands() if isinstance(each, app_commands.Command))
    return [name for name in own if name not in known]

"""The checks that post nothing: the database, the token, the Developer Portal's settings and the commands."""

from collections.abc import AsyncIterator
from tempfile import TemporaryDirectory

import discord

from bot.client import Setpiece
from bot.delivery.failures import DISCORD_FAILURES
from bot.hosting import registration
from bot.hosting.doctor.findings import Finding, fail, note, ok
from bot.hosting.doctor.trial import try_channel
from bot.hosting.run import BAD_TOKEN, NO_TOKEN
from bot.hosting.settings import Settings
from bot.interactions.presence import PERMISSIONS, invite_url
from engine.store.database import Database
from engine.store.failures import DatabaseUnusable
from engine.text import listed

_PORTAL_NAMES = {"read_messages": "View Channels"}


class _LoggedInOnly(Setpiece):
    """It stays off the gateway and registers nothing, so the real bot can run meanwhile."""

    async def setup_hook(self) -> None:
        await self.load_commands()


async def examine(settings: Settings, channel_id: int | None) -> AsyncIterator[Finding]:
    yield await _database(settings.database_url)
    if settings.discord_token is None:
        yield fail("Token", NO_TOKEN)
        return
    with TemporaryDirectory(prefix="setpiece-") as folder:
        async with _LoggedInOnly(Database(f"sqlite:///{folder}/samples.db")) as client:
            try:
                await client.login(settings.discord_token.get_secret_value())
                async for finding in _application(client):
                    yield finding
            except discord.LoginFailure:
                yield fail("Token", BAD_TOKEN)
            except DISCORD_FAILURES as error:
                yield fail("Discord", f"{error}. Check this machine's network, and https://discordstatus.com.")
            else:
                if channel_id:
                    async for finding in try_channel(client, channel_id):
                        yield finding


async def _database(url: str) -> Finding:
    try:
        return ok("Database", await Database(url).examine())
    except DatabaseUnusable as error:
        return fail("Database", str(error))


async def _application(client: Setpiece) -> AsyncIterator[Finding]:
    application = client.application
    assert application
    yield ok("Token", f"Discord accepts it, for {application.name} (application {application.id}).")
    for finding in _install_settings(application):
        yield finding
    if [each async for each in client.fetch_guilds(limit=1, with_counts=False)]:
        yield ok("Servers", "The bot is in at least one.")
    else:
        yield fail("Servers", f"The bot is in none. Invite it with {invite_url(application.id)}")
    if absent := registration.missing(client.tree, await client.tree.fetch_commands()):
        yield fail("Commands", f"Discord lacks {len(absent)}, such as /{absent[0]}. `setpiece run` registers them.")
    else:
        yield ok("Commands", "Discord has them all.")


def _install_settings(application: discord.AppInfo) -> list[Finding]:
    config = application.guild_integration_config
    default, faults = config and config.oauth2_install_params, []
    if config is None:
        faults.append("Servers can't install the app. Under Installation, tick Guild Install.")
    elif default and "bot" not in default.scopes:
        faults.append(
            "Add App gives a server commands and no bot. Under Installation, add the scope bot to Guild Install."
        )
    elif default and not default.permissions.administrator and (lacking := PERMISSIONS & ~default.permissions):
        names = listed(_PORTAL_NAMES.get(name, name.replace("_", " ").title()) for name, held in lacking if held)
        faults.append(f"Add App doesn't ask for {names}. Under Installation, add that to Guild Install.")
    if application.bot_require_code_grant:
        faults.append("No invite link can work. Under Bot, switch off Requires OAuth2 Code Grant.")
    if application.interactions_endpoint_url:
        faults.append("Commands are sent elsewhere. Under General Information, clear Interactions Endpoint URL.")
    subject = "Install settings"
    findings = [fail(subject, each) for each in faults] or [ok(subject, "A server that adds the app gets the bot.")]
    if not application.user_integration_config:
        anywhere = "For /roll, /odds and /help in any server, tick User Install under Installation, and restart."
        findings.append(note(subject, anywhere))
    return findings

"""Running the bot against Discord until it is told to stop."""

import asyncio
import contextlib
import gc
import logging
import signal
from collections.abc import Iterator

import discord

from bot.client import Setpiece, ShardedSetpiece
from bot.delivery.failures import DISCORD_FAILURES
from bot.hosting.logs import hide_tokens
from bot.hosting.settings import Settings
from bot.interactions.presence import invite_url
from engine.store.database import Database

log = logging.getLogger(__name__)

_TOKEN_ADVICE = "Get one at https://discord.com/developers/applications, under Bot, Reset Token."
NO_TOKEN = f"DISCORD_TOKEN is not set. Put your bot's token in the environment or in a .env file. {_TOKEN_ADVICE}"
BAD_TOKEN = f"Discord rejected DISCORD_TOKEN. {_TOKEN_ADVICE}"
_CLOSE_CODES = {
    4004: BAD_TOKEN,
    4010: "Discord rejected the shards. Check SHARD_COUNT and SHARD_IDS.",
    4011: "The bot is in too many servers for its shards. Set SHARD_COUNT to one for each 1,000 servers.",
}


class CannotConnect(Exception):
    """The message is for the host."""


@contextlib.contextmanager
def until_stopped() -> Iterator[None]:
    """SIGTERM and Ctrl+C end the block cleanly."""
    task = asyncio.current_task()
    assert task is not None
    with contextlib.suppress(NotImplementedError):  # Windows
        for each in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(each, task.cancel)
    try:
        yield
    except asyncio.CancelledError:
        log.info("Stopped")


async def serve(token: str, settings: Settings) -> None:
    hide_tokens(token)
    try:
        with until_stopped():
            async with contextlib.AsyncExitStack() as stack:
                database = await stack.enter_async_context(Database(settings.database_url))
                await database.hold_shards(
                    settings.shard_count or 1, settings.shard_ids or range(settings.shard_count or 1)
                )
                client = await stack.enter_async_context(_client(database, settings))
                await _serve_health(stack, client, settings)
                await client.login(token)
                assert client.application_id
                print(f"Invite Setpiece to a server: {invite_url(client.application_id)}", flush=True)
                await _spare_connections(client, settings.shard_count or 1)
                gc.freeze()  # what start-up made lasts, so collections needn't walk it
                gc.set_threshold(10_000, 1, 1)  # most of a request's objects are then gone before one comes
                await client.connect()
    except discord.LoginFailure:
        raise CannotConnect(BAD_TOKEN) from None
    except discord.ConnectionClosed as error:
        otherwise = f"Discord closed the connection for good, with code {error.code}."
        raise CannotConnect(_CLOSE_CODES.get(error.code, otherwise)) from None
    except DISCORD_FAILURES as error:
        raise CannotConnect(f"Can't connect to Discord: {error}") from None


def _client(database: Database, settings: Settings) -> Setpiece:
    if settings.shard_count is None:
        return Setpiece(database, flood_limit=settings.flood_limit)
    shards = {"shard_count": settings.shard_count, "shard_ids": settings.shard_ids}
    return ShardedSetpiece(database, None, flood_limit=settings.flood_limit, **shards)


async def _serve_health(stack: contextlib.AsyncExitStack, client: Setpiece, settings: Settings) -> None:
    host, port = settings.health_host, settings.health_port
    if port is None:
        return
    from bot.hosting.health import health_endpoint

    try:
        await stack.enter_async_context(health_endpoint(client, host, port))
    except OSError as error:
        raise CannotConnect(f"Can't listen at HEALTH_HOST {host} and HEALTH_PORT {port}: {error.strerror}.") from None


async def _spare_connections(client: Setpiece, shard_count: int) -> None:
    """Discord resets the token of a bot that uses up its day's connections, as one restarting in a loop would."""
    try:
        *_, allowance = await client.http.get_bot_gateway()
    except DISCORD_FAILURES as error:
        log.info("Couldn't learn how many connections are left today: %s", error)
        return
    if (left := allowance["remaining"]) < allowance["total"] // 5:
        pause = allowance["reset_after"] / 1000 / max(left // shard_count, 1)
        log.warning("Discord allows only %d more connections today, so this one waits %.0f s", left, pause)
        await asyncio.sleep(pause)

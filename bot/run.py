"""Running the bot against Discord until it is told to stop."""

import asyncio
import contextlib
import logging
import signal
from collections.abc import Iterator

import aiohttp
import discord

from bot.client import Setpiece
from engine.store.database import Database

log = logging.getLogger(__name__)

TOKEN_ADVICE = "Get one at https://discord.com/developers/applications, under Bot, Reset Token."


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


async def serve(token: str, database: Database) -> None:
    try:
        with until_stopped():
            async with Setpiece(database) as client:
                await client.login(token)
                print(f"Invite Setpiece to a server: {client.invite_url}", flush=True)
                await client.connect()
    except (discord.LoginFailure, discord.ConnectionClosed) as error:
        if isinstance(error, discord.ConnectionClosed) and error.code != 4004:
            raise CannotConnect(f"Discord closed the connection for good, with code {error.code}.") from None
        raise CannotConnect(f"Discord rejected DISCORD_TOKEN. {TOKEN_ADVICE}") from None
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        raise CannotConnect(f"Can't connect to Discord: {error}") from None

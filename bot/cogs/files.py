"""Fetching uploads, and working on files while other tables play on."""

import asyncio
import gc
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

import discord

from bot.delivery.failures import DISCORD_FAILURES
from engine.refusal import Refusal

P = ParamSpec("P")
T = TypeVar("T")

_THREAD = ThreadPoolExecutor(1, "files")  # one at a time, since a large one takes much memory
# A move lets go of the interpreter dozens of times, and by default waits 5 ms to get it back from a busy thread.
_SWITCH_SECONDS = 0.0002


async def download(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except DISCORD_FAILURES:
        raise Refusal("Discord wouldn't hand over that file, so nothing changed. Attach it again.") from None


async def in_background(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run long work on a thread that gives way to the event loop."""
    return await asyncio.get_running_loop().run_in_executor(_THREAD, giving_way, partial(work, *args, **kwargs))


def giving_way(work: Callable[[], T]) -> T:
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.disable()  # each collection would walk all that has been read so far, and stop every thread meanwhile
    try:
        return work()
    finally:
        gc.enable()
        sys.setswitchinterval(usual)

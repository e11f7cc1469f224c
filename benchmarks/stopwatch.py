"""How long each input takes to get its real answer, which a deferral is not."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable
from typing import Any

from tests.loopback.channels import DEFERRED, THINKING

_SETTLE = 0.015  # for the calls that follow an answer
_DEFERRAL = 1.0  # a quicker one is an answer: there was nothing to show


class Stopwatch:
    def __init__(self, discord: Any) -> None:
        self.discord = discord
        self.times: dict[str, list[float]] = defaultdict(list)

    async def time(self, name: str, making: Awaitable[Any], *, may_be_refused: bool = False) -> Any:
        """A refusal is not timed."""
        made = await making
        seconds = made.seconds
        if made.type in (DEFERRED, THINKING) and seconds > _DEFERRAL:
            calls = self.discord.channels[made.channel_id].calls
            before = calls["followup"]
            await self.discord.until(lambda: calls["followup"] > before, made.channel_id, seconds=None)
            seconds = time.perf_counter() - made.sent_at
        await asyncio.sleep(_SETTLE)
        if not made.refused:
            self.times[name].append(seconds)
        elif not may_be_refused:
            raise RuntimeError(f"{name}: {made.text}")
        return made

    async def slash(self, person: Any, command: str, /, **options: Any) -> Any:
        return await self.time(f"/{command}", person.slash(command, **options))

    async def click(self, person: Any, command: str, made: Any, label: str) -> Any:
        """On a command's answer."""
        return await self.time(f"/{command}, {label}", person.click(label, on=made.original))

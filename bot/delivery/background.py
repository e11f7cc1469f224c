"""Work that outlives the request that started it."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from typing import Any

_RETRY_DELAYS = (2, 10, 60, 300)
_AT_ONCE = 8  # scenes caught up together, so that a restart doesn't flood Discord

Attempt = Callable[[], Awaitable[bool]]  # False if it is worth trying again


class Background:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

    def work_through(self, attempts: Sequence[Attempt]) -> None:
        for first in range(min(_AT_ONCE, len(attempts))):
            self._start(self._each(attempts[first::_AT_ONCE]))

    def retry(self, attempt: Attempt) -> None:
        self._start(self._retry(attempt))

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _each(self, attempts: Sequence[Attempt]) -> None:
        for attempt in attempts:
            if not await attempt():
                self.retry(attempt)

    @staticmethod
    async def _retry(attempt: Attempt) -> None:
        for delay in _RETRY_DELAYS:
            await asyncio.sleep(delay)
            if await attempt():
                return

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

"""Work that outlives the request that started it, and trying it again when it fails."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Hashable, Iterator, Mapping
from typing import Any

_RETRY_DELAYS = (2, 10, 60, 300)
_AT_ONCE = 8  # scenes caught up together, so that a restart doesn't flood Discord
_STUCK_AFTER = 1.0  # seconds until a scene stops counting as one of those

Attempt = Callable[[], Awaitable[bool]]  # False if it is worth trying again


class Background:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()
        self._waiting: dict[Hashable, asyncio.Task[None]] = {}

    def work_through(self, attempts: Mapping[Any, Attempt]) -> None:
        queue = iter(attempts.items())
        for _ in range(min(_AT_ONCE, len(attempts))):
            self.start(self._take_from(queue))

    def retry(self, key: Hashable, attempt: Attempt) -> None:
        """It replaces a retry of the same thing that is still waiting."""
        if waiting := self._waiting.get(key):
            waiting.cancel()
        self._waiting[key] = self.start(self._retry(key, attempt, 0))

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _take_from(self, queue: Iterator[tuple[Hashable, Attempt]]) -> None:
        for key, attempt in queue:
            await asyncio.wait([self.start(self._first_try(key, attempt))], timeout=_STUCK_AFTER)

    async def _first_try(self, key: Hashable, attempt: Attempt) -> None:
        if not await attempt():
            self.retry(key, attempt)

    async def _retry(self, key: Hashable, attempt: Attempt, done: int) -> None:
        await asyncio.sleep(_RETRY_DELAYS[done])
        del self._waiting[key]
        if not await attempt() and done + 1 < len(_RETRY_DELAYS) and key not in self._waiting:
            self._waiting[key] = self.start(self._retry(key, attempt, done + 1))

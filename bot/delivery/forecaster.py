"""Simulates battles that are being set up, one at a time, on a thread of its own."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from engine.armournaut.autopilot import forecast
from engine.armournaut.autopilot.book import Book
from engine.armournaut.battle.state import Forecast
from engine.service import forecasts
from engine.service.scenes import Scene


class Forecaster:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "forecaster")
        self._book = Book()
        self._under_way: dict[int, object] = {}  # by scene, the basis that is being simulated or is in the queue

    def close(self) -> None:
        self._under_way.clear()
        self._thread.shutdown(wait=False, cancel_futures=True)

    def take_on(self, scene: Scene) -> bool:
        """Give up any forecast that the scene has outdated, and say whether to `make` a new one."""
        basis, before = forecasts.wanted(scene), self._under_way.pop(scene.id, None)
        if basis is not None:
            self._under_way[scene.id] = basis
        return basis not in (None, before)

    async def make(self, scene: Scene) -> Forecast | None:
        """None if it was given up."""
        basis = forecasts.wanted(scene)

        def given_up() -> bool:
            return self._under_way.get(scene.id) != basis

        job = partial(forecast.simulate, scene.snapshot.state, scene.table, self._book, given_up)
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, job)
        finally:
            if not given_up():
                del self._under_way[scene.id]

"""What a full database costs against an empty one: python -m benchmarks.scale [scenes] [characters] [steps]"""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack
from statistics import median
from typing import Any

from benchmarks import stock
from benchmarks.rig import Rig, ms, print_table, running
from benchmarks.speed import pursuits
from tests.loopback.table import KINDS, Table

_SAMPLES, _STARTS, _PAUSE = 300, 7, 0.005
_TYPED = ("", "k", "ka", "ren", "shami", "zzz")

Measure = Callable[[Rig, Any], Awaitable[float]]


async def _same_scene(_: Rig, table: Any) -> float:
    return float((await stock.pick_a_skill(table)).seconds)


async def _whole_games(rig: Rig, table: Any) -> float:
    while not await pursuits(table)():
        pass
    return float(rig.discord.answer_times[-1])


async def _autocomplete(_: Rig, table: Any) -> float:
    return float((await table.gm.slash("character show", name=table.rng.choice(_TYPED), typing="name")).seconds)


async def _start_up(rig: Rig, _: Any) -> float:
    return await rig.restart()


async def _compare(worlds: Sequence[tuple[Rig, Any]], measure: Measure, samples: int) -> list[str]:
    """They take turns, so that the machine's noise falls on all alike."""
    times: list[list[float]] = [[] for _ in worlds]
    for _ in range(samples):
        for world, taken in zip(worlds, times, strict=True):
            await asyncio.sleep(_PAUSE)
            taken.append(await measure(*world))
    empty, *others = map(median, times)
    return [ms(empty), *(f"{each / empty:.2f}" for each in others)]


async def _storage(steps: int) -> None:
    """Each figure is for the next fifth of the moves."""
    rows = []
    for name, kinds in (("Whole games of every kind", KINDS), ("One long scene", ())):
        async with running() as rig:
            table, sizes = Table(rig.discord), []
            await table.start("pursuit")
            for _ in range(5):
                before = rig.stored_bytes
                for _ in range(steps // 5):
                    while not await (table.move() if kinds else stock.pick_a_skill(table)):
                        await table.start(kinds[len(table.games) % len(kinds)])
                sizes.append(f"{(rig.stored_bytes - before) / (steps // 5):,.0f}")
            rows.append((name, *sizes))
    print_table(("Bytes stored a move", *(f"To {steps * part // 5:,}" for part in range(1, 6))), *rows)


async def main(scenes: int = 100_000, characters: int = 500, steps: int = 5000) -> None:
    async with AsyncExitStack() as stack:
        rigs = [await stack.enter_async_context(running()) for _ in range(4)]
        tables = [Table(rig.discord) for rig in rigs]
        await stock.finished_scenes(rigs[1], tables[1], scenes)
        await stock.characters(tables[2], characters)
        for table, length in zip(tables, (0, 0, 0, steps), strict=True):
            await stock.long_scene(table, length)
        worlds = list(zip(rigs, tables, strict=True))
        rows = [
            (name, *await _compare(worlds, measure, samples))
            for name, measure, samples in (
                ("Start-up", _start_up, _STARTS),
                ("A move in the same scene", _same_scene, _SAMPLES),
                ("A move, in whole games", _whole_games, _SAMPLES),
                ("A character's name, autocompleted", _autocomplete, _SAMPLES),
            )
        ]
    print_table(("Median", "Empty", f"{scenes:,} scenes", f"{characters} characters", f"{steps:,} steps"), *rows)
    await _storage(steps)


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))

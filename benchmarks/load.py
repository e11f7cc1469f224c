"""Many open scenes of every kind, at a steady rate: python -m benchmarks.load [moves] [scenes] [moves a second]"""

import asyncio
import gc
import sys
import time
from random import Random
from typing import Any

from benchmarks.rig import Rig, ms, percentile, print_table, running
from tests.loopback.channels import DEFERRED, THINKING
from tests.loopback.table import KINDS, Table

_SERVERS, _PARTS = 40, 10
_QUICK, _LATE = 0.1, 3.0


async def _move(table: Any, kind: str) -> None:
    """A game that ends is followed by another, so that as many stay open."""
    while not await table.move():
        ended = table.discord.channels[table.channel_id]
        await table.start(kind)
        ended.messages.clear()
        ended.nonces.clear()


async def _part(rig: Rig, idle: list[tuple[Any, str]], moves: int, rate: int, rng: Random) -> tuple[object, ...]:
    """Moves come at random times, whether or not earlier ones have been answered."""
    discord = rig.discord

    async def play(table: Any, kind: str) -> None:
        await _move(table, kind)
        idle.append((table, kind))

    answered = len(discord.answer_times)
    discord.answer_types.clear()
    gc.collect()
    began = due = time.perf_counter()
    cpu = rig.cpu_seconds
    async with asyncio.TaskGroup() as group:
        for _ in range(moves):
            due += rng.expovariate(rate)
            await asyncio.sleep(due - time.perf_counter())
            group.create_task(play(*idle.pop(rng.randrange(len(idle)))))
    seconds, waits = time.perf_counter() - began, discord.answer_times[answered:]
    times = (ms(percentile(waits, share)) for share in (0.5, 0.99, 1))
    late = sum(each > _LATE for each in waits) + discord.answer_types[DEFERRED] + discord.answer_types[THINKING]
    return f"{moves / seconds:.0f}", *times, late, f"{(rig.cpu_seconds - cpu) / seconds:.0%}", f"{rig.megabytes:.0f} MB"


async def main(moves: int = 100_000, scenes: int = 2000, rate: int = 100) -> None:
    gc.disable()  # a pause in this process would count against the bot
    async with running() as rig:
        idle = [(Table(rig.discord, seed, shard=seed % _SERVERS), KINDS[seed % len(KINDS)]) for seed in range(scenes)]
        for table, kind in idle:
            await table.start(kind)
        rig.discord.answer_times.clear()
        rng, size = Random(0), moves // _PARTS
        rows = [(f"{size * (part + 1):,}", *await _part(rig, idle, size, rate, rng)) for part in range(_PARTS)]
    print_table(
        ("Moves", "A second", "Median", "99th percentile", "Longest", "Late or deferred", "CPU", "Memory"), *rows
    )
    waits = rig.discord.answer_times
    quick = sum(each <= _QUICK for each in waits) / len(waits)
    print(f"All {len(waits):,} answers: {quick:.2%} within {ms(_QUICK)}, and 99% within {ms(percentile(waits, 0.99))}")


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))

"""Setpiece against the ceiling, in pursuits: python -m benchmarks.speed [rounds] [seconds]"""

import asyncio
import json
import sys
import time
from collections.abc import Awaitable, Callable
from dataclasses import astuple, dataclass
from statistics import mean, median
from typing import Any

from benchmarks.rig import CEILING, Rig, meanwhile, print_table, running
from tests.loopback.table import Table

TABLES = 50
_IDLE_MOVES, _IDLE_PAUSE, _WARM_UP = 200, 0.02, 2.0

Mover = Callable[[], Awaitable[bool]]  # False for what isn't a move, such as starting the next game


@dataclass
class Figures:
    moves_a_second: float
    cpu_ms: float
    idle_ms: float
    megabytes: float
    board_bytes: float


def pursuits(table: Any) -> Mover:
    async def move() -> bool:
        if table.games and await table.move():
            return True
        await table.start("pursuit")
        return False

    return move


def clicks(table: Any) -> Mover:
    async def move() -> bool:
        if table.board is None:
            await table.gm.slash("board")
            return False
        await table.player.use(table.board.message, table.board.controls[0])
        return True

    return move


async def measure(rig: Rig, mover: Callable[[Any], Mover], seconds: float) -> Figures:
    moves = 0

    async def flat_out(move: Mover) -> None:
        nonlocal moves
        while True:
            made = await move()
            moves += made

    async with meanwhile(flat_out(mover(Table(rig.discord, seed))) for seed in range(TABLES)):
        await asyncio.sleep(_WARM_UP)
        moves, began, cpu = 0, time.perf_counter(), rig.cpu_seconds
        await asyncio.sleep(seconds)
        rate, cpu_ms = moves / (time.perf_counter() - began), (rig.cpu_seconds - cpu) / moves * 1000
    await asyncio.sleep(1)
    table = Table(rig.discord, TABLES)
    alone, sizes = mover(table), []
    waits: list[float] = []
    while len(waits) < _IDLE_MOVES:
        await asyncio.sleep(_IDLE_PAUSE)
        if await alone():
            waits.append(rig.discord.answer_times[-1])
            sizes.append(len(json.dumps(table.board.components, separators=(",", ":"))))
    return Figures(rate, cpu_ms, median(waits) * 1000, rig.megabytes, mean(sizes))


async def main(rounds: int = 3, seconds: int = 10) -> None:
    """The two take turns, and each figure is the median of its rounds."""
    bare, ours = [], []
    for _ in range(rounds):
        async with running(CEILING) as rig:
            bare.append(astuple(await measure(rig, clicks, seconds)))
        async with running() as rig:
            ours.append(astuple(await measure(rig, pursuits, seconds)))
    names = (
        "Moves a second",
        "CPU a move, ms",
        "Time to answer when idle, median ms",
        "Memory, MB",
        "Mean board, bytes",
    )
    rows = []
    for name, theirs, own in zip(names, zip(*bare, strict=True), zip(*ours, strict=True), strict=True):
        ratios = [a / b for a, b in zip(own, theirs, strict=True)]
        spread = f"{median(ratios):.2f} ({min(ratios):.2f}–{max(ratios):.2f})"
        rows.append((name, f"{median(theirs):.4g}", f"{median(own):.4g}", spread))
    print_table(("", "Ceiling", "Setpiece", "Ratio (range)"), *rows)


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))

"""Every command, autocomplete and control, in a small campaign and a large one:

python -m benchmarks.inputs [finished scenes] [rows to print]
"""

import asyncio
import sys
from statistics import median

from benchmarks import commands, controls, stock
from benchmarks.rig import ms, print_table, running
from benchmarks.stopwatch import Stopwatch
from tests.loopback.table import Table


async def time_all(scenes: int, characters: int, steps: int, *, crowded: bool) -> Stopwatch:
    async with running() as rig:
        table, watch = Table(rig.discord), Stopwatch(rig.discord)
        await stock.finished_scenes(rig, table, scenes)
        await stock.characters(table, characters)
        await stock.long_scene(table, steps)
        await commands.in_a_long_scene(watch, table)
        await commands.outside_scenes(watch, table, characters)
        await controls.press_everything(watch, table, crowded=crowded)
        await commands.deleting(watch, table)
        if missed := commands.untimed(watch) + controls.untimed(watch):
            print(f"Not reached in the {'large' if crowded else 'small'} campaign: {', '.join(missed)}\n")
    return watch


async def main(scenes: int = 10_000, rows: int = 10) -> None:
    small = (await time_all(20, 5, 5, crowded=False)).times
    large = (await time_all(scenes, 500, 5000, crowded=True)).times
    both = sorted(small.keys() & large.keys(), key=lambda name: -median(large[name]))
    figures = [(name, ms(median(small[name])), ms(median(large[name]))) for name in both]
    print_table(("Slowest, by median", "Small", "Large"), *figures[:rows])
    print(f"Of all {len(both)}, the middle one: {' and '.join(figures[len(both) // 2][1:])}")


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))

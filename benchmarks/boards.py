"""How tall boards are on a phone, after every move of the games that `benchmarks.pace` plays:

python -m benchmarks.boards [games] [part of a scenario's name] [a folder for their pictures]
"""

import asyncio
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median

from benchmarks.pace import SCENARIOS, play
from benchmarks.pace_kinds.table import Scenario, Table
from benchmarks.rig import print_table, scratch
from bot.cards.scene.glance import TALLEST
from tests.support.phone import phone


async def measure(scenario: Scenario, games: int, pictures: Path | None) -> list[int]:
    heights: list[int] = []

    @asynccontextmanager
    async def on_a_phone(table: Table) -> AsyncIterator[Callable[[], Awaitable[None]]]:
        async with phone(table.server) as screen:

            async def look() -> None:
                picture = pictures and pictures / f"{scenario.name} {len(heights):03}.png"
                heights.append(await screen.height(table.board, picture))

            yield look

    for seed in range(games):
        with scratch() as folder:
            await play(scenario, Path(folder, "setpiece.db"), seed, on_a_phone)
    return heights


async def main(games: str = "2", named: str = "", pictures: str = "") -> None:
    rows = []
    for scenario in (each for each in SCENARIOS if named.casefold() in each.name.casefold()):
        heights = await measure(scenario, int(games), Path(pictures) if pictures else None)
        rows.append(
            (scenario.name, len(heights), round(median(heights)), max(heights), sum(each > TALLEST for each in heights))
        )
    print_table(("Scene", "Boards", "Median, in pixels", "Tallest", f"Over {TALLEST}"), *rows)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))

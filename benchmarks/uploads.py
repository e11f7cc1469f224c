"""How long one table's moves take while another campaign sends the real bot its largest and worst inputs:

python -m benchmarks.uploads
"""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from statistics import median
from typing import Any

from benchmarks import stock
from benchmarks.large_files import CAMPAIGNS, ROSTERS
from benchmarks.rig import Rig, meanwhile, ms, print_table, running
from tests.loopback.person import a_file
from tests.loopback.table import Table
from tests.support.messages import text_of

_DECK = "Add " + "starterx99" * 150 + ", Remove 2H" * 220


class _Bystanders:
    """A table that moves all the time."""

    def __init__(self, rig: Rig, table: Any) -> None:
        self._rig, self._table = rig, table
        self._moves: list[float] = []
        self.rows: list[tuple[str, ...]] = []

    async def play(self) -> None:
        while True:
            began = time.perf_counter()
            await stock.pick_a_skill(self._table)
            self._moves.append(time.perf_counter() - began)
            await asyncio.sleep(0.01)

    @asynccontextmanager
    async def during(self, name: str) -> AsyncIterator[None]:
        self._moves, began = [], time.perf_counter()
        yield
        took = time.perf_counter() - began
        await asyncio.sleep(0.2)
        self.rows.append(
            (name, ms(took), ms(median(self._moves)), ms(max(self._moves)), f"{self._rig.megabytes:.0f} MB")
        )


async def _shown(table: Any, made: Any, text: str) -> Any:
    await table.discord.until(lambda: text in made.text, table.channel_id)
    return made


async def main() -> None:
    refused = [("character import", name, ROSTERS[name](1)) for name in ("one row of accents", "zip bomb")]
    refused.append(("campaign import", "unknown keys", CAMPAIGNS["unknown keys"](1)))
    taken = [
        ("character import", "fullest roster", ROSTERS["fullest c22 sheets"](1)),
        ("campaign import", "fullest campaign", CAMPAIGNS["fullest export"](1)),
    ]
    async with running() as rig:
        playing = Table(rig.discord)
        await playing.start("pursuit")
        others = _Bystanders(rig, playing)
        async with meanwhile([others.play()]):
            table = Table(rig.discord)
            async with others.during("Nothing"):
                await asyncio.sleep(1)
            async with others.during("Refusing a deck of copies"):
                await _shown(table, await table.gm.slash("character create", name="Spike", pools=_DECK), "🚫")
            for command, name, data in refused:
                async with others.during(f"Refusing {name}"):
                    await _shown(table, await table.gm.slash(command, file=a_file(rig.discord, data)), "🚫")
            for command, name, data in taken:
                table = Table(rig.discord)
                async with others.during(f"Previewing the {name}"):
                    made = await _shown(table, await table.gm.slash(command, file=a_file(rig.discord, data)), "Import")
                async with others.during("Importing it"):
                    card = made.replies[-1]
                    await table.gm.click("Import", on=card)
                    await rig.discord.until(lambda card=card: "✅" in text_of(card["components"]), table.channel_id)
                async with others.during("Previewing it again"):
                    await _shown(table, await table.gm.slash(command, file=a_file(rig.discord, data)), "othing")
                async with others.during("Exporting it"):
                    made = await table.gm.slash(command.replace("import", "export"))
                    await rig.discord.until(lambda made=made: made.text, table.channel_id)
    print_table(("Meanwhile", "It takes", "Median move", "Slowest move", "Memory after"), *others.rows)


if __name__ == "__main__":
    asyncio.run(main())

"""How long each kind of scene takes by post, through the real commands and cards:

python -m benchmarks.pace [games] [part of a scenario's name]

In one *wait*, everyone who is awaited looks in once, in any order, and does all that they can.
"""

import asyncio
import logging
import sys
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from pathlib import Path

from benchmarks.pace_kinds import battle, chase, encounter, pursuit
from benchmarks.pace_kinds.table import Scenario, Table
from benchmarks.rig import print_table, scratch
from engine.service import history
from engine.service.access import Caller, Person
from tests.support.server import Server

SCENARIOS = [*pursuit.SCENARIOS, *battle.SCENARIOS, *chase.SCENARIOS, *encounter.SCENARIOS]
_MOST_INPUTS = 2000  # in one game, after which its way of playing must have lost track of the cards


Onlooker = Callable[[Table], AbstractAsyncContextManager[Callable[[], Awaitable[None]] | None]]


async def play(
    scenario: Scenario, database: Path, seed: int, onlooker: Onlooker = lambda _: nullcontext()
) -> Counter[str]:
    """Play one game, and count what it took from its first board on. The onlooker looks after each move."""
    async with Server(database, seed) as server, onlooker(table := Table(server, seed)) as look:
        await scenario.start(table)
        tally = Counter(games=1)
        tally.subtract(_counts(table))
        while not _is_over(scenario, table):
            awaited = [user for user in table.everyone if table.asked(user)]
            if not awaited:
                raise RuntimeError(f"{scenario.name} waits for nobody:\n{table.board.text}")
            tally["waits"] += 1
            for user in table.rng.sample(awaited, len(awaited)):
                while table.asked(user) and not _is_over(scenario, table):
                    await scenario.move(table, user)
                    if look:
                        await look()
                    if user.inputs > _MOST_INPUTS:
                        raise RuntimeError(f"{scenario.name} is stuck:\n{table.board.text}")
        tally.update(_counts(table))
        gm = Caller(Person(table.gm.id, "Morgan"), server.guild.id, server.channel.id, server.channel.id)
        log = await server.bot.database.run(history.log, gm, None)
        tally["units"] = scenario.units([event for entry in log.entries() for event in entry.events])
        return tally


def _is_over(scenario: Scenario, table: Table) -> bool:
    return "🏁" in table.board.text or (scenario.rounds is not None and table.round() > scenario.rounds)


def _counts(table: Table) -> dict[str, int]:
    inputs = {f"player {number}": each.inputs for number, each in enumerate(table.players)}
    dms = sum(len(each.dms) for each in table.everyone)
    return {"messages": len(table.server.messages()), "DMs": dms, "GM": table.gm.inputs, **inputs}


def _row(scenario: Scenario, tally: Counter[str]) -> tuple[object, ...]:
    def each(what: str) -> str:
        return f"{tally[what] / tally['units']:.{1 if scenario.unit == 'scene' else 2}f}"

    players = ", ".join(each(what) for what in tally if what.startswith("player") and tally[what])
    per = scenario.unit + (f" ({tally['units'] / tally['games']:.1f} a game)" if scenario.unit != "scene" else "")
    return scenario.name, per, each("waits"), each("messages"), each("DMs"), each("GM"), players


async def main(games: int, named: str) -> None:
    rows = []
    for scenario in (each for each in SCENARIOS if named.casefold() in each.name.casefold()):
        tally: Counter[str] = Counter()
        for seed in range(games):
            with scratch() as folder:
                tally.update(await play(scenario, Path(folder, "setpiece.db"), seed))
        rows.append(_row(scenario, tally))
    print_table(("Scene", "For each", "Waits", "Channel messages", "DMs", "GM's inputs", "Each player's inputs"), *rows)


if __name__ == "__main__":
    logging.disable(logging.WARNING)  # the simulation takes no edit after a form
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 10, " ".join(sys.argv[2:])))

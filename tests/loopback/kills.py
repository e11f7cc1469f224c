"""Kills the bot at random moments while every kind of scene is played.

python -m tests.loopback.kills KILLS [PROCESSES [URL of an empty database]]
"""

import asyncio
import itertools
import sys
import tempfile
from collections import Counter
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random

from engine.store import deliveries
from engine.store.database import Database
from tests.loopback import audit
from tests.loopback.discord_server import DiscordServer
from tests.loopback.program import Program, eventually
from tests.loopback.table import KINDS, Table

_STUCK_AFTER = 60  # seconds without a move


async def play_through_kills(programs, url, kills, *, tables=8, seed=0):
    """Each kill is of one of the programs. Returns a tally of what happened."""
    discord, rng, tally = programs[0].discord, Random(seed), Counter()
    seated = [Table(discord, seed + each, shard=programs[-1].shard, spending=0.15) for each in range(tables)]
    killing = True

    async def play(table, kind):
        while killing:
            await asyncio.wait_for(table.start(kind), _STUCK_AFTER)
            opening = await database.run(audit.moves_made, table.game.scene_id)
            while await asyncio.wait_for(table.move(), _STUCK_AFTER):
                pass
            game, made = table.game, await database.run(audit.moves_made, table.game.scene_id) - opening
            assert game.confirmed <= made <= game.confirmed + game.unsure, f"{made} moves were made in {game}"
            tally.update({f"{kind}s finished": 1, "moves made": made, "moves confirmed": game.confirmed})

    async def nothing_owed():
        return not await database.run(deliveries.owed)

    async def kill_repeatedly():
        nonlocal killing
        for _ in range(kills):
            answers = len(discord.answer_times) + rng.randint(1, 60)
            await eventually(lambda answers=answers: len(discord.answer_times) >= answers)
            await asyncio.sleep(rng.random() * 0.05)
            discord.open.clear()  # nobody clicks until the bot has caught up by itself
            victim = rng.choice(programs)
            await victim.kill()
            tally.update({"kills": 1, "scenes owed at a kill": len(await database.run(deliveries.owed))})
            await victim.start()
            await eventually(nothing_owed)
            for table in seated:
                if table.games and table.game.scene_id:
                    await audit.delivered(database, table)
            await database.run(audit.check_ledger)
            discord.open.set()
        killing = False

    async with Database(url) as database:
        async with asyncio.TaskGroup() as group:
            group.create_task(kill_repeatedly())
            for table, kind in zip(seated, itertools.cycle(KINDS)):
                group.create_task(play(table, kind))
        await eventually(nothing_owed)
        tally["ledger entries"] = await database.run(audit.check_ledger)
    for program in programs:
        assert "Traceback" not in program.output and "ERROR" not in program.output, program.output[-3000:]
    return tally


async def main(kills, processes=1, url=None):
    shards = range(int(processes)) if int(processes) > 1 else [None]
    async with DiscordServer(len(shards)) as discord, AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = url or f"sqlite:///{folder}/setpiece.db"
        programs = [Program(discord, folder, shard=each, DATABASE_URL=url) for each in shards]
        for program in programs:
            await stack.enter_async_context(program)
            await program.start()
        tally = await play_through_kills(programs, url, int(kills))
    for name, number in sorted(tally.items()):
        print(f"{number:7,} {name}")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))

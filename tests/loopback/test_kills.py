"""kill -9, of one process and of one among two."""

import asyncio

from engine.store.database import Database
from tests.loopback import faults
from tests.loopback.discord_server import DiscordServer
from tests.loopback.kills import play_through_kills
from tests.loopback.program import Program, eventually
from tests.loopback.scenarios.world import World
from tests.loopback.table import KINDS


async def test_every_kind_is_finished_through_random_kills(tmp_path, database_url):
    async with DiscordServer() as discord, Program(discord, tmp_path, DATABASE_URL=database_url) as program:
        await program.start()
        tally = await play_through_kills([program], database_url, 2, tables=4)
    assert all(tally[f"{kind}s finished"] for kind in KINDS)


async def test_one_scene_is_played_through_two_processes_and_one_is_killed(tmp_path, database_url):
    async with (
        DiscordServer(shard_count=2) as discord,
        Program(discord, tmp_path, shard=0, DATABASE_URL=database_url) as for_dms,
        Program(discord, tmp_path, shard=1, DATABASE_URL=database_url) as for_server,
        Database(database_url) as database,
    ):
        await asyncio.gather(for_dms.start(), for_server.start())
        world = World(discord, for_server, database, shard=1)
        late, orphan = await asyncio.gather(world.rolled(), world.rolled())

        # Shard 0's edits hang, while shard 1 commits something newer to one of the scenes.
        slow = discord.fail(late.channel_id, "edit", held=True, times=1)
        lost = discord.fail(orphan.channel_id, "edit", faults.OUTAGE, held=True, times=1)
        await asyncio.gather(late.player.claim(), orphan.player.claim())
        await eventually(lambda: slow.hits and lost.hits)
        card = await world.reply(await late.gm.click("My roll"))
        await late.gm.click("(true)", on=card)
        await asyncio.sleep(0.3)  # time enough to overtake
        slow.lift()
        await world.delivered(late)
        assert world.live_cards(late.channel_id) == [late.board.message] and "to answer" in late.board.text

        # Shard 0 dies in the middle of the other. Shard 1 sends it, with no click to prompt it.
        await for_dms.kill()
        calls = discord.channels[orphan.channel_id].calls
        before = calls.copy()
        await world.delivered(orphan)
        assert calls - before == {"edit": 1}

        # A restarted shard 0 finds a scene that shard 1 is sending, and doesn't send it too.
        slow = discord.fail(orphan.channel_id, "edit", held=True, times=1)
        await orphan.gm.slash("chronicle award")
        await eventually(lambda: slow.hits)
        before = calls.copy()
        await for_dms.start()
        slow.lift()
        await world.delivered(orphan)
        await world.finish(late)
        assert calls == before
        await world.finish(orphan)
        lost.lift()
    assert discord.portal.syncs == 1
    assert not any(each in program.output for program in (for_dms, for_server) for each in ("Traceback", "ERROR"))

"""Two processes on one database."""

import asyncio
import sys
import threading
import time
from random import Random

from engine.refusal import Refusal
from engine.service import campaigns, moves, points, scenes
from engine.service.access import Caller
from engine.service.contests import PursuitOptions, start_pursuit
from engine.store import notes
from tests.engine.store.common import check_ledger, only_postgres, write, written
from tests.support.databases import every_row
from tests.support.random_play import GM, PLAYERS, caller

KESS, BRAM, _ = PLAYERS


def lingering(conn, work, *args):
    """It holds its commit back, so that the other side has read the same rows by then."""
    result = work(conn, *args)
    time.sleep(0.05)
    return result


async def race(database, other, first, second):
    """The results of the work that wasn't refused."""
    ends = await asyncio.gather(database.run(lingering, *first), other.run(lingering, *second), return_exceptions=True)
    assert [each for each in ends if isinstance(each, Exception) and not isinstance(each, Refusal)] == []
    return [each for each in ends if not isinstance(each, Refusal)]


async def test_a_double_click_moves_once_and_both_sides_claims_are_kept(database, other):
    scene = await database.run(start_pursuit, caller(GM), PursuitOptions(KESS), Random(0))

    def move(person, name, **fields):
        step = scene.view().decision(moves.named(scene, name)).id
        return moves.play, caller(person), scene.id, step, name, fields, Random(0)

    (rolled,) = await race(database, other, move(KESS, "Roll"), move(KESS, "Roll"))
    scene = rolled.scene
    assert await other.run(scenes.fetch, scene.id) == scene
    claims = await race(database, other, move(KESS, "Claim", count="3"), move(GM, "Claim", count="4"))
    assert sorted(each.scene.step for each in claims) == [scene.step + 1, scene.step + 2]
    scene = await other.run(scenes.fetch, scene.id)
    assert scene.view().decision(moves.named(scene, "Claim")) is None


async def test_the_last_point_is_spent_once(database, other):
    await database.run(points.set_balance, caller(GM), KESS, 1)
    await database.run(points.statement, caller(KESS))  # a first use would lock her row, and hide the race
    spend = (points.spend, caller(KESS), 1, "Luck")
    assert len(await race(database, other, spend, spend)) == 1
    await database.run(check_ledger)


async def test_two_starts_in_one_channel_make_one_scene(database, other):
    await database.run(points.award, caller(GM), None, 1, "So that the campaign exists")
    starts = [(start_pursuit, caller(GM), PursuitOptions(), Random(0))] * 2
    assert len(await race(database, other, *starts)) == 1
    assert len((await database.run(every_row))["scenes"]) == 1


async def test_two_first_uses_of_a_channel_make_one_campaign(database, other):
    one, another = await race(database, other, (campaigns.summary, caller(KESS)), (campaigns.summary, caller(BRAM)))
    assert one == another
    assert len((await database.run(every_row))["campaigns"]) == 1


async def test_two_gms_cant_remove_each_other(database, other):
    """Each writes a row that the other only reads, so no lock or constraint would notice."""
    await database.run(campaigns.add_gm, caller(GM), KESS)
    await database.run(campaigns.summary, caller(KESS))
    removals = (campaigns.remove_gm, caller(GM), KESS), (campaigns.remove_gm, caller(KESS), GM)
    assert len(await race(database, other, *removals)) == 1


async def test_a_crowd_on_one_purse_all_get_through(database, other):
    awards = (each.run(points.award, caller(GM), KESS, 1, "Daring") for each in [database, other] * 15)
    assert sorted(each.entries[0].balance for each in await asyncio.gather(*awards)) == list(range(3, 33))
    await database.run(check_ledger)


@only_postgres
async def test_work_that_is_run_again_throws_the_same_dice(database, other):
    throws = []

    def count(conn, rng):
        throws.append((rng.randint(1, 10**9), rng.random(), rng.choice(range(10**9))))
        before = int(notes.read(conn, "count"))
        if len(throws) == 1:
            asyncio.run_coroutine_threadsafe(other.run(write, "count", value="10"), loop).result()
        notes.write(conn, "count", str(before + 1))

    loop, same = asyncio.get_running_loop(), Random(5)
    await database.run(write, "count", value="0")
    await database.run(count, Random(5))
    assert throws == [(same.randint(1, 10**9), same.random(), same.choice(range(10**9)))] * 2
    assert await database.run(notes.read, "count") == "11"


@only_postgres
async def test_one_campaigns_slow_work_doesnt_hold_up_another(database, other):
    begun, released = threading.Event(), threading.Event()

    def slow(conn):
        points.award(conn, caller(GM), KESS, 1, "Slow")
        begun.set()
        assert released.wait(30)

    waiting = asyncio.create_task(database.run(slow))
    try:
        await asyncio.to_thread(begun.wait, 30)
        await other.run(start_pursuit, Caller(GM, 7, 8, 8), PursuitOptions(KESS), Random(0))
        assert not waiting.done()
    finally:
        released.set()
    await waiting


OPEN_WHEN_TOLD = """
import sys
from engine.store.database import Database
if sys.argv[1].startswith("postgres"):
    import engine.store.postgres
print(flush=True)
sys.stdin.read()
Database(sys.argv[1]).close()
"""


async def test_processes_that_start_together_migrate_in_turn(url, request):
    pipes = dict.fromkeys(("stdin", "stdout"), asyncio.subprocess.PIPE)
    starts = [await asyncio.create_subprocess_exec(sys.executable, "-c", OPEN_WHEN_TOLD, url, **pipes) for _ in "ab"]
    for each in starts:
        await each.stdout.readline()
    for each in starts:
        each.stdin.close()
    assert [await each.wait() for each in starts] == [0, 0]
    assert await request.getfixturevalue("database").run(written) == set()

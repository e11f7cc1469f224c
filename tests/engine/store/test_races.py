"""Two processes on one database."""

import asyncio
import sys
from random import Random

import pytest
from sqlalchemy.util import await_

from engine.refusal import Refusal
from engine.service import campaigns, moves, points, scenes
from engine.service.contests import PursuitOptions, start_pursuit
from engine.store import notes
from engine.store.database import Database
from engine.store.failures import AlreadyHandled, DatabaseUnusable
from tests.engine.store.common import check_ledger, written
from tests.support.databases import every_row
from tests.support.random_play import GM, PLAYERS, caller

KESS, BRAM, _ = PLAYERS


def lingering(tx, work, *args):
    """It holds its commit back, so that the other side has read the same rows by then."""
    result = work(tx, *args)
    await_(asyncio.sleep(0.05))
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
        return moves.play, caller(person), scene.ref, step, name, fields, Random(0)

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


async def test_work_that_meets_other_work_is_never_run_again_with_other_dice(database, other):
    runs = []

    def count(tx):
        runs.append(int(notes.read(tx, "count") or 0))
        notes.write(tx, "count", str(runs[-1] + 1))

    await race(database, other, (count,), (count,))
    assert runs == [0, 1]


async def test_a_request_that_reaches_two_processes_is_applied_once(database, other):
    def award(tx):
        return points.award(tx, caller(GM), KESS, 3, "Daring")

    twice = (each.commit(award, request_id=2**62) for each in (database, database, other))
    ends = await asyncio.gather(*twice, return_exceptions=True)
    assert sorted(isinstance(each, AlreadyHandled) for each in ends) == [False, True, True]
    assert dict((await other.run(points.statement, caller(KESS))).balances)["Kess"] == 5


@pytest.mark.parametrize(("first", "second"), [((1, [0]), (1, [0])), ((4, [0, 1]), (4, [1, 2])), ((1, [0]), (2, [1]))])
async def test_a_second_process_on_the_same_servers_is_refused_until_the_first_has_gone(database, other, first, second):
    await database.hold_shards(*first)
    with pytest.raises(DatabaseUnusable, match="already running"):
        await other.hold_shards(*second)
    await database.close()
    await other.hold_shards(*second)


async def test_processes_on_different_shards_run_together(database, other):
    await database.hold_shards(4, [0, 1])
    await other.hold_shards(4, [2, 3])
    with pytest.raises(DatabaseUnusable):
        await other.hold_shards(4, [1])


OPEN_WHEN_TOLD = """
import asyncio, sys
from engine.store.database import Database
if sys.argv[1].startswith("postgres"):
    import engine.store.postgres
print(flush=True)
sys.stdin.read()
async def start():
    async with Database(sys.argv[1]):
        pass
asyncio.run(start())
"""


async def test_processes_that_start_together_migrate_in_turn(url):
    pipes = dict.fromkeys(("stdin", "stdout"), asyncio.subprocess.PIPE)
    starts = [await asyncio.create_subprocess_exec(sys.executable, "-c", OPEN_WHEN_TOLD, url, **pipes) for _ in "ab"]
    for each in starts:
        await each.stdout.readline()
    for each in starts:
        each.stdin.close()
    assert [await each.wait() for each in starts] == [0, 0]
    async with Database(url) as database:
        assert await database.run(written) == set()

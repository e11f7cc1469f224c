"""Transactions, and every query, on both databases."""

import asyncio
from functools import partial
from random import Random

import pytest
from sqlalchemy import event

from engine.armournaut.battle.map_text import parse_map
from engine.armournaut.contest import Roll
from engine.kinds import KINDS
from engine.refusal import Refusal
from engine.service import campaigns, characters, deliveries, housekeeping, moves, points, scenes
from engine.service.access import Caller
from engine.service.characters import TypedSheet
from engine.service.contests import BATTLE_MAPS, PursuitOptions, start_pursuit
from engine.service.maps import MAX_KEPT
from engine.store import scenes as stored_scenes
from tests.engine.store.common import check_ledger, play_out, write, written
from tests.support.databases import every_row
from tests.support.random_play import GM, PLAYERS, RandomPlay, caller

KESS, BRAM, _ = PLAYERS


def refuse(tx):
    write(tx, "refused")
    raise Refusal("No.")


async def test_refused_work_is_undone(database):
    with pytest.raises(Refusal):
        await database.run(refuse)
    assert await database.run(written) == set()


async def test_refused_work_leaves_its_neighbours_alone(database, other):
    work = (database.run(write, "before"), database.run(refuse), database.run(write, "after"))
    assert [type(each) for each in await asyncio.gather(*work, return_exceptions=True)] == [tuple, Refusal, tuple]
    assert await other.run(written) == {"before", "after"}


async def test_work_that_raises_stop_iteration_hangs_nothing(database):
    with pytest.raises(RuntimeError, match="StopIteration"):
        await asyncio.wait_for(database.run(lambda _: next(iter(()))), 30)
    assert await database.run(write, "next") == ("next",)


async def test_waiting_moves_share_their_statements_and_a_refused_one_leaves_no_trace(database, other):
    def start(tx, channel_id):
        return start_pursuit(tx, Caller(GM, 1, channel_id, 2), PursuitOptions(KESS), Random(0))

    def roll(scene):
        move = (scene.ref, scene.view().decision(Roll).id, "Roll", {}, Random(0))
        return database.commit(lambda tx: moves.play(tx, caller(KESS), *move), scene_id=scene.id)

    await database.run(campaigns.summary, caller(KESS))
    started, statements = [await database.run(start, 10 + each) for each in range(9)], []
    event.listen(
        database._backend._engine.sync_engine, "before_cursor_execute", lambda *call: statements.append(call[2])
    )
    await roll(started[0])
    alone = len(statements)
    ends = await asyncio.gather(*map(roll, started), return_exceptions=True)
    assert [isinstance(each, Refusal) for each in ends] == [True] + [False] * 8
    assert len(statements) == 2 * alone <= 2 * 8
    for each in ends[1:]:
        (scene,) = each.changed.values()
        assert scene == await other.run(scenes.fetch, scene.id)


async def test_a_scene_that_cant_be_loaded_fails_nobody_else(database):
    def start(tx, channel_id):
        return start_pursuit(tx, Caller(GM, 1, channel_id, 2), PursuitOptions(KESS), Random(0)).id

    ids = [await database.run(start, 10 + each) for each in range(2)]
    await database.run(stored_scenes.update, ids[0], snapshot={"format": 99})
    reads = (database.commit(partial(scenes.fetch, which=each), scene_id=each) for each in ids[::-1])
    assert [isinstance(each, ValueError) for each in await asyncio.gather(*reads, return_exceptions=True)] == [
        False,
        True,
    ]


async def test_work_is_finished_when_its_caller_stops_waiting(database):
    waiting = asyncio.create_task(database.run(write, "kept"))
    await asyncio.sleep(0)
    waiting.cancel()
    async with asyncio.timeout(30):
        while not await database.run(written):
            pass


@pytest.mark.parametrize("kind", KINDS)
async def test_a_whole_game(database, kind):
    await database.run(characters.create, caller(KESS), "Vex", TypedSheet("Piloting 8"), False)
    game = await database.run(RandomPlay, kind, 1)
    await play_out(database, game)
    assert await database.run(scenes.fetch, game.scene.id) == game.scene


async def test_a_campaign_outside_its_scenes(database):
    gm, kess, run = caller(GM), caller(KESS), database.run
    scene = await run(start_pursuit, gm, PursuitOptions(KESS, autopilot=True), Random(0))
    assert [*await run(deliveries.owed)] == [scene.id]
    await run(deliveries.save, scene.id, scenes.Delivery(scene.revision, 0, {"board": 2**62}))
    await run(deliveries.remember_dm_channel, KESS.id, 2**62)
    assert [*await run(deliveries.owed)] == []

    await run(characters.create, kess, "Vex", TypedSheet("Piloting 8"), False)
    await run(characters.edit, kess, "vex", "Żółw\0 😀'; --", TypedSheet("Dex 3"))
    assert [each.name for each in await run(characters.listing, gm)] == ["Żółw 😀'; --"]
    assert "Żółw 😀'; --" in [each.name for each in (await run(scenes.fetch, scene.id)).table.cast.values()]
    await run(characters.delete, kess, "żółw 😀'; --")

    await run(points.award, gm, KESS, 3, "Daring")
    await run(points.spend, kess, 1, "Luck")
    assert dict((await run(points.statement, kess)).balances)["Kess"] == 4
    await run(points.refresh, gm)
    await run(check_ledger)

    await run(campaigns.summary, Caller(BRAM, 1, 2**62, 2**62))
    await run(campaigns.attach, gm, 2**62, manages_it=True)
    while await run(housekeeping.delete_some, Random(0)):
        pass
    await run(campaigns.add_gm, gm, BRAM)
    await run(campaigns.set_gm_role, gm, 2**62)
    await run(campaigns.set_preferences, kess, wants_dms=False)
    assert await run(campaigns.detach, gm, 2**62, Random(0)) == (await run(campaigns.summary, kess)).channel_ids
    assert [row["gm_role_id"] for row in (await run(every_row))["campaigns"]] == [2**62]


async def test_a_campaign_keeps_a_limited_number_of_maps(database):
    async def keep(name):
        await database.run(BATTLE_MAPS.save, caller(GM), parse_map(name, "Gate, players\nYard\nKeep, enemy"))

    for number in range(MAX_KEPT):
        await keep(f"Map {number}")
    with pytest.raises(Refusal, match="at most 20 maps"):
        await keep("Another")
    await keep("Map 3")
    await database.run(BATTLE_MAPS.delete, caller(GM), "Map 4")
    await keep("Another")
    assert len((await database.run(every_row))["maps"]) == MAX_KEPT

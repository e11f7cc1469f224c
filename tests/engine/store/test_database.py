"""Transactions, and every query, on both databases."""

import asyncio
from random import Random

import pytest

from engine.armournaut.battle.map_text import parse_map
from engine.kinds import KINDS
from engine.refusal import Refusal
from engine.service import campaigns, characters, deliveries, points, scenes
from engine.service.access import Caller
from engine.service.characters import TypedSheet
from engine.service.contests import BATTLE_MAPS, PursuitOptions, start_pursuit
from engine.service.maps import MAX_KEPT
from engine.store import scenes as stored_scenes
from engine.store.deliveries import owed
from tests.engine.store.common import check_ledger, play_out, write, written
from tests.support.databases import every_row
from tests.support.random_play import GM, PLAYERS, RandomPlay, caller

KESS, BRAM, _ = PLAYERS


def refuse(conn):
    write(conn, "refused")
    raise Refusal("No.")


async def test_refused_work_is_undone(database):
    with pytest.raises(Refusal):
        await database.run(refuse)
    assert await database.run(written) == set()


async def test_refused_work_leaves_its_neighbours_alone(database, other):
    work = (database.run(write, "before"), database.run(refuse), database.run(write, "after"))
    assert [type(each) for each in await asyncio.gather(*work, return_exceptions=True)] == [tuple, Refusal, tuple]
    assert await other.run(written) == {"before", "after"}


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
    assert await run(stored_scenes.on_autopilot) == [*await run(owed)] == [scene.id]
    await run(deliveries.save, scene.id, scenes.Delivery(scene.step, 0, {"board": 2**62}), {KESS.id: 2**62})
    assert [*await run(owed, scene.campaign.id)] == []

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
    await run(campaigns.attach, gm, 2**62)
    await run(campaigns.add_gm, gm, BRAM)
    await run(campaigns.set_gm_role, gm, 2**62)
    await run(campaigns.set_preferences, kess, wants_dms=False)
    summary = await run(campaigns.detach, gm, 2**62)
    assert summary == await run(campaigns.summary, kess)
    assert [row["gm_role_id"] for row in (await run(every_row))["campaigns"]] == [2**62]


async def test_a_campaign_keeps_a_limited_number_of_maps(database):
    async def keep(name):
        await database.run(BATTLE_MAPS.save, caller(GM), parse_map(name, "Gate, players\nYard\nKeep, enemy"))

    for number in range(MAX_KEPT):
        await keep(f"Map {number}")
    with pytest.raises(Refusal, match="at most 20 maps"):
        await keep("Another")
    await keep("map 3")
    await database.run(BATTLE_MAPS.delete, caller(GM), "Map 4")
    await keep("Another")
    assert len((await database.run(every_row))["maps"]) == MAX_KEPT

"""Faults that reach every table, so these run one at a time."""

import asyncio
import sqlite3
from contextlib import closing, contextmanager

import aiohttp

from tests.loopback.channels import DEFERRED, THINKING
from tests.loopback.program import eventually
from tests.loopback.table import Table


async def _health(world):
    url = f"http://127.0.0.1:{world.program.environment['HEALTH_PORT']}/health"
    async with aiohttp.request("GET", url) as response:
        return response.status, await response.json()


@contextmanager
def _write_lock(world):
    with closing(sqlite3.connect(world.program.environment["DATABASE_URL"].removeprefix("sqlite:///"))) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


async def a_dropped_gateway_loses_no_click(world):
    table, gateway = await world.pursuit(), world.discord.gateway
    assert await _health(world) == (200, {"database": True, "gateway": True})
    gateway.accepting.clear()
    await gateway.drop()

    async def reported():
        return await _health(world) == (503, {"database": True, "gateway": False})

    await eventually(reported)
    gateway.accepting.set()
    await table.player.click("Roll")  # dispatched before the bot is back
    await table.shows("to claim")
    assert (gateway.resumes, (await _health(world))[0]) == (1, 200)


async def a_slow_commit_is_answered_in_time_and_then_shown(world):
    table = await world.pursuit()
    with _write_lock(world):
        click = await table.player.click("Roll")
    assert click.type == DEFERRED and click.seconds < 3
    await table.shows("to claim")
    await world.delivered(table)


async def a_slow_private_answer_takes_the_place_of_its_deferral(world):
    table = Table(world.discord)
    with _write_lock(world):
        private, public = await asyncio.gather(table.gm.slash("campaign export"), table.gm.slash("roll", pool="5d6"))
    await world.told(private, "Campaign export")
    await world.told(public, "🎲")
    assert (private.type, len(private.replies), bool(private.upload)) == (THINKING, 1, True)
    assert world.discord.history(table.channel_id) == public.replies[1:]


async def a_locked_database_changes_nothing_and_says_so(world):
    table = await world.pursuit()
    before = await world.moves_made(table)
    with _write_lock(world):
        click = await table.player.click("Roll")
        assert await _health(world) == (503, {"database": False, "gateway": True})
        await world.told(click, "nothing changed")
    assert (await world.moves_made(table), table.player.dms) == (before, [])
    await world.finish(table)

"""Settings, logs, the flood limit and leases, each on its own."""

import asyncio
import logging
import time
from types import SimpleNamespace

import discord
import pytest
from pydantic import ValidationError

from bot.delivery import background
from bot.hosting import rate_limits
from bot.hosting.logs import hide_tokens
from bot.hosting.settings import Settings
from bot.interactions import flood
from engine.refusal import Refusal
from engine.service import deliveries, scenes
from engine.service.scenes import Delivery
from engine.store.deliveries import owed
from tests.support.play import pursuit


@pytest.mark.parametrize("typed", ["0,1,3", " 3, 0 - 1 ", "[0, 1, 3]", "0 1 3 3,"])
def test_shards_are_read_as_people_list_them(monkeypatch, typed):
    monkeypatch.setenv("SHARD_COUNT", "4")
    monkeypatch.setenv("SHARD_IDS", typed)
    assert Settings(_env_file=None).shard_ids == [0, 1, 3]


@pytest.mark.parametrize(
    ("count", "typed", "message"),
    [("", "0", "needs SHARD_COUNT"), ("2", "2", "from 0 to 1"), ("4", "3-1", "not “3-1”"), ("4", "all", "not “all”")],
)
def test_bad_shards_are_named(monkeypatch, count, typed, message):
    monkeypatch.setenv("SHARD_COUNT", count)
    monkeypatch.setenv("SHARD_IDS", typed)
    with pytest.raises(ValidationError, match=message):
        Settings(_env_file=None)


def test_a_traceback_from_any_library_loses_its_tokens(monkeypatch, capsys):
    monkeypatch.setattr(logging.getLogger(), "handlers", [logging.StreamHandler()])
    hide_tokens("bot.token")
    error = OSError("Can't write request body for /api/v10/interactions/12/aW50-ZX_J/callback")
    logging.getLogger("elsewhere").warning("Bot %s at /webhooks/9/aW50", "bot.token", exc_info=error)
    assert capsys.readouterr().err.splitlines() == [
        "Bot [token] at /webhooks/9/[token]",
        "OSError: Can't write request body for /api/v10/interactions/12/[token]/callback",
    ]


def test_the_flood_limit_lifts_after_a_minute(monkeypatch):
    limit = flood.FloodLimit(1)
    monkeypatch.setattr(flood.time, "monotonic", lambda: now)
    now = 0
    limit.admit(1)
    now = 45
    with pytest.raises(Refusal, match="in 15 s"):
        limit.admit(1)
    now = 60
    limit.admit(1)


async def test_stuck_scenes_do_not_hold_up_the_rest_of_a_catch_up(monkeypatch):
    monkeypatch.setattr(background, "_STUCK_AFTER", 0.001)
    work, reached = background.Background(), asyncio.Event()

    async def last():
        reached.set()
        return True

    work.work_through({**dict.fromkeys(range(20), asyncio.Event().wait), "last": last})
    assert await asyncio.wait_for(reached.wait(), 10)
    await work.close()


async def test_a_process_that_lost_its_lease_saves_nothing_and_has_the_board_redrawn(server):
    await pursuit(server)
    run = server.bot.database.run
    scene, taken = await run(deliveries.take_lease, 1, 100.0, 106.0)
    assert taken and not (await run(deliveries.take_lease, 1, 105.0, 111.0))[1]
    assert (await run(deliveries.take_lease, 1, 107.0, 113.0))[1]
    assert await run(deliveries.release_lease, 1, 113.0, scene.delivery)
    assert not await run(deliveries.release_lease, 1, 106.0, Delivery(0, 0, {}))
    assert (await run(scenes.find, 1)).delivery == scene.delivery
    assert await run(owed) == {1: scene.revision + 1}


async def test_rate_limit_buckets_are_swept_now_and_then_and_not_for_each_new_one(monkeypatch):
    looked_at, now = [], time.monotonic() + 1000
    monkeypatch.setattr(discord.http.Ratelimit, "is_inactive", lambda bucket: looked_at.append(bucket))
    monkeypatch.setattr(rate_limits, "time", SimpleNamespace(monotonic=lambda: now))
    http = discord.http.HTTPClient(asyncio.get_running_loop())
    rate_limits.sweep_rarely(http)
    for channel in range(300):
        http.get_ratelimit(str(channel))
    assert looked_at == []
    now += 31
    http.get_ratelimit("another")
    assert len(looked_at) == 301

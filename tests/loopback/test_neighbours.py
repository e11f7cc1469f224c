"""The installed program beside a hostile server, and beside a second copy of itself."""

import asyncio
import json
import sys
import time

import pytest

from tests.loopback.discord_server import DiscordServer
from tests.loopback.person import Person, a_file
from tests.loopback.program import Program, eventually
from tests.loopback.table import Table

_ACCENTS = ("Name,Aid\n" + "\u0301" * 25_000 + "\u0316" * 25_000).encode()
_DECK = "Add " + "starterx99" * 150 + ", Remove 2H" * 220
_KEYS = b",".join(b'"%x":0' % number for number in range(1_000_000))


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the program's use of CPU and memory from /proc")
async def test_games_go_on_while_another_server_sends_inputs_that_are_made_to_stall(tmp_path, database_path):
    async with DiscordServer() as discord, Program(discord, tmp_path, DATABASE_URL=f"sqlite:///{database_path}") as bot:
        await bot.start()
        await discord.join(elsewhere := discord.new_id())
        stranger, table = Person(discord, "Oda", discord.new_channel(guild_id=elsewhere)), Table(discord)
        exported = await stranger.slash("campaign export")
        campaign = json.dumps(json.loads(await eventually(lambda: exported.upload))).encode()[:-1] + b"," + _KEYS + b"}"

        async def refused(limit, command, **options):
            made = await stranger.slash(command, **options)
            assert limit in await eventually(lambda: made.text) and made.refused

        before = bot.cpu_seconds
        for kind, options in (("pursuit", {}), ("battle", {"turns": 1})):
            await table.start(kind, **options)
            await asyncio.gather(
                table.finish(),
                refused("4000 characters", "character import", file=a_file(discord, _ACCENTS)),
                refused("108 cards", "character create", name="Bomb", pools=_DECK),
                refused("200,000 values", "campaign import", file=a_file(discord, campaign)),
            )
            assert table.finished
        # Read without bounds, each input takes 14 s or 1.3 GB.
        assert bot.cpu_seconds - before < 8 and bot.peak_megabytes < 400
        assert "Traceback" not in bot.output


async def test_a_second_program_is_refused_and_a_restart_after_a_kill_does_not_wait(tmp_path, database_url):
    async def seconds_to_start():
        began = time.monotonic()
        await first.start()
        return time.monotonic() - began

    (folder := tmp_path / "second").mkdir()
    async with (
        DiscordServer() as discord,
        Program(discord, tmp_path, DATABASE_URL=database_url) as first,
        Program(discord, folder, DATABASE_URL=database_url) as second,
    ):
        usual, table = await seconds_to_start(), Table(discord)
        await table.start("pursuit")
        session = discord.gateway.sessions[0]
        assert await asyncio.wait_for((await second.launch()).wait(), 30) == 1
        (line,) = second.output.splitlines()
        assert line.startswith("Setpiece is already running") and discord.gateway.sessions[0] is session
        await table.move()
        await first.kill()
        assert await seconds_to_start() < 2 * usual + 2  # less than any lease, however busy the machine
        await table.move()

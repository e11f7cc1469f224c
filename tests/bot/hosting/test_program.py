"""`setpiece run` itself, from another folder, over real sockets and with real dice."""

import asyncio

import pytest

from tests.loopback import faults
from tests.loopback.discord_server import NOWHERE, TOKEN, DiscordServer
from tests.loopback.person import Person
from tests.loopback.program import Program, eventually
from tests.support.messages import text_of


@pytest.fixture
async def program(tmp_path):
    async with DiscordServer() as discord, Program(discord, tmp_path) as running:
        yield running


async def test_a_pursuit_and_a_battle_are_played_to_the_flag_with_a_form_kept_open_through_a_kill(program):
    discord = program.discord
    channel_id = discord.new_channel()
    gm, kess = Person(discord, "Morgan", channel_id), Person(discord, "Kess", channel_id)

    async def shown(text):
        await discord.until(lambda: text in text_of(discord.history(gm.channel_id)[-1]["components"]), channel_id)

    async def restart():
        await program.kill()
        await program.start()

    async def kess_wins():
        await kess.claim(12)
        await gm.claim(0)
        await gm.click("Accept")
        await kess.click("Accept")

    await program.start()
    await gm.slash("pursuit start", player=kess)
    for score in (1, 2, 3):
        await kess.click("Roll")
        await kess_wins()
        await shown(f"Score {score}–0")
    await shown("🏁 The pursued gets away")

    await gm.slash("battle start", player=kess)
    for target in ("Slag Heap", "Old Bridge"):
        if target == "Slag Heap":
            await kess.click("Roll")
        await kess_wins()
        await kess.click("Go first")
        form = await kess.pick("Attack", target)
        if target == "Old Bridge":
            await restart()
        await kess.submit(form, skill="Deceive")
        await kess_wins()
        if target == "Slag Heap":
            await gm.click("Pass")
    await shown("🏁 Victory to Players by Key segment")

    program.process.terminate()
    assert await asyncio.wait_for(program.process.wait(), 10) == 0
    assert (discord.portal.syncs, discord.gateway.identified["intents"]) == (1, 1)
    assert "oauth2/authorize?client_id=900&scope=bot+applications.commands&permissions=274877959168" in program.output
    assert not any(each in program.output for each in ("Traceback", "WARNING", "🎲", TOKEN))


@pytest.mark.parametrize(
    ("environment", "message"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "wrong"}, "Discord rejected DISCORD_TOKEN"),
        ({"DATABASE_URL": "sqlite:///output.log/games.db"}, "Can't use the database at output.log/games.db"),
        ({"DATABASE_URL": "games.db"}, "DATABASE_URL must name"),
    ],
)
async def test_a_bad_start_gets_one_clear_message(program, environment, message):
    process = await program.launch(**environment, LOG_LEVEL="")
    assert await process.wait() == 1
    (line,) = program.output.splitlines()
    assert line.startswith(message)


async def test_a_refused_sync_is_a_failed_start_only_if_it_leaves_no_commands(program):
    discord = program.discord
    discord.fail(NOWHERE, "sync", faults.NO_ACCESS)
    assert await asyncio.wait_for((await program.launch(LOG_LEVEL="")).wait(), 20) == 1
    (line,) = program.output.splitlines()
    assert line.startswith("Discord refused the slash commands") and discord.gateway.identified is None
    discord.portal.sync([{"type": 1, "name": "help", "description": "An older one", "integration_types": [0]}])
    await program.start()
    assert "the old ones stay" in program.output


async def test_settings_come_from_a_dot_env_file_as_windows_saves_it_and_a_crash_loop_is_slowed(program):
    del program.environment["DISCORD_TOKEN"]
    (program.folder / ".env").write_bytes(
        f'\ufeffDISCORD_TOKEN = "{TOKEN} "\r\nDATABASE_URL=sqlite:///games.db\r\n'.encode()
    )
    program.discord.connections_left = 10
    await program.launch()
    await eventually(lambda: "only 10 more connections today, so this one waits 360 s" in program.output)
    assert (program.folder / "games.db").exists() and program.discord.gateway.identified is None

"""`setpiece run` itself, from another folder, over real sockets and with real dice."""

import asyncio

import pytest

from tests.loopback.discord_server import TOKEN, DiscordServer
from tests.loopback.program import Person, Program
from tests.support.messages import text_of


@pytest.fixture
async def program(tmp_path):
    async with DiscordServer() as discord:
        running = Program(discord, tmp_path)
        yield running
        await running.kill()


async def test_a_pursuit_and_a_battle_are_played_to_the_flag_through_kills(program):
    discord = program.discord
    gm, kess = Person(discord, 1, "Morgan"), Person(discord, 2, "Kess")

    async def shown(text):
        await discord.until(lambda: text in text_of(discord.history(gm.channel_id)[-1]["components"]))

    async def restart():
        await program.kill()
        await program.start()

    async def kess_wins(*, interrupt=False):
        await claim(kess, "Claim 12")
        if interrupt:
            await restart()
        await claim(gm, "Claim 0")
        await gm.click("Accept")
        await kess.click("Accept")

    async def claim(person, label):
        card = await discord.until(lambda: [m for m in discord.history(person.id)[-1:] if "Claim 0" in str(m)])
        on_button = f"'label': '{label}', 'value'" not in str(card)
        await (person.click(label, in_dm=True) if on_button else person.pick("claim", label, in_dm=True))

    await program.start()
    await gm.slash("pursuit start", kess)
    for score in (1, 2, 3):
        await kess.click("Roll")
        await kess_wins(interrupt=score == 2)
        await shown(f"Score {score}–0")
    await shown("🏁 The pursued gets away")

    await gm.slash("battle start", kess)
    for target in ("Slag Heap", "Old Bridge"):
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
    assert (discord.syncs, discord.identified["intents"]) == (1, 1)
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


async def test_settings_come_from_a_dot_env_file_as_windows_saves_it(program):
    del program.environment["DISCORD_TOKEN"]
    (program.folder / ".env").write_bytes(
        f'\ufeffDISCORD_TOKEN = "{TOKEN} "\r\nDATABASE_URL=sqlite:///games.db\r\n'.encode()
    )
    await program.start()
    assert (program.folder / "games.db").exists()

"""Every public function in scenarios/ is a test. They share one process, most of them at the same time."""

import asyncio
import inspect
import shutil
import socket

import pytest

from engine.store.database import Database
from tests.loopback import audit
from tests.loopback.discord_server import TOKEN, DiscordServer
from tests.loopback.program import Program
from tests.loopback.scenarios import clicks, discord_faults, documented, whole_bot
from tests.loopback.scenarios.world import World


def scenarios_in(*modules):
    return [
        each
        for module in modules
        for name, each in inspect.getmembers(module, inspect.iscoroutinefunction)
        if each.__module__ == module.__name__ and not name.startswith("_")
    ]


TOGETHER, ALONE = scenarios_in(clicks, discord_faults, documented), scenarios_in(whole_bot)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@pytest.fixture(scope="module")
def played(empty_database, tmp_path_factory):
    """Each scenario's failure or None, and the bot's log."""
    folder = tmp_path_factory.mktemp("scenarios")
    url = f"sqlite:///{shutil.copy(empty_database, folder / 'setpiece.db')}"
    settings = {"DATABASE_URL": url, "HEALTH_PORT": str(free_port()), "FLOOD_LIMIT": ""}

    async def play():
        async with (
            Database(url) as database,
            DiscordServer() as discord,
            Program(discord, folder, **settings) as program,
        ):
            await program.start()
            world, failures = World(discord, program, database), {}
            for group in (TOGETHER, *([each] for each in ALONE)):
                running = (asyncio.wait_for(each(world), 60) for each in group)
                failures.update(zip(group, await asyncio.gather(*running, return_exceptions=True), strict=True))
            await database.run(audit.check_ledger)
            return failures, program.output

    return asyncio.run(play())


@pytest.mark.parametrize("scenario", TOGETHER + ALONE)
def test_survived(played, scenario):
    if failure := played[0][scenario]:
        raise failure


def test_the_debug_log_of_it_all_holds_no_token_dice_or_crash(played):
    log = played[1]
    assert "Couldn't post a card" in log
    assert [each for each in (TOKEN, "secret-", "🎲", "\\ud83c\\udfb2", "dice", "Traceback") if each in log] == []
    assert all("The database failed" in line for line in log.splitlines() if " ERROR " in line)

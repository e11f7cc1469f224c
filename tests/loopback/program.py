"""The installed program, in a process of its own."""

import asyncio
import os
import sys
from pathlib import Path

from tests.loopback.discord_server import TOKEN

# CI points this at a clean install of the wheel too.
PROGRAM = os.environ.get("SETPIECE_PROGRAM") or Path(sys.executable).with_name("setpiece")


class Program:
    def __init__(self, discord, folder, *, shard=None, command=None, **environment):
        self.command = command or (PROGRAM, "run")
        self.discord = discord
        self.folder = folder
        self.shard = shard or 0
        self.process = None
        self._log = folder / ("output.log" if shard is None else f"shard{shard}.log")
        shards = {} if shard is None else {"SHARD_COUNT": str(discord.gateway.shard_count), "SHARD_IDS": str(shard)}
        self.environment = {
            "PYTHONPATH": str(Path(__file__).with_name("site")),
            "LOOPBACK_PORT": str(discord.port),
            "HOME": str(folder),
            "DISCORD_TOKEN": TOKEN,
            "LOG_LEVEL": "debug",
            "FLOOD_LIMIT": "0",  # tables click far faster than people
            **shards,
            **environment,
        }

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self.kill()

    @property
    def output(self):
        return self._log.read_text()

    @property
    def cpu_seconds(self):
        user, system = self._proc("stat").rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    @property
    def megabytes(self):
        return self._megabytes("VmRSS")

    @property
    def peak_megabytes(self):
        return self._megabytes("VmHWM")

    async def launch(self, **environment):
        with self._log.open("a") as log:
            self.process = await asyncio.create_subprocess_exec(
                *self.command, cwd=self.folder, env=self.environment | environment, stdout=log, stderr=log
            )
        return self.process

    async def start(self, **environment):
        await self.launch(**environment)
        await asyncio.wait_for(self.discord.gateway.session(self.shard), 60)

    async def kill(self):
        if self.process and self.process.returncode is None:
            self.process.kill()
            await self.process.wait()
            await eventually(lambda: self.shard not in self.discord.gateway.sessions)

    def _megabytes(self, measure):
        return int(self._proc("status").partition(f"{measure}:")[2].split()[0]) / 1024

    def _proc(self, name):
        return Path(f"/proc/{self.process.pid}/{name}").read_text()


async def eventually(check, seconds=30):
    """Polls for what no call to the stand-in announces. The check may be a coroutine function."""
    async with asyncio.timeout(seconds):
        while True:
            found = check()
            if found := (await found if asyncio.iscoroutine(found) else found):
                return found
            await asyncio.sleep(0.02)

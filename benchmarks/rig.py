"""A bot in a process of its own, and the stand-in for Discord that drives it from this one."""

import asyncio
import sqlite3
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Coroutine, Iterable, Sequence
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tests.loopback.discord_server import DiscordServer
from tests.loopback.program import Program

CEILING = (sys.executable, str(Path(__file__).with_name("ceiling.py")))


@dataclass
class Rig:
    discord: Any
    program: Any
    database: Path

    @property
    def cpu_seconds(self) -> float:
        return float(self.program.cpu_seconds)

    @property
    def megabytes(self) -> float:
        return float(self.program.megabytes)

    async def restart(self) -> float:
        """The seconds from launch until it is on the gateway."""
        await self.program.kill()
        began = time.perf_counter()
        await self.program.start()
        return time.perf_counter() - began

    @property
    def stored_bytes(self) -> int:
        with closing(sqlite3.connect(self.database)) as connection:
            used = "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count"
            return int(connection.execute(f"{used}, pragma_page_size").fetchone()[0])


@asynccontextmanager
async def running(command: Sequence[str] | None = None) -> AsyncIterator[Rig]:
    """`setpiece run`, unless another command is given."""
    with scratch() as folder:
        database = Path(folder, "setpiece.db")
        settings = {"DATABASE_URL": f"sqlite:///{database}", "LOG_LEVEL": "info"}
        async with (
            DiscordServer(checked=False) as discord,
            Program(discord, Path(folder), command=command, **settings) as program,
        ):
            await program.start()
            yield Rig(discord, program, database)
            if "Traceback" in program.output:
                raise RuntimeError(program.output[-4000:])


def scratch() -> tempfile.TemporaryDirectory[str]:
    """In the working folder, since the system's temporary one may be in memory, where a sync is free."""
    return tempfile.TemporaryDirectory(prefix="benchmark-", dir=Path.cwd())


@asynccontextmanager
async def meanwhile(loops: Iterable[Coroutine[Any, Any, None]]) -> AsyncIterator[None]:
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(each) for each in loops]
        yield
        for task in tasks:
            task.cancel()


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def print_table(*rows: Sequence[object]) -> None:
    heading, *body = (f"| {' | '.join(map(str, row))} |" for row in rows)
    print(heading, "|---" * len(rows[0]) + "|", *body, "", sep="\n", flush=True)


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.{0 if seconds >= 0.1 else 1}f} ms"

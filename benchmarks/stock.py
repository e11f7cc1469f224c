"""Filling a table's campaign with a long past, many characters or a long scene."""

import sqlite3
from contextlib import closing
from random import Random
from typing import Any

from benchmarks.rig import Rig
from engine.armournaut.skills import Skill
from engine.store import tables
from tests.loopback.person import a_file
from tests.loopback.table import KINDS

_PLAYED = 20
_SYLLABLES = ("ka", "ren", "vo", "sha", "mi", "tor", "el", "dra", "us", "bel", "no", "quin")


async def finished_scenes(rig: Rig, table: Any, total: int) -> None:
    """A few games of each kind are played, and their rows are then copied while the bot is stopped."""
    for game in range(_PLAYED):
        await table.play(KINDS[game % len(KINDS)])
    await rig.program.kill()
    with closing(sqlite3.connect(rig.database)) as connection, connection:
        connection.execute("UPDATE scenes SET created_at = datetime('now', '-1 year'), delivered_revision = revision")
        stored = _PLAYED
        while more := min(stored, total - stored):
            for each in (tables.scenes, tables.seats, tables.journal, tables.rolls):
                key = "id" if each is tables.scenes else "scene_id"
                values = ", ".join(f"{name} + {stored}" if name == key else name for name in each.c.keys())  # noqa: SIM118
                connection.execute(f"INSERT INTO {each.name} SELECT {values} FROM {each.name} WHERE {key} <= {more}")
            stored += more
    await rig.program.start()


def roster(total: int, seed: int = 0) -> bytes:
    rng, names = Random(0), set[str]()
    while len(names) < total:
        names.add(" ".join("".join(rng.sample(_SYLLABLES, 3)).title() for _ in range(2)))
    rng.seed(seed)
    rows = (",".join([name, *(str(rng.randint(3, 10)) for _ in Skill)]) for name in sorted(names))
    return "\n".join([",".join(["Name", *Skill]), *rows]).encode()


async def characters(table: Any, total: int) -> None:
    preview = await table.gm.slash("character import", file=a_file(table.discord, roster(total)))
    await table.discord.until(lambda: "Import" in preview.text, table.channel_id)
    await table.gm.click("Import", on=preview.replies[-1])


async def pick_a_skill(table: Any) -> Any:
    """A move of a pursuit that can be made any number of times."""
    board = table.board
    menu = next(each for each in board.controls if ":PickSkill:" in each["custom_id"])
    made = await table.player.use(board.message, menu, table.rng.choice(menu["options"])["value"])
    await table.discord.until(lambda: table.board.components is not board.components, table.channel_id)
    return made


async def long_scene(table: Any, steps: int) -> None:
    await table.start("pursuit")
    for _ in range(steps):
        await pick_a_skill(table)

"""Four players against six guards, in C22 combat.

Each walks up to an opponent and makes one attack. Its target opposes if it can, and loses 2 health to a hit,
which a guard survives once.
"""

import math
import re
from functools import partial
from typing import cast

from benchmarks.pace_kinds.table import Scenario, Table, User
from engine.c22.encounter.grid import Grid
from engine.c22.encounter.ready_maps import CARGO_BAY
from engine.kinds import PLAYERS

ROUNDS = 3
_NAMES = ("Spike", "Faye", "Jet", "Ed")
_GRID = cast(Grid, CARGO_BAY.layout)


async def _start(table: Table, *, autopilot: bool = False) -> None:
    for player, name in zip(table.players, _NAMES, strict=True):
        await player.slash("character create", name=name, pools="Brawling +1, Health 20")
    await table.gm.slash("encounter start", scale="combat", npcs="Guard x6: 4", party=True)
    if autopilot:
        await table.gm.slash("scene autopilot")


async def _move(table: Table, user: User) -> None:
    if "oppose" in table.asked(user):
        await (await user.click("Oppose")).submit()
        return
    hand, (target, distance) = table.secret_card(user), _nearest_opponent(table, user)
    moves = [(label, each["label"]) for label in hand.labels if "Move to…" in label for each in hand.options(label)]
    if table.notes.pop("attacked", False):
        if "❌" not in table.board.text.rpartition("Brawling")[2]:
            await (await table.gm.click("Health")).submit(health="-2")
        await user.click("End turn", hand)
    elif distance <= 1:
        form = await user.click("Aim or modify a check", hand)
        await form.submit(skill="Brawling", place=form.field("place")["options"][0]["label"], aim=target)
        table.notes["attacked"] = True
    elif moves:
        await user.pick(*min(moves, key=lambda each: _left_to_go(table, each[1], target)), hand)
    else:
        await user.click("End turn", hand)


def _places(table: Table) -> dict[str, int]:
    """Where everyone who isn't down is, the one who is acting first."""
    entries = re.findall(r"^([^\s💀]+) `\w+` \**([\w ]+?)\**(?: `.+`)? · ([A-Z]\d+)", table.board.text, re.MULTILINE)
    return {name: _GRID.find(place) for mark, name, place in sorted(entries, key=lambda each: "▶" not in each[0])}


def _nearest_opponent(table: Table, user: User) -> tuple[str, int]:
    places = _places(table)
    own = next(iter(places.values()))
    apart = {name: _GRID.apart(own, place) for name, place in places.items() if (name in _NAMES) == (user is table.gm)}
    return min(apart.items(), key=lambda each: each[1])


def _left_to_go(table: Table, option: str, target: str) -> float:
    if option.startswith("Next to"):
        return 0 if option == f"Next to {target}" else math.inf
    return _GRID.paths(_places(table)[target])[_GRID.find(option)]


_NAME = f"C22 combat, 4 v 6, {ROUNDS} rounds"
SCENARIOS = [Scenario(_NAME, "scene", _start, _move, rounds=ROUNDS)]
if "encounter" in PLAYERS:
    SCENARIOS += [Scenario(f"{_NAME}, autopilot", "scene", partial(_start, autopilot=True), _move, rounds=ROUNDS)]

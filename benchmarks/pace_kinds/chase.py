"""Four players flee two NPCs, one faster than they are and one slower. Targets are raised so that nobody leaves."""

from functools import partial

from benchmarks.pace_kinds.table import Scenario, Table, User
from engine.kinds import PLAYERS

ROUNDS = 5


async def _start(table: Table, *, autopilot: bool = False) -> None:
    gm = table.gm
    await gm.slash("chase start", npcs="Hound (7, Speed 14), Guard (6, Speed 8)")
    for player in table.players:
        await player.click("Join as quarry")
    for role in ("All quarry", "All pursuers"):
        await (await gm.pick("Circumstances", role)).submit(other_amount="20")
    if autopilot:
        await gm.slash("scene autopilot")
    await gm.click("Begin")


async def _move(table: Table, user: User) -> None:
    labels = table.board.labels
    if user is table.gm and "Set terms" in labels:
        await (await user.click("Set terms")).submit(skill="Brawl")
        return
    together = [label for label in labels if label.startswith("Roll") and label.endswith("NPCs")]
    await user.click(next(each for each in (*together, "Roll", "Keep terms", "Nobody pays") if each in labels))


_NAME = f"Chase, 4 v 2, {ROUNDS} rounds"
SCENARIOS = [Scenario(_NAME, "scene", _start, _move, rounds=ROUNDS)]
if "chase" in PLAYERS:
    SCENARIOS += [Scenario(f"{_NAME}, autopilot", "scene", partial(_start, autopilot=True), _move, rounds=ROUNDS)]

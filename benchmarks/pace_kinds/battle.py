"""Four players against two commanders on Glasswater Station. Everyone attacks, with the first tactic offered."""

from benchmarks.pace_kinds.exchange import claim_or_answer, exchanges
from benchmarks.pace_kinds.table import Scenario, Table, User


async def _start(table: Table) -> None:
    await table.gm.slash("battle start", map="Glasswater Station", commanders=2)
    for player in table.players:
        await player.click("Join")
    await table.gm.click("Begin")


async def _move(table: Table, user: User) -> None:
    if await claim_or_answer(table, user):
        return
    board = table.board
    if menus := [label for label in board.labels if label.lower().endswith("attack…")]:
        menu = menus[-1 if user is table.gm else 0]
        form = await user.pick(menu, table.rng.choice(board.options(menu))["label"])
        await form.submit(skill=form.field("skill")["options"][0]["label"])
    elif "Defend with…" in board.labels:
        await user.pick("Defend with…", board.options("Defend with…")[0]["label"])
    else:
        await user.click(board.labels[0])  # to roll, go first or defend


SCENARIOS = [Scenario("Battle, 4 v 2", "exchange", _start, _move, exchanges)]

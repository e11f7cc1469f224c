"""One player, pursued by the GM."""

from benchmarks.pace_kinds.exchange import claim_or_answer, exchanges
from benchmarks.pace_kinds.table import Scenario, Table, User


async def _start(table: Table) -> None:
    await table.gm.slash("pursuit start", player=table.players[0])


async def _move(table: Table, user: User) -> None:
    if not await claim_or_answer(table, user):
        await user.click("Roll")


SCENARIOS = [Scenario("Pursuit, 1 v 1", "exchange", _start, _move, exchanges)]

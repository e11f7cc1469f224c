"""The calls that count towards Discord's 50 a second, for each kind of scene: python -m benchmarks.calls [games]"""

import asyncio
import sys
from collections import Counter
from typing import Any

from benchmarks.rig import Rig, print_table, running
from tests.loopback.table import KINDS, Table

_SETTLED = 0.02  # seconds without a call


async def _settle(discord: Any) -> None:
    seen = None
    while seen != discord.calls:
        seen = discord.calls.copy()
        await asyncio.sleep(_SETTLED)


async def count(rig: Rig, kind: str, games: int, *, by_post: bool) -> tuple[object, ...]:
    """Each move waits for the last one's calls, so that none are saved by sharing a board."""
    discord, table = rig.discord, Table(rig.discord)
    discord.by_post = by_post
    calls: Counter[str] = Counter()
    most = 0
    await table.play(kind)  # opens their DMs, which is done once for each user
    for _ in range(games):
        await table.start(kind)
        await _settle(discord)
        before, last = discord.calls.copy(), discord.rationed_calls
        while await table.move():
            await _settle(discord)
            most, last = max(most, discord.rationed_calls - last), discord.rationed_calls
        calls += discord.calls - before
    moves = sum(game.made.total() for game in table.games[1:])
    rationed = calls["post"] + calls["edit"] + calls["read"]
    each = (f"{total / moves:.2f}" for total in (calls["post"], calls["edit"], calls["read"], rationed))
    rolls = sum(game.made["Roll"] for game in table.games[1:]) if kind == "pursuit" else 0
    if rolls:
        print(f"A pursuit round: {rationed / rolls:.1f} calls")
    return kind.title(), moves, *each, most, f"{calls['upload'] / moves:.2f}"


async def main(games: int = 20) -> None:
    heading = ("Scene", "Moves", "Posts a move", "Edits", "Reads", "All", "Most for one move", "Uploads a move")
    async with running() as rig:
        for by_post in (False, True):
            print("With over 15 minutes between clicks" if by_post else "In live play")
            print_table(heading, *[await count(rig, kind, games, by_post=by_post) for kind in KINDS])


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))

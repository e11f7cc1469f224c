"""A GM and four players at the real bot, who know only what its cards show."""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

User = Any  # of tests/support/server.py


class Table:
    def __init__(self, server: Any, seed: int) -> None:
        self.server = server
        self.rng = Random(seed)
        self.gm = server.gm
        self.players = [server.kess, server.bram, server.user("Oda"), server.user("Tam")]
        self.everyone = [self.gm, *self.players]
        self.notes: dict[object, Any] = {}  # whatever people keep in mind from one move to the next

    @property
    def board(self) -> Any:
        return self.server.board

    def asked(self, user: User) -> str:
        """The board's lines that wait for the user."""
        return "\n".join(line for line in self.board.text.splitlines() if "⏳" in line and f"<@{user.id}>" in line)

    def secret_card(self, user: User) -> Any:
        """The user's latest DM that still has controls, if any."""
        return next((each for each in reversed(user.dms) if each.labels), None)

    def round(self) -> int:
        found = re.search(r"Round (\d+)", self.board.text)
        return int(found[1]) if found else 0


@dataclass(frozen=True)
class Scenario:
    name: str
    unit: str  # what its figures are given for
    start: Callable[[Table], Awaitable[None]]  # not counted
    move: Callable[[Table, User], Awaitable[object]]  # one thing that the board asks of the user
    units: Callable[[Sequence[object]], int] = lambda _: 1  # given the scene's events
    rounds: int | None = None  # after which it is left unfinished

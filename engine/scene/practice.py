"""A practice game: one person against the autopilot, with the cast that it began with."""

from collections.abc import Iterable
from dataclasses import replace

from engine.scene.moves import AddSeats, AskToJoin, Join, Remove, Skip, TakeOver
from engine.scene.view import Decision

CLOSED = (AddSeats, AskToJoin, Join, Remove, Skip, TakeOver)


def restricted(decisions: Iterable[Decision]) -> list[Decision]:
    """The decisions, less the moves that change the cast or pass someone over, unless play is waiting for one."""
    kept = (
        each if each.awaited else replace(each, moves=tuple(move for move in each.moves if move not in CLOSED))
        for each in decisions
    )
    return [each for each in kept if each.awaited or each.moves]

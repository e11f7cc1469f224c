"""Two sides, and values kept for each."""

from enum import IntEnum
from typing import TypeVar

T = TypeVar("T")
Pair = tuple[T, T]


class Side(IntEnum):
    """An index into a Pair. Each kind of scene has its own names for them."""

    LEFT = 0
    RIGHT = 1

    @property
    def other(self) -> "Side":
        return Side(1 - self)


def pair(side: Side, own: T, other: T) -> Pair[T]:
    return (own, other) if side is Side.LEFT else (other, own)


def with_side(values: Pair[T], side: Side, value: T) -> Pair[T]:
    return pair(side, value, values[side.other])


def higher(counts: Pair[int]) -> Side | None:
    return None if counts[0] == counts[1] else Side(counts[1] > counts[0])

"""Randomness, and the record of whose it was."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Protocol, TypeVar

from engine.scene.names import Name

T = TypeVar("T")


class DiceSource(Protocol):
    def randint(self, a: int, b: int, /) -> int: ...


@dataclass
class Throw:
    """One seat's dice or cards. Rules have no other randomness, so undo and the dice record miss none."""

    rng: Random = field(repr=False)
    seat: int
    name: Name
    user_id: int
    secret: bool
    sides: int = 0
    faces: list[int] = field(default_factory=list, repr=False)
    cards: int = 0

    def randint(self, lowest: int, highest: int, /) -> int:
        self.sides = highest
        self.faces.append(self.rng.randint(lowest, highest))
        return self.faces[-1]

    def choice(self, pile: Sequence[T]) -> T:
        self.cards += 1
        return self.rng.choice(pile)

"""Pools, throws and odds."""

from fractions import Fraction
from functools import cache

import icepool

from engine.armournaut.skills import Skill
from engine.records import record
from engine.scene.chance import DiceSource
from engine.scene.names import Name
from engine.scene.table import Play

MAX_POOL = 30
_SUCCESSES = {1: 0, 2: 0, 3: 0, 4: 1, 5: 1, 6: 2}

Dice = tuple[int, ...]


@record
class Modifier:
    source: str
    dice: int


@record
class Roller:
    """Who rolls what, and how the pool was reached."""

    seat: int
    name: Name
    skill: Skill
    base: int
    modifiers: tuple[Modifier, ...] = ()

    @property
    def pool(self) -> int:
        return self.base + sum(modifier.dice for modifier in self.modifiers) if self.modifiers else self.base


@record
class OpenRoll:
    roller: Roller
    dice: Dice

    @property
    def successes(self) -> int:
        return successes(self.dice)


def throw(pool: int, rng: DiceSource) -> Dice:
    return tuple(sorted((rng.randint(1, 6) for _ in range(pool)), reverse=True))


def roll_openly(roller: Roller, play: Play) -> OpenRoll:
    return OpenRoll(roller, throw(roller.pool, play.throw(roller.seat)))


def successes(dice: Dice) -> int:
    return sum(_SUCCESSES[face] for face in dice)


@cache
def distribution(pool: int) -> tuple[Fraction, ...]:
    """The exact chance of each number of successes, from none to twice the pool."""
    return tuple((pool @ icepool.Die(list(_SUCCESSES.values()))).probabilities())


@cache
def chance(pool: int, difficulty: int) -> float:
    """The exact chance that a pool meets a Difficulty."""
    return float(sum(distribution(pool)[max(0, difficulty) :]))

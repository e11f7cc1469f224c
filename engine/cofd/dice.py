"""Pools of ten-sided dice, and throwing them."""

from dataclasses import replace
from enum import StrEnum

from engine.records import record
from engine.scene.chance import DiceSource

MAX_POOL = 50
SUCCESS = 8  # the lowest face that counts
EXCEPTIONAL, EASED_EXCEPTIONAL = 5, 3
WILLPOWER_DICE = 3


class Result(StrEnum):
    DRAMATIC = "dramatic failure"
    FAILURE = "failure"
    SUCCESS = "success"
    EXCEPTIONAL = "exceptional success"


@record
class Term:
    source: str  # empty for a bare number
    dice: int


@record
class Pool:
    """The dice to throw, and how their number was reached."""

    traits: tuple[Term, ...] = ()
    modifiers: tuple[Term, ...] = ()
    again: int | None = 10  # the lowest face that adds a die
    rote: bool = False
    eased_by: str = ""  # the Merit or Condition that makes fewer successes exceptional

    @property
    def dice(self) -> int:
        return sum(term.dice for term in (*self.traits, *self.modifiers))

    @property
    def is_chance(self) -> bool:
        return self.dice < 1

    def plus(self, source: str, dice: int) -> "Pool":
        return replace(self, modifiers=(*self.modifiers, Term(source, dice))) if dice else self


@record
class Die:
    faces: tuple[int, ...]  # its own, then those of the dice that it added
    discarded: int | None = None  # the failed face that rote threw again


@record
class Roll:
    pool: Pool
    dice: tuple[Die, ...]

    @property
    def successes(self) -> int:
        lowest = 10 if self.pool.is_chance else SUCCESS
        return sum(face >= lowest for die in self.dice for face in die.faces)

    @property
    def result(self) -> Result:
        if self.successes:
            needed = EASED_EXCEPTIONAL if self.pool.eased_by else EXCEPTIONAL
            return Result.EXCEPTIONAL if self.successes >= needed else Result.SUCCESS
        return Result.DRAMATIC if self.pool.is_chance and self.dice[0].faces == (1,) else Result.FAILURE


def failing_faces(*, chance_die: bool) -> range:
    """The faces that rote throws again. It never saves a chance die's 1."""
    return range(2, 10) if chance_die else range(1, SUCCESS)


def roll(pool: Pool, rng: DiceSource) -> Roll:
    pool = pool.plus("over the limit", min(0, MAX_POOL - pool.dice))
    dice = [_die(pool, rng) for _ in range(max(1, pool.dice))]
    return Roll(pool, tuple(sorted(dice, key=lambda die: die.faces, reverse=True)))


def _die(pool: Pool, rng: DiceSource) -> Die:
    faces, discarded = [rng.randint(1, 10)], None
    if pool.rote and faces[0] in failing_faces(chance_die=pool.is_chance):
        faces, discarded = [rng.randint(1, 10)], faces[0]
    while pool.again and not pool.is_chance and faces[-1] >= pool.again:
        faces.append(rng.randint(1, 10))
    return Die(tuple(faces), discarded)

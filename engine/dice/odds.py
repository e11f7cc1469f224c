"""The chances of a pool in either dice system, alone, against a Difficulty or against another pool."""

from collections import defaultdict
from functools import lru_cache
from itertools import pairwise

from engine.armournaut import dice as d6
from engine.cofd import dice as d10
from engine.cofd import odds as d10_odds
from engine.records import record
from engine.refusal import Refusal, within

MAX_DIFFICULTY = 2 * d6.MAX_POOL
NEVER = 0  # as an again rule: no face adds a die

_SLIVER = 1e-12
_LONGEST_CHAIN = 24  # of successes from one d10; longer ones come up less than once in a trillion dice


@record
class Question:
    """An option that is None was not given."""

    pool: int
    sides: int | None = None
    difficulty: int | None = None
    against: int | None = None
    again: int | None = None
    rote: bool = False


@record
class Spread:
    """A pool, and its chance of each number of successes from none up."""

    dice: int
    sides: int
    chances: tuple[float, ...]
    again: int = NEVER
    rote: bool = False
    dramatic: float = 0.0

    @property
    def mean(self) -> float:
        return sum(count * chance for count, chance in enumerate(self.chances))

    def exactly(self, count: int) -> float:
        return self.chances[count] if count < len(self.chances) else 0.0

    def at_least(self, count: int) -> float:
        """Rounding never makes a thing certain or impossible: any pool can fail, and added dice have no end."""
        floor = _SLIVER if self.again and self.dice else 0.0
        return min(max(sum(self.chances[count:]), floor), 1 - _SLIVER) if count > 0 else 1.0

    def beats(self, other: "Spread") -> float:
        return sum(chance * self.at_least(count + 1) for count, chance in enumerate(other.chances))

    def ties(self, other: "Spread") -> float:
        return sum(chance * self.exactly(count) for count, chance in enumerate(other.chances))


@record
class Odds:
    own: Spread
    other: Spread | None
    difficulty: int | None


def work_out(question: Question) -> Odds:
    """Again and rote are the first pool's. A d10 pool that opposes it has the usual 10-again."""
    if question.difficulty is not None:
        within(question.difficulty, 1, MAX_DIFFICULTY, "The Difficulty")
        if question.against is not None:
            raise Refusal("A pool rolls against a Difficulty or against another pool. Leave one of them out.")
    d10_only = question.again is not None or question.rote
    if question.sides == 6 and d10_only:
        raise Refusal("Only d10 pools have again and rote. Leave them out, or choose d10.")
    if question.sides == 10 or d10_only or (question.sides is None and question.pool < 1):
        own = _d10(question.pool, 10 if question.again is None else question.again, question.rote)
        other = None if question.against is None else _d10(question.against, 10, False)
    else:
        own, other = _d6(question.pool), None if question.against is None else _d6(question.against)
    return Odds(own, other, question.difficulty)


def _d6(dice: int) -> Spread:
    return Spread(dice, 6, tuple(map(float, d6.distribution(within(dice, 1, d6.MAX_POOL, "A d6 pool")))))


@lru_cache(128)
def _d10(dice: int, again: int, rote: bool) -> Spread:
    # Asking icepool about each count of a large pool takes seconds, so it is asked about one die.
    within(dice, 0, d10.MAX_POOL, "A d10 pool")
    at_least = [d10_odds.chance(min(dice, 1), count, again or None, rote) for count in range(_LONGEST_CHAIN + 1)]
    one_die = [reached - passed for reached, passed in pairwise([*at_least, 0.0]) if reached]
    total = {0: 1.0}
    for _ in range(max(dice, 1)):
        before, total = total, defaultdict(float)
        for count, chance in before.items():
            for added, share in enumerate(one_die):
                total[count + added] += chance * share
    return Spread(dice, 10, tuple(total.values()), again, rote, d10_odds.dramatic_chance(dice, rote))

"""How a run of dice compares with fair ones."""

from collections import Counter
from collections.abc import Iterable
from statistics import NormalDist, fmean, pvariance

from engine.armournaut.dice import successes
from engine.cofd.dice import SUCCESS
from engine.records import record

_WORTH = {6: [successes((face,)) for face in range(1, 7)], 10: [int(face >= SUCCESS) for face in range(1, 11)]}


@record
class Luck:
    counts: tuple[int, ...]  # how often each face came up, from 1

    @classmethod
    def of(cls, sides: int, faces: Iterable[int]) -> "Luck":
        counted = Counter(faces)
        return cls(tuple(counted[face] for face in range(1, sides + 1)))

    @property
    def sides(self) -> int:
        return len(self.counts)

    @property
    def dice(self) -> int:
        return sum(self.counts)

    @property
    def successes(self) -> int:
        return sum(count * worth for count, worth in zip(self.counts, _WORTH[self.sides], strict=True))

    @property
    def expected(self) -> float:
        return self.dice * fmean(_WORTH[self.sides])

    @property
    def rank(self) -> float:
        """About what share of fair runs of as many dice do worse, with ties counted as half."""
        return NormalDist(self.expected, (self.dice * pvariance(_WORTH[self.sides])) ** 0.5).cdf(self.successes)

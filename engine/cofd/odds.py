"""Exact chances for ten-sided pools."""

from functools import lru_cache

import icepool

from engine.cofd.dice import SUCCESS, failing_faces

_FACES = range(1, 11)


@lru_cache(maxsize=4096)
def chance(pool: int, successes: int = 1, again: int | None = 10, rote: bool = False) -> float:
    """The chance of at least that many successes. A pool below 1 is a chance die."""
    if successes < 1:
        return 1.0
    if pool < 1:
        return float(_first_face(rote, chance_die=True).probability(10)) if successes == 1 else 0.0

    def count(faces: icepool.Die[int], added: icepool.Die[int]) -> icepool.Die[int]:
        return faces.map(lambda face: added + 1 if again and face >= again else int(face >= SUCCESS))

    # Every die in a chain is a success, so a chain cut off at the number needed loses nothing.
    added = icepool.Die([0])
    for _ in range(successes):
        added = count(icepool.d10, added)
    one_die = count(_first_face(rote, chance_die=False), added)
    return float((pool @ one_die).probability(">=", successes))


def dramatic_chance(pool: int, rote: bool = False) -> float:
    return float(_first_face(rote, chance_die=True).probability(1)) if pool < 1 else 0.0


def _first_face(rote: bool, *, chance_die: bool) -> icepool.Die[int]:
    thrown_again = failing_faces(chance_die=chance_die) if rote else ()
    return icepool.Die([icepool.d10 if face in thrown_again else face for face in _FACES])

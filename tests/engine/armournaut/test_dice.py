from itertools import product
from random import Random

import pytest

from engine.armournaut.dice import chance, successes, throw


def test_four_and_five_are_one_success_and_six_is_two():
    assert [successes((face,)) for face in range(1, 7)] == [0, 0, 0, 1, 1, 2]


def test_a_throw_has_its_pool_of_dice_highest_first():
    dice = throw(30, Random(1))
    assert len(dice) == 30
    assert set(dice) == {1, 2, 3, 4, 5, 6}
    assert list(dice) == sorted(dice, reverse=True)


@pytest.mark.parametrize(("pool", "difficulty"), [(1, 4), (2, 4), (4, 5), (5, 5), (5, 8)])
def test_chances_match_a_count_of_every_throw(pool, difficulty):
    passes = sum(successes(dice) >= difficulty for dice in product(range(1, 7), repeat=pool))
    assert chance(pool, difficulty) == pytest.approx(passes / 6**pool)

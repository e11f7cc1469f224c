import re
from math import floor, sqrt
from random import Random

import pytest

from bot.cards.cofd.dice import dice_text, pool_text
from engine.cofd.dice import MAX_POOL, Pool, Result, Term, roll
from engine.cofd.odds import chance, dramatic_chance
from tests.support.dice import ScriptedDice

PUBLISHED = {
    3: [65.70, 26.01, 6.73, 1.30, 0.21],
    5: [83.19, 50.77, 22.53, 7.56, 2.02],
    10: [97.17, 86.27, 66.27, 42.93, 23.39],
}
QUALITIES = [(again, rote) for again in (10, 9, 8, None) for rote in (False, True)]


def pool(dice, again=10, rote=False):
    return Pool((Term("Flat pool", dice),), again=again, rote=rote)


def thrown(of, *faces):
    dice = ScriptedDice()
    dice.faces += [*faces, "unused"]
    result = roll(of, dice)
    assert list(dice.faces) == ["unused"]
    return result


@pytest.mark.parametrize("dice", PUBLISHED)
def test_the_published_odds(dice):
    assert [floor(chance(dice, needed) * 10_000 + 1e-6) / 100 for needed in range(1, 6)] == PUBLISHED[dice]


@pytest.mark.parametrize("again", [10, 9, 8])
@pytest.mark.parametrize(("rote", "factor"), [(False, 3), (True, 5.1)])
def test_the_published_means(again, rote, factor):
    mean = sum(chance(2, needed, again, rote) for needed in range(1, 18))
    assert mean == pytest.approx(factor * 2 / (again - 1), abs=1e-6)


def test_the_odds_of_a_chance_die():
    assert (chance(0), chance(-3, 1, again=8), chance(0, 2), dramatic_chance(0)) == (0.1, 0.1, 0, 0.1)
    assert (chance(0, rote=True), dramatic_chance(0, rote=True), dramatic_chance(1)) == (0.18, 0.18, 0)


@pytest.mark.parametrize("dice", [0, 4])
@pytest.mark.parametrize(("again", "rote"), QUALITIES)
def test_thrown_dice_match_the_exact_odds(dice, again, rote):
    rng, throws = Random(7), 3000
    counts = [roll(pool(dice, again, rote), rng).successes for _ in range(throws)]
    for needed in range(1, 6):
        exact = chance(dice, needed, again, rote)
        seen = sum(count >= needed for count in counts) / throws
        assert abs(seen - exact) <= 4 * sqrt(exact * (1 - exact) / throws)


@pytest.mark.parametrize(("again", "rote"), QUALITIES)
def test_the_dice_shown_are_the_dice_counted(again, rote):
    rng = Random(3)
    for dice in [*range(-1, 14)] * 10:
        result = roll(pool(dice, again, rote).plus("Willpower", 3).plus("wounds", -3), rng)
        shown, claimed = re.fullmatch(r"🎲 (.*) · (\d+) success(?:es)?", dice_text(result)).groups()
        counted = [int(face) for face in re.findall(r"\d+", re.sub(r"~~\d+~~", "", shown))]
        assert sum(face >= (8 if dice > 0 else 10) for face in counted) == int(claimed)
        assert len(shown.split()) == max(1, dice)
        assert (f"= {dice} di" if dice > 0 else "= a chance die") in pool_text(result.pool)


def test_added_dice_go_on_adding_and_rote_throws_only_first_failures_again():
    assert dice_text(thrown(pool(2), 9, 10, 10, 3)) == "🎲 10→10→3 9 · 3 successes"
    assert dice_text(thrown(pool(2, again=9), 9, 8, 8)) == "🎲 9→8 8 · 3 successes"
    assert dice_text(thrown(pool(1, again=8), 8, 9, 7)) == "🎲 8→9→7 · 2 successes"
    assert dice_text(thrown(pool(1, again=None), 10)) == "🎲 10 · 1 success"
    assert dice_text(thrown(pool(3, rote=True), 7, 10, 2, 1, 4, 8)) == "🎲 ~~7~~↻10→2 8 ~~1~~↻4 · 2 successes"


@pytest.mark.parametrize(
    ("of", "faces", "result"),
    [
        (pool(0, again=8), [10], Result.SUCCESS),
        (pool(-2), [9], Result.FAILURE),
        (pool(0), [1], Result.DRAMATIC),
        (pool(0, rote=True), [1], Result.DRAMATIC),
        (pool(0, rote=True), [9, 10], Result.SUCCESS),
        (pool(1), [1], Result.FAILURE),
        (pool(4), [8] * 4, Result.SUCCESS),
        (pool(4), [10, 8, 8, 8, 8], Result.EXCEPTIONAL),
    ],
)
def test_the_four_results(of, faces, result):
    assert thrown(of, *faces).result is result


def test_a_pool_over_the_limit_says_that_it_was_cut():
    result = roll(pool(MAX_POOL + 2), Random(1))
    assert (len(result.dice), pool_text(result.pool)) == (MAX_POOL, "Flat pool 52 − 2 over the limit = 50 dice")

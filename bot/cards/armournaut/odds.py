"""Chances on a contest's cards. They follow from the pools alone, and a campaign can hide them."""

from collections.abc import Iterable
from functools import cache

from bot.cards.controls import SceneView
from bot.cards.text import count, percent
from engine.armournaut.contest import Contest
from engine.armournaut.dice import Roller, chance, distribution


def of_claim(scene: SceneView[Contest], pool: int, claim: int) -> str | None:
    return _of_claim(pool, claim) if scene.table.house.show_odds else None


@cache
def _of_claim(pool: int, claim: int) -> str:
    exactly = f"Chance of exactly {claim}: {_exactly(pool, claim)}"
    return f"{exactly} · {claim} or more: {percent(chance(pool, claim))}" if 0 < claim < 2 * pool else exactly


def of_at_least(scene: SceneView[Contest], pool: int, claim: int) -> str | None:
    return _of_at_least(pool, claim) if scene.table.house.show_odds and claim else None


@cache
def _of_at_least(pool: int, claim: int) -> str:
    return f"Chance of rolling that on {count(pool, 'die', 'dice')}: {percent(chance(pool, claim))}"


def of_counts(scene: SceneView[Contest], pool: int, counts: Iterable[int]) -> str | None:
    if not scene.table.house.show_odds:
        return None
    return f"-# Chance of rolling {' · '.join(f'**{each}**: {_exactly(pool, each)}' for each in counts)}"


def of_passing(scene: SceneView[Contest], roller: Roller) -> str | None:
    return f"{percent(chance(roller.pool, scene.state.difficulty))} to pass" if scene.table.house.show_odds else None


def hazard_test(scene: SceneView[Contest], roller: Roller | None) -> str:
    """A hazard's test. With no roller, it is passed without a roll."""
    if roller is None:
        return "100%" if scene.table.house.show_odds else "no roll"
    return " on ".join(filter(None, (of_passing(scene, roller), count(roller.pool, "die", "dice"))))


@cache
def _exactly(pool: int, successes: int) -> str:
    return percent(float(distribution(pool)[successes]))

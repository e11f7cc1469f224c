"""A character's pools, and reading them as people type them."""

import re
from collections.abc import Mapping
from dataclasses import field
from functools import lru_cache

from engine.armournaut.dice import MAX_POOL
from engine.armournaut.skills import SKILL_ADVICE, SKILL_WORDS, Skill
from engine.records import record
from engine.refusal import Refusal, within
from engine.scene.game import Game
from engine.sheets.traits import named_numbers, rated_trait
from engine.text import Vocabulary, quoted, typed_lines

_BASE_WORDS = (
    "Base",
    "Base pool",
    "Default",
    "Other",
    "Others",
    "Everything else",
    "Every other skill",
    "Every skill",
    "Rest",
)
_TRAITS = Vocabulary[Skill | None]("a skill", {**SKILL_WORDS, **dict.fromkeys(_BASE_WORDS)}, SKILL_ADVICE)
_EXAMPLE = "Type each skill with its pool, like Piloting 8, Stealth 6."
_BARE_POOL = re.compile(r"\d+\s*(?:d6|dice|die|d)?\s*(?:[,;]|$)", re.IGNORECASE)


@record
class Sheet:
    pools: Mapping[Skill, int] = field(default_factory=dict)
    base: int = 6

    def pool(self, skill: Skill) -> int:
        return self.pools.get(skill, self.base)


def parse_sheet(text: str, onto: Sheet | None = None) -> Sheet:
    """The typed pools, added to those already on a sheet."""
    typed, sheet = _typed_pools(text), onto or Sheet()
    pools = {**sheet.pools, **{skill: pool for skill, pool in typed.items() if skill}}
    return Sheet(dict(sorted(pools.items())), typed.get(None, sheet.base))


@lru_cache(512)  # a campaign's file has the same few lines on sheet after sheet
def _typed_pools(text: str) -> Mapping[Skill | None, int]:
    typed: dict[Skill | None, int] = {}
    for _, line in typed_lines(text, "A list of pools"):
        for name, number in named_numbers(line, _EXAMPLE):
            trait = _TRAITS[name]
            label = trait or "The base pool"
            if not re.fullmatch(r"\d{1,9}", number):
                raise Refusal(f"{label} must be a whole number from 1 to {MAX_POOL}, not {quoted(number)}.")
            pool = within(int(number), 1, MAX_POOL, label)
            if typed.setdefault(trait, pool) != pool:
                raise Refusal(f"{label} is given twice, as {typed[trait]} and as {pool}. Keep one.")
    return typed


class Armournaut(Game[Sheet]):
    key = "armournaut"
    title = "Armournaut (pursuits and battles)"
    sheet_type = Sheet
    words = frozenset(word for name in (*SKILL_WORDS, "base") for word in name.lower().split())

    def parse(self, text: str, sheet: Sheet, *, whole: bool) -> Sheet:
        return parse_sheet(text, None if whole else sheet)

    def text(self, sheet: Sheet) -> str:
        return "\n".join([*(f"{skill} {pool}" for skill, pool in sheet.pools.items()), f"Base {sheet.base}"])

    def quick(self, stats: str) -> Sheet:
        return parse_sheet(f"Base {stats}" if _BARE_POOL.match(stats) else stats)

    def leading_trait(self, text: str) -> str | None:
        return rated_trait(text, _TRAITS)


ARMOURNAUT = Armournaut()

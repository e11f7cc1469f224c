"""A character's pools, and reading them as people type them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import field

from engine.armournaut.dice import MAX_POOL
from engine.armournaut.skills import SKILL_ADVICE, SKILL_WORDS, Skill
from engine.records import record
from engine.scene.game import Game
from engine.sheets.ratings import rated_trait, ratings
from engine.text import Vocabulary, typed_lines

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
DICE = "d6|dice|die|d"
_BARE_POOL = re.compile(rf"\d+\s*(?:{DICE})?\s*(?:[,;]|$)", re.IGNORECASE)
_LINES = {f"{skill or 'Base'} {pool}": (skill, pool) for skill in (*Skill, None) for pool in range(1, MAX_POOL + 1)}


@record
class Sheet:
    pools: Mapping[Skill, int] = field(default_factory=dict)
    base: int = 6

    def pool(self, skill: Skill) -> int:
        return self.pools.get(skill, self.base)


def parse_sheet(text: str, onto: Sheet | None = None) -> Sheet:
    """The typed pools and changes, made to a sheet."""
    lines = (line for _, line in typed_lines(text, "A list of pools"))
    sheet = onto or Sheet()
    pools, base = dict(sheet.pools), sheet.base
    for each in sorted(ratings(lines, _TRAITS, DICE, _EXAMPLE), key=lambda each: each.trait is not None):
        if each.trait is None:
            base = each.applied_to(base, 1, MAX_POOL, "The base pool")
        else:
            pools[each.trait] = each.applied_to(pools.get(each.trait, base), 1, MAX_POOL, each.trait)
    return Sheet(dict(sorted(pools.items())), base)


class Armournaut(Game[Sheet]):
    key = "armournaut"
    title = "Armournaut (pursuits and battles)"
    sheet_type = Sheet
    traits = _TRAITS
    words = frozenset(word for name in (*SKILL_WORDS, "base") for word in name.lower().split())

    def parse(self, text: str, sheet: Sheet, *, whole: bool) -> Sheet:
        return parse_sheet(text, None if whole else sheet)

    def text(self, sheet: Sheet) -> str:
        return "\n".join([*(f"{skill} {pool}" for skill, pool in sheet.pools.items()), f"Base {sheet.base}"])

    def exported(self, lines: Sequence[str]) -> Sheet | None:
        if not all(line in _LINES for line in lines):
            return None
        pools = dict(map(_LINES.__getitem__, lines))
        return Sheet({skill: pools[skill] for skill in sorted(filter(None, pools))}, pools.get(None, Sheet.base))

    def compared(self, old: Sheet, new: Sheet) -> Iterator[tuple[str, object, object]]:
        for skill in sorted({*old.pools, *new.pools}):
            yield skill, old.pool(skill), new.pool(skill)
        yield "Base", old.base, new.base

    def quick(self, stats: str) -> Sheet:
        return parse_sheet(f"Base {stats}" if _BARE_POOL.match(stats) else stats)

    def leading_trait(self, text: str) -> str | None:
        return rated_trait(text, _TRAITS)


ARMOURNAUT = Armournaut()

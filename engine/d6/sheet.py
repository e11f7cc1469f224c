"""A character's pools, and reading them as people type them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import field

from engine.d6.dice import MAX_POOL
from engine.d6.skills import SKILL_ADVICE, SKILL_WORDS, Skill
from engine.records import record
from engine.refusal import Refusal, within
from engine.text import Vocabulary, quoted, typed_lines

GAME = "armournaut"

_BASE_WORDS = ("Base", "Base pool", "Default", "Other", "Others", "Everything else")
_TRAITS = Vocabulary[Skill | None]("a skill", {**SKILL_WORDS, **dict.fromkeys(_BASE_WORDS)}, SKILL_ADVICE)
_NUMBER = re.compile(r"((?:(?<!\w)[-−]|\+)?\d+(?:\.\d+)?)(?:\s*(?:d6|dice|die|d)\b)?", re.IGNORECASE)
_PADDING = " :=()[]*_-–—.\"'“”&/"
_EXAMPLE = "Type each skill with its pool, like Piloting 8, Stealth 6."


@record
class Sheet:
    pools: Mapping[Skill, int] = field(default_factory=dict)
    base: int = 6

    def pool(self, skill: Skill) -> int:
        return self.pools.get(skill, self.base)


def parse_sheet(text: str, onto: Sheet | None = None) -> Sheet:
    """The typed pools, added to those already on a sheet."""
    typed: dict[Skill | None, int] = {}
    for _, line in typed_lines(text, "A list of pools"):
        for name, number in _pairs(line):
            trait = _TRAITS[name]
            label = trait or "The base pool"
            if not re.fullmatch(r"\d{1,9}", number):
                raise Refusal(f"{label} must be a whole number from 1 to {MAX_POOL}, not {quoted(number)}.")
            pool = within(int(number), 1, MAX_POOL, label)
            if typed.setdefault(trait, pool) != pool:
                raise Refusal(f"{label} is given twice, as {typed[trait]} and as {pool}. Keep one.")
    sheet = onto or Sheet()
    pools = {**sheet.pools, **{skill: pool for skill, pool in typed.items() if skill}}
    return Sheet(dict(sorted(pools.items())), typed.get(None, sheet.base))


def _pairs(line: str) -> Iterator[tuple[str, str]]:
    """Names and numbers must alternate, in either order. What stands between them doesn't matter."""
    names: list[str] = []
    numbers: list[str] = []
    for index, piece in enumerate(_NUMBER.split(line)):
        if index % 2:
            numbers.append(piece)
        else:
            parts = (part.strip(_PADDING) for part in re.split(r"[,;|]|\band\b", piece, flags=re.IGNORECASE))
            names += filter(None, parts)
        if len(names) > len(numbers) + 1 or len(numbers) > len(names) + 1:
            break
        while names and numbers:
            yield names.pop(0), numbers.pop(0)
    if names:
        raise Refusal(f"{quoted(names[0])} has no pool. {_EXAMPLE}")
    if numbers:
        raise Refusal(f"{quoted(numbers[0])} has no skill. {_EXAMPLE}")


def sheet_text(sheet: Sheet) -> str:
    """The sheet as `parse_sheet` reads it."""
    return "\n".join([*(f"{skill} {pool}" for skill, pool in sheet.pools.items()), f"Base {sheet.base}"])

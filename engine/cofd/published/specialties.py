"""Specialties on a published sheet: beside their Skills, or in a list of their own."""

import re
from collections.abc import Sequence
from contextlib import suppress

from engine.cofd.published.dots import Dots
from engine.cofd.published.items import Item
from engine.cofd.published.outline import Part
from engine.cofd.published.words import meaning
from engine.cofd.specialty_text import specialty_name
from engine.cofd.traits import Skill
from engine.refusal import Refusal
from engine.text import items

_NO_SPECIALTY = re.compile(
    r"(?i)\b(?:again|asset|rote|unskilled|untrained|xp|exp|beats?|dots?|pool|from|with|none|\d dice)\b"
    r"|^[-+]|^n/a$|=|\. "
)
_LABEL = re.compile(r"(?i)^spec(?:iali?t(?:y|ies)|s)?\b[.:]? ?(?:in )?")
_MOST_WORDS = 5


def specialties_in(asides: Sequence[str]) -> tuple[tuple[str, ...], bool]:
    """The Specialties in a Skill's brackets, and whether that is all they hold."""
    typed = [each for aside in asides for each in items(_LABEL.sub("", aside), "[,;]| / ")]
    names = []
    for each in typed:
        if not _NO_SPECIALTY.search(each) and len(each.split()) <= _MOST_WORDS:
            with suppress(Refusal):
                names.append(specialty_name(each.strip('*"“”').replace(" (+1)", "")))
    return tuple(names), len(names) == len(typed)


class Specialties:
    def __init__(self, dots: Dots) -> None:
        self._dots = dots
        self.found: dict[Skill, tuple[str, ...]] = {}

    def add(self, skill: Skill, asides: Sequence[str]) -> bool:
        """Whether they held nothing else."""
        names, is_all = specialties_in(asides)
        if names:
            self.found[skill] = (*self.found.get(skill, ()), *names)
        return is_all

    def read(self, part: Part, before: Part | None) -> list[Item]:
        """`Drive (Vans)`, `Drive: Vans, Cars` or `Vans (Drive)`. Returns the items that rate a trait instead."""
        skill = _skill_just_before(part, before)
        loose: Item | None = None  # a name that the next Skill may be for
        rated = [each for each in part.items if self._dots.own(each) and not self._dots.is_modifier(each)]
        for item in part.items:
            of = meaning(item.asides[0]) if item.asides else None
            if isinstance(item.meaning, Skill) and loose and item.after in ("-", ":", "\t") and not item.asides:
                item.is_used = loose.is_used = self.add(item.meaning, [loose.name])
            elif isinstance(item.meaning, Skill):
                item.is_used = self.add(item.meaning, item.asides)
                skill = None if item.asides else item.meaning
            elif isinstance(of, Skill):
                item.is_used = self.add(of, [item.name]) and len(item.asides) == 1
            elif skill and not item.in_prose and item not in rated:
                item.is_used = self.add(skill, [part.text(item)])
            loose = None if item.is_used or item.meaning else item
        return [each for each in rated if each.meaning]


def _skill_just_before(part: Part, before: Part | None) -> Skill | None:
    """`Drive 3, Specialty: Vans` is for Drive, while `Specialties: Vans` after a list of Skills may be for any."""
    skills = [each.meaning for each in before.items if isinstance(each.meaning, Skill)] if before else []
    if not (skills and before and part.label):
        return None
    is_one = not part.label.name.lower().endswith("s")
    is_beside = len(skills) == 1 and before.line is part.line
    return skills[-1] if is_beside or (is_one and before.paragraph == part.paragraph) else None

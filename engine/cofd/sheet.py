"""A character's traits, and what has happened to them."""

from collections.abc import Mapping
from dataclasses import field, replace
from enum import StrEnum
from typing import TypeVar

from engine.cofd.dice import Pool, Term
from engine.cofd.health import Damage, Harm
from engine.cofd.traits import Attribute, Skill, Trait
from engine.records import record
from engine.refusal import Refusal, Remedy
from engine.text import name_key

T = TypeVar("T")

MAX_AFFLICTIONS = 20
UNLISTED_ATTRIBUTE = 2
BLANK_SHEET_POOL = 5
BEATS_PER_EXPERIENCE = 5


class Advantage(StrEnum):
    """A number that follows from the traits, unless the sheet gives it directly."""

    POOL = "Pool"  # rolled for every Skill that has no dots; 0 for none
    SIZE = "Size"
    SPEED = "Speed"
    INITIATIVE = "Initiative"
    HEALTH = "Health"
    WILLPOWER = "Willpower"


@record
class Tilt:
    name: str
    dice: int = 0


@record
class Sheet:
    attributes: Mapping[Attribute, int] = field(default_factory=dict)
    skills: Mapping[Skill, int] = field(default_factory=dict)
    given: Mapping[Advantage, int] = field(default_factory=dict)
    damage: Damage = field(default_factory=Damage)
    willpower_spent: int = 0
    tilts: tuple[Tilt, ...] = ()
    conditions: tuple[str, ...] = ()
    beats: int = 0
    experiences: int = 0

    def __getitem__(self, what: Trait | Advantage) -> int:
        if isinstance(what, Attribute):
            return self.attributes.get(what, UNLISTED_ATTRIBUTE)
        if isinstance(what, Skill):
            return self.skills.get(what, 0)
        return self.given.get(what, self.derived(what))

    def derived(self, advantage: Advantage) -> int:
        match advantage:
            case Advantage.POOL:
                return 0 if self.attributes or self.skills else BLANK_SHEET_POOL
            case Advantage.SIZE:
                return 5
            case Advantage.SPEED:
                return self[Attribute.STRENGTH] + self[Attribute.DEXTERITY] + 5
            case Advantage.INITIATIVE:
                return self[Attribute.DEXTERITY] + self[Attribute.COMPOSURE]
            case Advantage.HEALTH:
                return self[Attribute.STAMINA] + self[Advantage.SIZE]
            case Advantage.WILLPOWER:
                return self[Attribute.RESOLVE] + self[Attribute.COMPOSURE]

    @property
    def willpower_left(self) -> int:
        return max(0, self[Advantage.WILLPOWER] - self.willpower_spent)

    @property
    def collapsed(self) -> bool:
        return self.damage.lethal + self.damage.aggravated >= self[Advantage.HEALTH]

    def pool(self, *traits: Trait) -> Pool:
        """The traits, less what lack of training, wounds and Tilts cost."""
        undotted = [each for each in traits if isinstance(each, Skill) and not self[each]]
        unrated = not any(each in self.attributes or each in self.skills for each in traits)
        if self[Advantage.POOL] and (undotted or unrated):
            pool = Pool((Term("Flat pool", self[Advantage.POOL]),))
        else:
            pool = Pool(tuple(Term(each.value, self[each]) for each in traits))
            pool = pool.plus("untrained", -sum(each.untrained_penalty for each in undotted))
        tilts = [tilt for tilt in self.tilts if tilt.dice]
        pool = pool.plus("wounds", -self.damage.penalty(self[Advantage.HEALTH]))
        return pool.plus(tilts[0].name if len(tilts) == 1 else "Tilts", sum(tilt.dice for tilt in tilts))

    def hurt(self, harm: Harm, points: int) -> "Sheet":
        return replace(self, damage=self.damage.after(harm, points, self[Advantage.HEALTH]))

    def spend_willpower(self, name: str) -> "Sheet":
        if not self.willpower_left:
            raise Refusal(f"{name} has no Willpower left.", Remedy.REGAIN_WILLPOWER)
        return replace(self, willpower_spent=self.willpower_spent + 1)

    def with_tilt(self, *gained: Tilt) -> "Sheet":
        """A Tilt doesn't stack with itself, and keeps its modifier unless it is given a new one."""
        tilts = {name_key(each.name): each for each in self.tilts}
        for tilt in gained:
            if (key := name_key(tilt.name)) not in tilts or tilt.dice:
                tilts[key] = tilt
        return replace(self, tilts=_at_most(tuple(tilts.values()), "Tilts"))

    def with_condition(self, *names: str) -> "Sheet":
        conditions: dict[str, str] = {}
        for name in (*self.conditions, *names):
            conditions.setdefault(name_key(name), name)
        return replace(self, conditions=_at_most(tuple(conditions.values()), "Conditions"))

    def with_beats(self, gained: int) -> "Sheet":
        earned, beats = divmod(self.beats + gained, BEATS_PER_EXPERIENCE)
        return replace(self, beats=beats, experiences=self.experiences + earned)


def _at_most(afflictions: tuple[T, ...], what: str) -> tuple[T, ...]:
    if len(afflictions) > MAX_AFFLICTIONS:
        raise Refusal(f"A sheet can list at most {MAX_AFFLICTIONS} {what}. Remove some.", Remedy.EDIT_CHARACTER)
    return afflictions

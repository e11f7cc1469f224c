"""A character's traits, and what has happened to them."""

from collections.abc import Iterable, Mapping
from dataclasses import field, replace
from enum import StrEnum
from typing import TypeVar

from engine.cofd.dice import Pool, Term
from engine.cofd.health import Damage, Harm
from engine.cofd.merits import ChaseMerit, Merit
from engine.cofd.traits import Attribute, Skill, Trait
from engine.cofd.vehicles import Vehicle
from engine.records import record
from engine.refusal import Refusal, Remedy
from engine.scene.names import Prose
from engine.text import name_key, tidy_lines

T = TypeVar("T")

MAX_AFFLICTIONS = 20
MAX_SPECIALTIES, MAX_MERITS, MAX_VEHICLES = 30, 40, 5
NOTES_LIMIT = 16_000
UNLISTED_ATTRIBUTE = 2
BLANK_SHEET_POOL = 5
BEATS_PER_EXPERIENCE = 5

_CHASE_MERITS = frozenset(ChaseMerit)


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
    specialties: Mapping[Skill, tuple[str, ...]] = field(default_factory=dict)
    merits: tuple[Merit, ...] = ()
    vehicles: tuple[Vehicle, ...] = ()
    notes: Prose = ""

    def __getitem__(self, what: Trait | Advantage) -> int:
        if isinstance(what, Attribute):
            return self.attributes.get(what, UNLISTED_ATTRIBUTE)
        if isinstance(what, Skill):
            return self.skills.get(what, 0)
        return self.given[what] if what in self.given else self.derived(what)

    def dots(self, merit: ChaseMerit) -> int:
        """0 without the Merit, and 1 if the sheet lists it with no dots."""
        for each in self.merits:
            if each.name == merit:
                return each.dots or 1
        return 0

    def derived(self, advantage: Advantage) -> int:
        match advantage:
            case Advantage.POOL:
                return 0 if self.attributes or self.skills else BLANK_SHEET_POOL
            case Advantage.SIZE:
                return 5 + bool(self.dots(ChaseMerit.GIANT)) - bool(self.dots(ChaseMerit.SMALL_FRAMED))
            case Advantage.SPEED:
                return self[Attribute.STRENGTH] + self[Attribute.DEXTERITY] + 5 + self.dots(ChaseMerit.FLEET_OF_FOOT)
            case Advantage.INITIATIVE:
                return self[Attribute.DEXTERITY] + self[Attribute.COMPOSURE] + self.dots(ChaseMerit.FAST_REFLEXES)
            case Advantage.HEALTH:
                return self[Attribute.STAMINA] + self[Advantage.SIZE]
            case Advantage.WILLPOWER:
                return self[Attribute.RESOLVE] + self[Attribute.COMPOSURE]

    @property
    def willpower_left(self) -> int:
        return max(0, self[Advantage.WILLPOWER] - self.willpower_spent)

    @property
    def all_specialties(self) -> list[str]:
        return [name for names in self.specialties.values() for name in names]

    @property
    def collapsed(self) -> bool:
        return self.damage.lethal + self.damage.aggravated >= self[Advantage.HEALTH]

    def pool(self, *traits: Trait, specialties: Iterable[str] = ()) -> Pool:
        """The traits and a die for each Specialty, less what lack of training, wounds and Tilts cost."""
        undotted = [each for each in traits if isinstance(each, Skill) and not self[each]]
        unrated = not any(each in self.attributes or each in self.skills for each in traits)
        if self[Advantage.POOL] and (undotted or unrated):
            pool = Pool((Term("Flat pool", self[Advantage.POOL]),))
        else:
            pool = Pool(tuple(Term(each.value, self[each]) for each in traits))
            pool = pool.plus("untrained", -sum(each.untrained_penalty for each in undotted))
        for name in specialties:
            pool = pool.plus(name, 1)
        tilts = [tilt for tilt in self.tilts if tilt.dice]
        pool = pool.plus("wounds", -self.damage.penalty(self[Advantage.HEALTH]))
        return pool.plus(tilts[0].name if len(tilts) == 1 else "Tilts", sum(tilt.dice for tilt in tilts))

    def hurt(self, harm: Harm, points: int) -> "Sheet":
        return replace(self, damage=self.damage.after(harm, points, self[Advantage.HEALTH]))

    def spend_willpower(self, name: str) -> "Sheet":
        if not self.willpower_left:
            raise Refusal(f"{name} has no Willpower left.", Remedy.REGAIN_WILLPOWER)
        return replace(self, willpower_spent=self.willpower_spent + 1)

    def tilts_named(self, names: Iterable[str]) -> tuple[Tilt, ...]:
        keys = set(map(name_key, names)) if self.tilts else ()
        return tuple(each for each in self.tilts if name_key(each.name) in keys)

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

    def with_specialties(self, by_skill: Mapping[Skill, Iterable[str]]) -> "Sheet":
        """These take the place of what each of their Skills had."""
        given = {skill: tuple({each.casefold(): each for each in names}.values()) for skill, names in by_skill.items()}
        kept = {skill: names for skill, names in {**self.specialties, **given}.items() if names}
        _at_most(sum(kept.values(), ()), "Specialties", MAX_SPECIALTIES)
        return replace(self, specialties=kept)

    def with_merit(self, *gained: Merit) -> "Sheet":
        """Most Merits can be had several times, with different details. A chase Merit is had once."""
        merits = {
            each.name if each.name in _CHASE_MERITS else each.title.casefold(): each for each in (*self.merits, *gained)
        }
        return replace(self, merits=_at_most(tuple(merits.values()), "Merits", MAX_MERITS))

    def with_vehicle(self, *gained: Vehicle) -> "Sheet":
        vehicles = {name_key(each.name): each for each in (*self.vehicles, *gained)}
        return replace(self, vehicles=_at_most(tuple(vehicles.values()), "vehicles", MAX_VEHICLES))

    def with_notes(self, text: str) -> "Sheet":
        notes = text if len(text) > 4 * NOTES_LIMIT else tidy_lines(text)
        if (size := len(notes.encode("utf-16-le", "surrogatepass")) // 2) > NOTES_LIMIT:  # as a form counts
            raise Refusal(
                f"A sheet's notes can be at most {NOTES_LIMIT:,} characters long, and these are {size:,}. "
                "Leave some of the story out."
            )
        return replace(self, notes=notes)

    def with_beats(self, gained: int) -> "Sheet":
        earned, beats = divmod(self.beats + gained, BEATS_PER_EXPERIENCE)
        return replace(self, beats=beats, experiences=self.experiences + earned)


def _at_most(listed: tuple[T, ...], what: str, most: int = MAX_AFFLICTIONS) -> tuple[T, ...]:
    if len(listed) > most:
        raise Refusal(f"A sheet can list at most {most} {what}. Remove some.", Remedy.EDIT_CHARACTER)
    return listed

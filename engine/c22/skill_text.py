"""A skill as it is typed: `Climb +1`, `Rifle: black, +2, range 40 m, damage 3`, `Leap, under Athletics, moves 8 m`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from engine.c22 import numbers
from engine.c22.cards import Colour
from engine.c22.sheet import MAX_METRES, Sheet
from engine.c22.skills import (
    BRAWLING,
    HEX_METRES,
    MAX_BONUS,
    MAX_SKILLS,
    PUSHING_SKILLS,
    READY_SKILLS,
    SLOW_SKILLS,
    Skill,
)
from engine.numbers import whole
from engine.refusal import Refusal, within
from engine.text import clean, find, name_key, nearest, quoted, unknown

_TRAIT = re.compile(
    r"(?<![\w-])(?:(?P<colour>red|black)"
    r"|(?:costs?\s*(?P<cost>\d+)(?:\s*(?:main\s+)?actions?)?|(?P<actions>\d+)[\s-]*(?:main\s+)?actions?)"
    r"|ranged?[\s:=]*(?P<range>[-+]?\d+(?:\s*(?:m|met(?:re|er)s?|hex(?:es)?|links?|zones?))?|any|none|melee)"
    r"|(?P<ranged>melee|\d+\s*(?:m|hex(?:es)?|links?|zones?))\s+range(?![\s:=]*\d)"
    r"|(?:damage|dmg)[\s:=]*(?P<damage>[-+]?\d+|none)|(?P<harm>\d+)\s*(?:damage|dmg)(?![\s:=]*\d)"
    r"|(?P<metres>\d+\s*(?:m|met(?:re|er)s?|hex(?:es)?))|(?P<links>\d+)\s*(?:links?|zones?)"
    r"|(?P<heavy>heavy|long[\s-]?ranged?)|(?P<hands>(?:two|2)[\s-]handed(?:\s+spell)?|both\s+hands)"
    r"|(?P<weapon>weapon)|(?P<movement>move(?:ment|s)?(?:\s+skill)?)"
    r"|under\s+(?P<general>[^,]+?)(?=\s*(?:,|$|[+\-−]?\d|(?:red|black|weapon|move(?:ment|s)?|range|damage)\b))"
    r")(?![\w-])|(?:bonus\s*)?(?P<bonus>(?:[+\-−–]\s?|\b)\d+)(?![\w-])",
    re.IGNORECASE,
)
_PADDING = " ,:=()[]*_.\"'“”"
_HEAVY = re.compile(r"(?<![\w-])(?:heavy|long[\s-]?ranged?)(?![\w-])", re.IGNORECASE)
_WRITTEN = re.compile(
    r"([^,;|:=(]+): (?:(red|black)|under ([^,]+)), ([-+]\d\d?)(?:, ([12]) actions?)?(, weapon)?(, movement)?"
    r"(?:, (\d\d?) m)?(?:, ([1-9]) links)?(?:, range (\d{1,4}) m)?(?:, damage (\d{1,3}))?"
)


def only_traits(text: str) -> bool:
    return not _TRAIT.sub("", text).strip(_PADDING)


def has_traits(text: str) -> bool:
    return _TRAIT.search(text) is not None


def learn(sheet: Sheet, text: str) -> tuple[Sheet, Skill]:
    """The sheet with the skill added or changed. What isn't typed about a known skill stays."""
    skills = _Skills(sheet)
    name, described = _split(text)
    skill = skills.learn(name, _traits(name, described))
    return skills.on(sheet), skill


def with_skills(sheet: Sheet, typed: Sequence[str]) -> Sheet:
    """The sheet with each of the typed skills added or changed."""
    if len(typed) > MAX_SKILLS + len(READY_SKILLS):
        raise _too_many()
    skills = _Skills(sheet)
    bonuses: dict[str, int] = {}
    for text in typed:
        name, described = _split(text)
        traits = _traits(name, described)
        if not traits and skills.named(name):
            raise Refusal(
                f"Nothing is said about {quoted(name)}. Give it a bonus, like {quoted(f'{name} +1')}, "
                f"or put another skill under it, like {quoted(f'Leap, under {name}')}."
            )
        skill = skills.learn(name, traits)
        if "bonus" in traits and (first := bonuses.setdefault(skill.name, skill.bonus)) != skill.bonus:
            raise Refusal(f"{skill.name} is given twice, as {first:+} and as {skill.bonus:+}. Keep one.")
    return skills.on(sheet)


def with_written_skills(sheet: Sheet, lines: Sequence[str]) -> Sheet | None:
    """Quickly read the lines that `skill_text` wrote. None if they are any others."""
    skills = _Skills(sheet)
    for line in lines[: MAX_SKILLS + 1]:
        if (written := _WRITTEN.fullmatch(line)) is None:
            return None
        name, colour, general, bonus, cost, weapon, movement, metres, links, reach, damage = written.groups()
        traits: dict[str, Any] = {"colour": Colour(colour)} if colour else {"general": general}
        traits |= {"bonus": within(int(bonus), -MAX_BONUS, MAX_BONUS, "A bonus")}
        traits |= {"weapon": True} if weapon else {}
        traits |= {"movement": True} if movement else {}
        traits |= {"cost": int(cost)} if cost else {}
        traits |= {"metres": within(int(metres), HEX_METRES, MAX_METRES, "A distance")} if metres else {}
        traits |= {"links": int(links)} if links else {}
        traits |= {"range": reach} if reach else {}
        traits |= {"damage": damage} if damage else {}
        skills.learn(clean(name, "A skill's name"), traits)
    return skills.on(sheet) if len(lines) <= MAX_SKILLS else None


def skill_text(skill: Skill) -> str:
    """As `learn` reads it."""
    return f"{skill.name}: {traits_text(skill)}"


def traits_text(skill: Skill) -> str:
    traits = (
        f"under {skill.general}" if skill.general else skill.colour,
        f"{skill.bonus:+}",
        "2 actions" if skill.cost == 2 else "1 action" if _slow(skill.name, skill.weapon) else None,
        "weapon" if skill.weapon else None,
        "movement" if skill.movement else None,
        f"{skill.metres} m" if skill.metres else None,
        f"{skill.links} links" if skill.links else None,
        f"range {skill.range} m" if skill.range else None,
        None if skill.damage is None else f"damage {skill.damage}",
    )
    return ", ".join(filter(None, traits))


class _Skills:
    """A sheet's skills, while they are being changed."""

    def __init__(self, sheet: Sheet) -> None:
        self._by_key = {name_key(each.name): each for each in sheet.skills}

    def on(self, sheet: Sheet) -> Sheet:
        return replace(sheet, skills=tuple(self._by_key.values()))

    def named(self, typed: str) -> Skill | None:
        """Found without its accents, or from a plural."""
        key = name_key(typed)
        return self._by_key.get(key) or self._by_key.get(find(key, self._by_key) or "")

    def learn(self, name: str, traits: dict[str, Any]) -> Skill:
        key = name_key(name)
        known = self._by_key.get(key)
        if known is None and not ("colour" in traits or "general" in traits) and (known := self.named(name)):
            key = name_key(known.name)
        if under := traits.get("general", known and known.general):
            general = self._general(name, known, under)
            if traits.setdefault("colour", general.colour) is not general.colour:
                raise Refusal(f"{name} is under {general.name}, so it is {general.colour} too.")
            traits["general"] = general.name
        traits |= _as_a_weapon(known or Skill(name, Colour.RED), traits)
        skill = self._by_key[key] = replace(known, **traits) if known else self._new(name, traits)
        if len(self._by_key) > MAX_SKILLS:
            raise _too_many()
        if known and known.colour is not skill.colour:
            specific = {key: each for key, each in self._by_key.items() if each.general == skill.name}
            self._by_key |= {key: replace(each, colour=skill.colour) for key, each in specific.items()}
        return skill

    def _general(self, name: str, known: Skill | None, typed: str) -> Skill:
        general, skills = self.named(typed), self._by_key.values()
        if general is None:
            names = (each.name for each in skills)
            raise unknown(typed, "a skill on this sheet", names, "Describe the General skill first.")
        if general.general or general is known or (known and any(each.general == known.name for each in skills)):
            raise Refusal(f"{name} can't be under {general.name}. Only a Specific skill goes under a General one.")
        return general

    def _new(self, name: str, traits: dict[str, Any]) -> Skill:
        if "colour" not in traits:
            usual = next((each for each in PUSHING_SKILLS if name_key(each.name) == name_key(name)), None)
            if usual is None:
                guess = nearest(name, (each.name for each in self._by_key.values()))
                raise Refusal(
                    f"{quoted(name)} is a new skill, so it needs a colour: type {quoted(f'{name}, red')} or black."
                    + (f" Or did you mean {guess}?" if guess else "")
                )
            traits["colour"] = usual.colour
        if "cost" not in traits and _slow(name, traits.get("weapon", False)):
            traits["cost"] = 2
        return Skill(name, **traits)


def _as_a_weapon(known: Skill, traits: dict[str, Any]) -> dict[str, Any]:
    """The typed range and damage as numbers. Either makes a weapon of any skill but Brawling."""
    read: dict[str, Any] = {}
    if "range" in traits:
        read["range"] = numbers.weapon_range(traits["range"], known.reach)
    if "damage" in traits:
        read["damage"] = numbers.weapon_damage(traits["damage"], known.harm)
    stated = any(each is not None for each in read.values())
    return read | {"weapon": True} if stated and known.name != BRAWLING else read


def _too_many() -> Refusal:
    return Refusal(f"A sheet holds at most {MAX_SKILLS} skills, counting the {len(READY_SKILLS)} ready-made ones.")


def _split(text: str) -> tuple[str, str]:
    """The name ends at a mark or at its first trait, though it may begin like one, as Heavy Rifle does."""
    head = re.split(r"[,;|:=(]", text)[0]
    ends = (each.start() for each in _TRAIT.finditer(head) if head[: each.start()].strip(_PADDING))
    end = len(head) if text[len(head) :].startswith(":") else next(ends, len(head))
    name = clean(head[:end].strip(_PADDING + "-–—"), "A skill's name")
    if not any(character.isalpha() for character in name):
        raise Refusal(f"{quoted(text)} doesn't start with a skill's name. Type it like: Rifle, black, +2, weapon.")
    return name, text[end:]


def _traits(name: str, text: str) -> dict[str, Any]:
    text = re.sub(r"(?i)[();|]|(?<!range)(?<!damage)(?<!dmg)[:=]|\s[-–—]\s(?!\d)", ",", text)
    if stray := _TRAIT.sub("", text).strip(_PADDING):
        raise Refusal(
            f"{quoted(stray)} isn't something that {name} can have. After a skill's name can come red or black, "
            "a bonus like +1, 2 actions, weapon, range 20 m, damage 3, movement, a distance like 8 m, or under "
            "another skill."
        )
    traits: dict[str, Any] = {}
    found_all = list(_TRAIT.finditer(text))
    kinds = {each.lastgroup for each in found_all}
    # Beside a damage, a bare distance is the range, unless the skill is said to be a way to move.
    ranged = bool(kinds & {"damage", "harm"}) and not kinds & {"movement", "range", "ranged"}
    for found in found_all:
        for trait, value in _meaning(found, ranged=ranged).items():
            if traits.setdefault(trait, value) != value:
                raise Refusal(f"{name} is given more than one {trait}. Keep one.")
    return traits


def _meaning(found: re.Match[str], *, ranged: bool) -> dict[str, Any]:
    assert found.lastgroup
    typed = found[found.lastgroup]
    match found.lastgroup:
        case "colour":
            return {"colour": Colour(typed.lower())}
        case "cost" | "actions":
            return {"cost": whole(typed, 1, 2, "A skill's cost in actions")}
        case "range" | "ranged":
            return {"range": typed}
        case "metres" | "links" if ranged:
            return {"range": found[0]}
        case "damage" | "harm":
            return {"damage": typed}
        case "metres":
            return {"movement": True, "metres": numbers.metres(typed)}
        case "links":
            return {"movement": True, "links": within(int(typed), 1, 9, "A skill's distance in links")}
        case "heavy":
            return {"weapon": True, "cost": 2}
        case "hands":
            return {"cost": 2}
        case "general":
            return {"general": typed.strip(_PADDING)}
        case "bonus":
            return {"bonus": whole(typed, -MAX_BONUS, MAX_BONUS, "A bonus")}
        case flag:
            return {flag: True}


def _slow(name: str, weapon: bool) -> bool:
    return name.capitalize() in SLOW_SKILLS or (weapon and _HEAVY.search(name) is not None)

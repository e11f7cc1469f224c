"""A skill as it is typed: `Climb +1`, `Rifle: black, +2, long-range`, `Leap, under Athletics, moves 8 m`."""

import re
from dataclasses import replace
from typing import Any

from engine.c22 import numbers
from engine.c22.cards import Colour
from engine.c22.sheet import Sheet
from engine.c22.skills import MAX_BONUS, MAX_SKILLS, PUSHING_SKILLS, READY_SKILLS, SLOW_SKILLS, Skill
from engine.refusal import Refusal, within
from engine.text import clean, name_key, nearest, quoted, unknown

_TRAIT = re.compile(
    r"(?<![\w-])(?:(?P<colour>red|black)"
    r"|(?:costs?\s*(?P<cost>\d+)(?:\s*(?:main\s+)?actions?)?|(?P<actions>\d+)[\s-]*(?:main\s+)?actions?)"
    r"|(?P<metres>\d+\s*(?:m|met(?:re|er)s?|hex(?:es)?))|(?P<links>\d+)\s*(?:links?|zones?)"
    r"|(?P<heavy>heavy|long[\s-]?ranged?)|(?P<hands>(?:two|2)[\s-]handed(?:\s+spell)?|both\s+hands)"
    r"|(?P<weapon>weapon)|(?P<movement>move(?:ment|s)?(?:\s+skill)?)"
    r"|under\s+(?P<general>[^,]+?)(?=\s*(?:,|$|[+\-−]?\d|(?:red|black|weapon|move(?:ment|s)?)\b))"
    r")(?![\w-])|(?:bonus\s*)?(?P<bonus>(?:[+\-−–]\s?|\b)\d+)(?![\w-])",
    re.IGNORECASE,
)
_PADDING = " ,:=()[]*_.\"'“”"
_NEAR_MISS = 80


def only_traits(text: str) -> bool:
    return not _TRAIT.sub("", text).strip(_PADDING)


def has_traits(text: str) -> bool:
    return _TRAIT.search(text) is not None


def learn(sheet: Sheet, text: str) -> tuple[Sheet, Skill]:
    """The sheet with the skill added or changed. What isn't typed about a known skill stays."""
    name, described = _split(text)
    traits = _traits(name, described)
    known = sheet.skill(name)
    if under := traits.get("general", known and known.general):
        general = _general(sheet, name, under)
        if traits.setdefault("colour", general.colour) is not general.colour:
            raise Refusal(f"{name} is under {general.name}, so it is {general.colour} too.")
        traits["general"] = general.name
    skill = replace(known or _new(sheet, name, traits), **traits)
    skills = [skill if each == known else each for each in sheet.skills] + [skill] * (known is None)
    if len(skills) > MAX_SKILLS:
        raise Refusal(f"A sheet holds at most {MAX_SKILLS} skills, counting the {len(READY_SKILLS)} ready-made ones.")
    recoloured = (replace(each, colour=skill.colour) if each.general == skill.name else each for each in skills)
    return replace(sheet, skills=tuple(recoloured)), skill


def skill_text(skill: Skill) -> str:
    """As `learn` reads it."""
    traits = (
        f"under {skill.general}" if skill.general else skill.colour,
        f"{skill.bonus:+}",
        "2 actions" if skill.cost == 2 else "1 action" if _slow(skill.name, skill.weapon) else None,
        "weapon" if skill.weapon else None,
        "movement" if skill.movement else None,
        f"{skill.metres} m" if skill.metres else None,
        f"{skill.links} links" if skill.links else None,
    )
    return f"{skill.name}: {', '.join(filter(None, traits))}"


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
    text = re.sub(r"[();|:=]|\s[-–—]\s(?!\d)", ",", text)
    if stray := _TRAIT.sub("", text).strip(_PADDING):
        raise Refusal(
            f"{quoted(stray)} isn't something that {name} can have. After a skill's name can come red or black, "
            "a bonus like +1, 2 actions, weapon, movement, a distance like 8 m, or under another skill."
        )
    traits: dict[str, Any] = {}
    for found in _TRAIT.finditer(text):
        for trait, value in _meaning(found).items():
            if traits.setdefault(trait, value) != value:
                raise Refusal(f"{name} is given more than one {trait}. Keep one.")
    return traits


def _meaning(found: re.Match[str]) -> dict[str, Any]:
    assert found.lastgroup
    typed = found[found.lastgroup]
    match found.lastgroup:
        case "colour":
            return {"colour": Colour(typed.lower())}
        case "cost" | "actions":
            return {"cost": numbers.whole(typed, 1, 2, "A skill's cost in actions")}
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
            return {"bonus": numbers.whole(typed, -MAX_BONUS, MAX_BONUS, "A bonus")}
        case flag:
            return {flag: True}


def _general(sheet: Sheet, name: str, typed: str) -> Skill:
    general = sheet.skill(typed)
    if general is None:
        names = (each.name for each in sheet.skills)
        raise unknown(typed, "a skill on this sheet", names, "Describe the General skill first.")
    own = name_key(name)
    if general.general or own == name_key(general.name) or any(name_key(s.general or "") == own for s in sheet.skills):
        raise Refusal(f"{name} can't be under {general.name}. Only a Specific skill goes under a General one.")
    return general


def _new(sheet: Sheet, name: str, traits: dict[str, Any]) -> Skill:
    usual = next((each.colour for each in PUSHING_SKILLS if name_key(each.name) == name_key(name)), None)
    colour = traits.get("colour", usual)
    if colour is None:
        guess = nearest(name, (each.name for each in sheet.skills), _NEAR_MISS)
        raise Refusal(
            f"{quoted(name)} is a new skill, so it needs a colour: type {quoted(f'{name}, red')} or black."
            + (f" Or did you mean {guess}?" if guess else "")
        )
    return Skill(name, colour, cost=2 if _slow(name, traits.get("weapon", False)) else 1)


def _slow(name: str, weapon: bool) -> bool:
    heavy = weapon and any(found["heavy"] for found in _TRAIT.finditer(name))
    return heavy or name_key(name) in map(name_key, SLOW_SKILLS)

"""A sheet's Specialties, Merits and vehicles as a line each, as forms, rosters and campaign files hold them."""

import re
from collections.abc import Callable, Mapping

from engine.cofd.merit_text import DETAIL_LIMIT, merit, written_merit
from engine.cofd.merits import ChaseMerit, Merit
from engine.cofd.part_names import bracketed_items, is_ordinary, name_pattern
from engine.cofd.sheet import MAX_MERITS, Sheet
from engine.cofd.specialty_text import specialties_text, with_specialties
from engine.cofd.traits import Skill
from engine.cofd.typed_numbers import ENTRY_WORDS
from engine.cofd.vehicle_text import Stat, with_stats, with_vehicles
from engine.refusal import Refusal
from engine.text import NAME_LIMIT

PARTS_LIMIT = 1800  # characters; the rest of a sheet can take the rest of a form

SPECIALTIES, MERITS, VEHICLES = "Specialties", "Merits", "Vehicles"
PARTS: dict[str, Callable[[Sheet], str]] = {
    SPECIALTIES: specialties_text,
    MERITS: lambda sheet: ", ".join(map(str, sheet.merits)),
    VEHICLES: lambda sheet: ", ".join(map(str, sheet.vehicles)),
}

_SKILLS = {each.value: each for each in Skill}
_STATS = (Stat.DICE, Stat.SIZE, Stat.SPEED, Stat.DURABILITY, Stat.LEFT, Stat.STRUCTURE)
_NAME, _DETAIL = name_pattern(NAME_LIMIT), name_pattern(DETAIL_LIMIT)
# Each matches an item and the comma after it, or else all that is left.
_WRITTEN = {
    SPECIALTIES: re.compile(rf"({'|'.join(Skill)}) \(({_NAME}(?:, {_NAME})*+)\), |.+"),
    MERITS: re.compile(
        rf"({_NAME})(?<!\d)(?: \((?=[^)]{{1,{DETAIL_LIMIT}}}+\))({_DETAIL}(?:, {_DETAIL})*+)\))?(?: ([1-9]|10))?, |.+"
    ),
    VEHICLES: re.compile(
        rf"({_NAME}) \(Dice ([-+]\d\d?), Size (\d\d?), Speed (\d{{1,4}}), Durability (\d{{1,3}}), "
        r"Structure (?:(\d{1,3})/)?(\d{1,3})\), |.+"
    ),
}


def _squeezed(name: str) -> str:
    return name.lower().replace(" ", "").replace("-", "").rstrip("s.")


_GAME_WORDS = frozenset(map(_squeezed, (*ChaseMerit, *ENTRY_WORDS)))


def with_written(sheet: Sheet, part: str, text: str) -> Sheet:
    """Add one part from a cell. Its place says what it is, so a name that is close to another is taken too."""
    if exported := with_exported(sheet, {part: text}):
        return require_room(exported)
    listed = bracketed_items(text)
    if len(listed) > MAX_MERITS:
        raise Refusal(f"That is more {part} than a sheet can list.")
    if part == MERITS:
        return require_room(sheet.with_merit(*map(written_merit, listed)))
    return require_room((with_vehicles if part == VEHICLES else with_specialties)(sheet, listed, sheet, afresh=False))


def with_exported(sheet: Sheet, parts: Mapping[str, str]) -> Sheet | None:
    """Add parts that are just as `PARTS` writes them, which is quick. None if they are any others."""
    whole = ", ".join(parts.values())
    if len(whole) > PARTS_LIMIT + 2 * len(PARTS) or not is_ordinary(whole):
        return None
    found = {part: _WRITTEN[part].findall(f"{text}, ") for part, text in parts.items()}
    if not all(each[0] for listed in found.values() for each in listed):
        return None
    if specialties := found.get(SPECIALTIES):
        sheet = sheet.with_specialties({_SKILLS[skill]: names.split(", ") for skill, names in specialties})
        if len(sheet.specialties) < len(specialties):
            return None
    merits = (
        (merit if _squeezed(name) in _GAME_WORDS else Merit)(name, int(dots) if dots else None, detail)
        for name, detail, dots in found.get(MERITS, ())
    )
    vehicles = (
        with_stats(name, {stat: int(each) for stat, each in zip(_STATS, numbers, strict=True) if each})
        for name, *numbers in found.get(VEHICLES, ())
    )
    return sheet.with_merit(*merits).with_vehicle(*vehicles)


def require_room(sheet: Sheet) -> Sheet:
    if (size := sum(len(write(sheet)) for write in PARTS.values())) > PARTS_LIMIT:
        raise Refusal(
            f"A sheet's Specialties, Merits and vehicles can come to {PARTS_LIMIT:,} characters, and these come to "
            f"{size:,}. Move some to its notes."
        )
    return sheet

"""Specialties as text: `Drive (Motorcycles, Vans)`, beside the Skill's dots or in a list of their own."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from engine.cofd.part_names import BRACKETS, SIGN, inside, part_name
from engine.cofd.sheet import Sheet
from engine.cofd.traits import SKILLS, Skill
from engine.cofd.typed_numbers import DICE, ENTRIES, in_digits
from engine.refusal import Refusal
from engine.text import NONE, find, quoted, unknown

_NAMES = rf"(?![(\[](?:[^\w()\[\]]|\d(?: ?(?:{DICE})\b)?)*+[)\]]){BRACKETS}"  # brackets that hold more than a number
_BESIDE = re.compile(
    rf"(?<![^\W\d])((?:animal[ -]?)?[^\W\d]++)([^\w,;(\[]*+\d*+(?: dots?)? *+)((?:{_NAMES} *+)+)", re.I
)
_STRAY = re.compile(_NAMES, re.IGNORECASE)
_RATED_NEXT = re.compile(r"[^\w,;]*+\d")
_LISTED = re.compile(rf"([-−–+]?) ?([^(\[:]+?) ?(?:({BRACKETS})|: ?(.+))")
_BONUS = re.compile(r" ?\+1$")


def specialty_name(typed: str) -> str:
    return part_name(_BONUS.sub("", typed), "Specialty")


def specialties_text(sheet: Sheet) -> str:
    return ", ".join(f"{skill} ({', '.join(names)})" for skill, names in sorted(sheet.specialties.items()))


def without_specialties(sheet: Sheet, line: str) -> tuple[Sheet, str]:
    """The sheet with the Specialties that stand beside Skills in a line of numbers, and the rest of the line."""
    kept, start, line = [], 0, in_digits(line)
    for found in _BESIDE.finditer(line) if _STRAY.search(line) else ():
        name, dots, brackets = found.groups()
        if name in ENTRIES and name not in SKILLS:
            raise Refusal(
                f"Only a Skill has Specialties, so leave {quoted(brackets.strip())} out, or put it in the notes."
            )
        sheet = _changed(sheet, SKILLS[name], [x for each in re.findall(BRACKETS, brackets) for x in inside(each)])
        is_rated = any(map(str.isdigit, dots)) or _RATED_NEXT.match(line, found.end())
        kept += [line[start : found.start()], f"{name}{dots} " if is_rated else ""]
        start = found.end()
    rest = "".join([*kept, line[start:]])
    if stray := _STRAY.search(rest):
        raise Refusal(f"{quoted(stray[0])} follows no Skill. Type a Specialty like Drive 3 (Motorcycles).")
    return sheet, rest


def with_specialties(sheet: Sheet, typed: Sequence[str], _known: Sheet, *, afresh: bool) -> Sheet:
    """Make a typed change to the Specialties. Unless one has a sign, a list given `afresh` is the whole list."""
    changes = []
    for item in typed:
        if listed := _LISTED.fullmatch(item):
            sign, skill, brackets, name = listed.groups()
            changes.append((SKILLS[skill], [sign + each for each in (inside(brackets) if brackets else [name])]))
        elif item.lower() != NONE:
            raise Refusal(f"{quoted(item)} isn't a Skill with its Specialties, like Drive (Motorcycles, Vans).")
    signed = any(each[0] in "-−–+" for _, names in changes for each in names)
    if len(changes) < len(typed) or (afresh and not signed):
        sheet = replace(sheet, specialties={})
    for skill, names in changes:
        sheet = _changed(sheet, skill, names)
    return sheet


def _changed(sheet: Sheet, skill: Skill, typed: Iterable[str]) -> Sheet:
    names = list(sheet.specialties.get(skill, ()))
    for sign, name in (SIGN.findall(each)[0] for each in typed):
        if name.lower() == NONE:
            names = []
        elif sign in ("", "+"):
            names.append(specialty_name(name))
        elif gone := find(name, names):
            names.remove(gone)
        else:
            raise unknown(name, f"a Specialty in {skill} on this sheet", names, "There is nothing to take off.")
    return sheet.with_specialties({skill: names})

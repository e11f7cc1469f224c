"""Tilts and Conditions: the ones to suggest, and reading lists of these and any others."""

import re
from collections.abc import Sequence
from dataclasses import replace

from engine.cofd.sheet import MAX_AFFLICTIONS, Sheet, Tilt
from engine.cofd.typed_numbers import ENTRIES, ENTRY_WORDS, in_digits
from engine.refusal import Refusal, within
from engine.sheets.name_lists import list_edit
from engine.text import DESCRIPTION_LIMIT, NONE, clean, items, name_key, ordinary, quoted, slips

TILTS = ("Arm Wrack", "Beaten Down", "Blinded", "Deafened", "Immobilized", "Knocked Down", "Leg Wrack", "Stunned")
CONDITIONS = ("Broken", "Deprived", "Guilty", "Leveraged", "Lost", "Notoriety", "Shaken", "Spooked")
USUAL_DICE = {"Arm Wrack": -2, "Blinded": -3, "Leg Wrack": -2}
MAX_TILT_DICE = 5

_SPELLINGS = {name_key(name): name for name in (*TILTS, *CONDITIONS)}
_ENTRY_NAMES = {word.lower() for word in ENTRY_WORDS}
_MODIFIER = re.compile(r"(?:\s\(?|\()([-−–+])\s?(\d{1,9})(?: dice| die)?\)?$")
_MODIFIER_ENDS = (*"0123456789)", "dice", "die")
_ENTRY = re.compile(r"\W*+(\D*[^\W\d])\W*\d")


def is_entry(text: str) -> bool:
    """Whether it is one of a sheet's numbers, such as `Dex 3`."""
    rated = _ENTRY.match(in_digits(text)[:DESCRIPTION_LIMIT])
    return bool(rated and rated[1] in ENTRIES)


def read_name(typed: str, what: str) -> str:
    """Read a new name. Only one that can be read back from a typed sheet is taken."""
    name = _kept_name(ordinary(clean(typed, f"A {what}'s name")).replace("`", ""), what)
    if is_entry(f"{name} 1") or re.match(r"[-−–+]|\W*(tilt|condition)s?\b", name, re.IGNORECASE):
        raise _means_something_else(name, what)
    return name


def _kept_name(typed: str, what: str) -> str:
    name = clean(typed, f"A {what}'s name")
    if "," in name or ";" in name or ":" in name or _modifier(name):
        raise Refusal(f"{quoted(name)} can't be a {what}'s name. Give one name, with no commas, colons or modifier.")
    if name.lower() == NONE or name.lower().rstrip("0123456789 ") in _ENTRY_NAMES:
        raise _means_something_else(name, what)
    return _SPELLINGS.get(name.lower(), name)


def _means_something_else(name: str, what: str) -> Refusal:
    return Refusal(f"{quoted(name)} means something else on a sheet, so it can't be a {what}'s name.")


def usual_tilt(name: str) -> Tilt:
    return Tilt(name, USUAL_DICE.get(name, 0))


def read_tilt(typed: str) -> Tilt:
    """`Blinded`, or `Leg Wrack -2` for one with a dice modifier."""
    name, dice = _name_and_dice(typed.strip())
    return Tilt(read_name(name, "Tilt"), dice)


def _modifier(text: str) -> re.Match[str] | None:
    return _MODIFIER.search(text) if text.endswith(_MODIFIER_ENDS) else None


def _name_and_dice(typed: str) -> tuple[str, int]:
    modifier = _modifier(typed)
    if modifier is None:
        return typed, 0
    return typed[: modifier.start()], tilt_dice(int(modifier[2]) * (1 if modifier[1] == "+" else -1))


def with_lists(sheet: Sheet, tilts: Sequence[str] = (), conditions: Sequence[str] = ()) -> Sheet:
    """Add Tilts and Conditions from a file. Their place says what they are, so any name will do."""
    if max(len(tilts), len(conditions)) > MAX_AFFLICTIONS:
        raise Refusal(f"A sheet can list at most {MAX_AFFLICTIONS} Tilts, and as many Conditions.")
    gained = (Tilt(_kept_name(name, "Tilt"), dice) for name, dice in map(_name_and_dice, tilts))
    return sheet.with_tilt(*gained).with_condition(*(_kept_name(name, "Condition") for name in conditions))


def with_tilts(sheet: Sheet, typed: Sequence[str], known: Sheet, *, afresh: bool) -> Sheet:
    """Make a typed change to the Tilts. The names on the `known` sheet are taken as they stand."""
    held = [each.name for each in (*sheet.tilts, *known.tilts)]
    for name, _, number in (each.rpartition(" ") for each in typed if each not in held):
        if name.lower() in _SPELLINGS and number.isdecimal():
            raise Refusal(f"A Tilt's modifier needs its sign, like {quoted(f'{name} -{number}')}.")
    edit = list_edit(_one_by_one(typed, held), held, "Tilt", ENTRIES, afresh=afresh)
    gained = []
    for name, dice in map(_name_and_dice, edit.added):
        if name not in held and dice and (traits := slips(name, ENTRIES.full_words)):
            raise Refusal(f"{quoted(name)} isn't taken as a Tilt. Did you mean {traits[0]}?")
        gained.append(Tilt(name if name in held else read_name(name, "Tilt"), dice))
    return replace(sheet, tilts=tuple(each for each in sheet.tilts if each.name not in edit.removed)).with_tilt(*gained)


def with_conditions(sheet: Sheet, typed: Sequence[str], known: Sheet, *, afresh: bool) -> Sheet:
    """Make a typed change to the Conditions. The names on the `known` sheet are taken as they stand."""
    held = (*sheet.conditions, *known.conditions)
    edit = list_edit(_one_by_one(typed, held), held, "Condition", ENTRIES, afresh=afresh)
    kept = replace(sheet, conditions=tuple(each for each in sheet.conditions if each not in edit.removed))
    return kept.with_condition(*(name if name in held else read_name(name, "Condition") for name in edit.added))


def _one_by_one(typed: Sequence[str], held: Sequence[str]) -> list[str]:
    """`Shaken and Winded` is two, because one of them is a usual name. `Black and Blue` is one."""
    found = []
    for item in typed:
        parts = items(item, r"(?:^| )(?:and|&) |[/|]")
        several = any(_name_and_dice(part)[0].lower() in _SPELLINGS for part in parts)
        found += parts if several and _name_and_dice(item)[0] not in held else [item]
    return found


def tilt_dice(dice: int) -> int:
    return within(dice, -MAX_TILT_DICE, MAX_TILT_DICE, "A Tilt's dice modifier")


def tilt_text(tilt: Tilt) -> str:
    return f"{tilt.name} ({tilt.dice:+})" if tilt.dice else tilt.name

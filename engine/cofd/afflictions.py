"""Tilts and Conditions: the ones to suggest, and reading any other."""

import re
import unicodedata

from engine.cofd.sheet import Tilt
from engine.cofd.typed_numbers import ENTRIES, in_digits
from engine.refusal import Refusal, within
from engine.text import clean, name_key, quoted

TILTS = ("Arm Wrack", "Beaten Down", "Blinded", "Deafened", "Immobilized", "Knocked Down", "Leg Wrack", "Stunned")
CONDITIONS = ("Broken", "Deprived", "Guilty", "Leveraged", "Lost", "Notoriety", "Shaken", "Spooked")
MAX_TILT_DICE = 5
NONE = "none"

_SPELLINGS = {name_key(name): name for name in (*TILTS, *CONDITIONS)}
_MODIFIER = re.compile(r"(?:\s+\(?|\()([-−–+])\s?(\d{1,9})(?: dice| die)?\)?$")


def is_entry(text: str) -> bool:
    """Whether it is one of a sheet's numbers, such as `Dex 3`."""
    rated = re.match(r"\W*+(\D*[^\W\d])\W*\d", in_digits(text))
    return bool(rated and rated[1] in ENTRIES)


def read_name(typed: str, what: str) -> str:
    """Only a name that can be read back from a typed sheet is taken."""
    name = clean(unicodedata.normalize("NFKC", typed).replace("`", ""), f"A {what}'s name")
    if re.search("[,;:]", name) or _MODIFIER.search(name):
        raise Refusal(f"{quoted(name)} can't be a {what}'s name. Give one name, with no commas, colons or modifier.")
    if name_key(name) == NONE or is_entry(f"{name} 1") or re.match(r"\W*(tilt|condition)s?\b", name, re.IGNORECASE):
        raise Refusal(f"{quoted(name)} means something else on a sheet, so it can't be a {what}'s name.")
    return _SPELLINGS.get(name_key(name), name)


def read_tilt(typed: str) -> Tilt:
    """`Blinded`, or `Leg Wrack -2` for one with a dice modifier."""
    modifier = _MODIFIER.search(typed.strip())
    if modifier is None:
        return Tilt(read_name(typed, "Tilt"))
    dice = int(modifier[2]) * (1 if modifier[1] == "+" else -1)
    return Tilt(read_name(typed.strip()[: modifier.start()], "Tilt"), tilt_dice(dice))


def tilt_dice(dice: int) -> int:
    return within(dice, -MAX_TILT_DICE, MAX_TILT_DICE, "A Tilt's dice modifier")


def tilt_text(tilt: Tilt) -> str:
    return f"{tilt.name} ({tilt.dice:+})" if tilt.dice else tilt.name

"""The names of Specialties, Merits and vehicles, and lists of them, in which brackets hold more about each."""

import re

from engine.refusal import Refusal
from engine.text import NAME_LIMIT, NONE, clean, items, ordinary, quoted

BRACKETS = r"[(\[][^()\[\]]*+[)\]]"
SIGN = re.compile(r"([-−–+]?) ?(.*)", re.DOTALL)

_UNFIT = re.compile(r"[,;:|()\[\]`●•○·]|^[-−–+*_]|[*_=]$|^\W*(?:tilt|condition)s?\b", re.IGNORECASE)
_OUTSIDE_BRACKETS = re.compile(rf"(?:{BRACKETS}|[^,;|\n])+")


def part_name(typed: str, what: str, limit: int = NAME_LIMIT) -> str:
    """Read a name. Only one that can be read back from a typed sheet is taken."""
    name = clean(typed if typed.isascii() else ordinary(typed), f"A {what}'s name", limit)
    if _UNFIT.search(name) or name.lower() == NONE or not any(map(str.isalpha, name)):
        raise Refusal(f"{quoted(name)} can't be a {what}'s name. Give one name, with no commas, colons or brackets.")
    return name


def bracketed_items(text: str) -> list[str]:
    """Split a list, but not inside brackets."""
    return list(filter(None, map(str.strip, _OUTSIDE_BRACKETS.findall(text))))


def inside(brackets: str) -> list[str]:
    return items(brackets[1:-1], "[,;]")

"""The names of Specialties, Merits and vehicles, and lists of them, in which brackets hold more about each."""

import re
import unicodedata

from engine.refusal import Refusal
from engine.text import DESCRIPTION_LIMIT, NAME_LIMIT, clean, items, ordinary, quoted

BRACKETS = r"[(\[][^()\[\]]*+[)\]]"
SIGN = re.compile(r"([-−–+]?) ?(.*)", re.DOTALL)

_OUTSIDE_BRACKETS = re.compile(rf"(?:{BRACKETS}|[^,;|\n])+")


def name_pattern(limit: int) -> str:
    """Matches a name that can be read back from a typed sheet."""
    start = r"(?![-−–+*_ ]|(?i:none(?![^,)])|[^\w,]*+(?:tilt|condition)s?\b))(?=(?:[^\w,()]|[\d_])*+[^\W\d_])"
    return rf"{start}[^,;:|()\[\]`●⚫⬤•○◯⚪◦·\ufe0f]{{1,{limit}}}(?<![*_= ])"


_FIT = re.compile(name_pattern(DESCRIPTION_LIMIT))


def is_ordinary(text: str) -> bool:
    return text.isprintable() and "  " not in text and (text.isascii() or unicodedata.is_normalized("NFKC", text))


def part_name(typed: str, what: str, limit: int = NAME_LIMIT) -> str:
    name = clean(typed if typed.isascii() else ordinary(typed), f"A {what}'s name", limit)
    if not _FIT.fullmatch(name):
        raise Refusal(f"{quoted(name)} can't be a {what}'s name. Give one name, with no commas, colons or brackets.")
    return name


def bracketed_items(text: str) -> list[str]:
    """Split a list, but not inside brackets."""
    return list(filter(None, map(str.strip, _OUTSIDE_BRACKETS.findall(text))))


def inside(brackets: str) -> list[str]:
    return items(brackets[1:-1], "[,;]")

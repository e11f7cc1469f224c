"""Joining the lines of a list that the page's width has broken."""

import re
from collections.abc import Sequence

from engine.cofd.merits import ChaseMerit
from engine.cofd.published.items import Item, items_of, starts_with_rating
from engine.cofd.published.markup import Line
from engine.cofd.published.words import OWN_HEADINGS, Heading, is_number, is_trait, meaning
from engine.cofd.traits import Skill
from engine.text import LIST_LIMIT

_BROKEN_WORD = re.compile(r"\b([^\W\d]{2,20})-$")
_NO_START = re.compile(r"[(:=]|dots?\b")  # nothing in a list starts so
_IN_SIGHT = 80  # characters at each end of a list, which tell whether it goes on


def unwrapped(lines: Sequence[Line]) -> list[Line]:
    done = list(lines[:1])
    for line in lines[1:]:
        if len(done[-1].text) < LIST_LIMIT and (text := _joined(done[-1], line)):
            done[-1] = Line(f"{done[-1].raw}\n{line.raw}", text)
        else:
            done.append(line)
    return done


def _joined(line: Line, following: Line) -> str | None:
    """The two as one, if the `following` line goes on from the first."""
    if not (line.text and following.text) or following.is_heading or line.is_heading or line.is_grid:
        return None
    if following.bullet_depth and not starts_with_rating(following.text):
        is_under = following.bullet_depth > (line.bullet_depth or following.bullet_depth)
        mark = "," if "\n" in line.raw else " -"
        return f"{line.text}{mark} {following.text.lstrip('*•◦ ')}" if is_under and _is_about(line, following) else None
    if (broken := _BROKEN_WORD.search(line.text[-30:])) and following.text[0].isalpha() and not meaning(broken[1]):
        return line.text[: -1 if following.text[0].islower() else None] + following.text
    is_open = line.text.count("(") > line.text.count(")") and following.text.count(")") > following.text.count("(")
    return f"{line.text} {following.text}" if is_open or _runs_on(line.text, following.text) else None


def _is_about(line: Line, under: Line) -> bool:
    """A bullet under a Skill's holds its Specialty."""
    skills = [each for each in items_of(line.text) if isinstance(each.meaning, Skill)]
    return len(skills) == 1 and not any(is_number(each.meaning) or each.ratings for each in items_of(under.text))


def _runs_on(text: str, following: str) -> bool:
    last = text[-_IN_SIGHT:]
    items, more = items_of(last), items_of(following)
    if not (items and more):
        return False
    if isinstance(meaning(f"{items[-1].name} {more[0].name}"), Skill | ChaseMerit) and items[-1].name and more[0].name:
        return True
    label, _, rest = text[:_IN_SIGHT].partition(":")
    headings = [each.meaning for each in items_of(label if rest else "") if each.meaning in OWN_HEADINGS]
    has_commas = last.endswith(",") or any(each.after == "," for each in items)
    if not (headings or (has_commas and any(each.ratings for each in items))):
        return False
    if _NO_START.match(following):
        return True
    if starts_with_rating(following):  # a row of dots can break in the middle
        return not items[-1].ratings or not (last[-1].isdecimal() or last[-1] == ")" or following[0].isdecimal())
    return _is_next(more[0], items, headings) and (last.endswith(",") or _is_cut_short(items, more[0], last))


def _is_next(item: Item, items: Sequence[Item], headings: Sequence[object]) -> bool:
    """Whether an item can be more of the list, and doesn't start something else."""
    has_colons = any(each.is_label and each.ratings for each in items)
    has_colons = has_colons or items[-1].name.lower().endswith((" of", " the", " and"))
    is_trait_next = is_trait(item.meaning) and Heading.SPECIALTIES not in headings
    return (item.meaning is None or is_trait_next or isinstance(item.meaning, ChaseMerit)) and (
        has_colons or not item.is_label
    )


def _is_cut_short(items: Sequence[Item], following: Item, last: str) -> bool:
    """A trait can end a Merit's name, as in `Iron Stamina`, but in a list of traits it is one."""
    if items[-1].ratings or last.endswith(".") or isinstance(items[-1].meaning, ChaseMerit):
        return False
    return not (is_trait(following.meaning) and any(is_trait(each.meaning) for each in items))

"""Which heading each item of a sheet stands under."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from engine.cofd.merits import ChaseMerit
from engine.cofd.published.items import Item, items_of
from engine.cofd.published.markup import Line
from engine.cofd.published.words import ASIDE, LISTS, OWN_HEADINGS, Heading, is_number, is_trait, meaning
from engine.cofd.sheet import Advantage
from engine.cofd.traits import Attribute, Skill
from engine.cofd.typed_numbers import Tally

_COMPANIONS = ("retainer", "totem", "geist")  # Merits too, so headings only outside a list of those
_SHORT_LISTS = (Heading.CONDITIONS, Heading.TILTS, Heading.SPECIALTIES)  # an empty line ends them
_HEADING_WORDS = 5


@dataclass
class Part:
    """The items of a line that are under one heading."""

    line: Line
    items: list[Item]
    heading: Heading | None
    label: Item | None  # the heading, if it is on this line
    paragraph: int

    def text(self, item: Item, last: Item | None = None) -> str:
        return self.line.text[item.start : (last or item).end].replace("\t", " ")


@dataclass
class Row:
    line: Line
    items: list[Item]
    parts: list[Part]  # none, if the line is only a heading


def outlined(lines: Iterable[Line]) -> list[Row]:
    outline = _Outline()
    return [outline.row(line) for line in lines]


class _Outline:
    """A heading on a line of its own holds until the next. One with items on its line holds for its paragraph."""

    def __init__(self) -> None:
        self._block: Heading | None = None
        self._heading: Heading | None = None
        self._paragraph = 0
        self._has_items = False  # under the present heading
        self._after_gap = True
        self._last_trait: object = None
        self._rated: set[object] = set()

    def row(self, line: Line) -> Row:
        items, parts = items_of(line.text), list[Part]()
        if items and items[0].name.lower() in _COMPANIONS and (line.is_heading or self._heading is not Heading.MERITS):
            items[0].meaning = Heading.ANOTHER
        if not items:
            self._end_paragraph()
        elif self._is_heading(line, items):
            self._open(items)
        else:
            parts = self._parts(line, items)
        self._after_gap = not items
        return Row(line, items, parts)

    def _end_paragraph(self) -> None:
        self._paragraph += 1
        self._heading = self._block = None if self._has_items and self._block in _SHORT_LISTS else self._block

    def _is_heading(self, line: Line, items: Sequence[Item]) -> bool:
        first, *rest = items
        if any(map(_is_content, items)) or (first.meaning is Heading.NAME and rest):
            return False
        if line.is_heading:
            return True
        if first.meaning or rest:
            has_value = first.is_label and rest and rest[-1].meaning not in OWN_HEADINGS
            return isinstance(first.meaning, Heading) and all(each.meaning for each in rest) and not has_value
        if first.leads or len(first.name.split()) > _HEADING_WORDS:
            return False
        is_first_in_list = self._heading in LISTS and not self._has_items
        stands_out = not is_first_in_list and (first.name.isupper() or (self._after_gap and not first.asides))
        return first.is_label or stands_out or _heading_in(first.name) in OWN_HEADINGS

    def _open(self, items: Sequence[Item]) -> None:
        """Headings of several columns can share a line. A list among them is the one that needs its heading."""
        self._paragraph += 1
        says_more = any(not meaning(word) for x in items for each in x.asides for word in re.findall(r"[^\W\d]+", each))
        is_own = all(each.meaning in OWN_HEADINGS or is_number(each.meaning) for each in items)
        for item in items:
            item.is_used = is_own and not says_more
        named = [each.meaning or _heading_in(each.name) for each in items]
        if self._heading is Heading.MERITS and set(named) == {Heading.GROUP}:
            return
        headings = [each for each in named if isinstance(each, Heading) and each is not Heading.GROUP]
        if Heading.TRAITS in headings and Heading.SPECIALTIES in headings:
            headings = [Heading.TRAITS]
        heading = min(headings, key=lambda each: each not in LISTS, default=None)
        self._block = self._heading = Heading.APART if heading in (Heading.REMARK, Heading.GEAR) else heading
        self._has_items = False

    def _parts(self, line: Line, items: Sequence[Item]) -> list[Part]:
        self._tell_computer_from_composure(items)
        is_sentence = line.text.endswith(".") and any(each.name[:1].islower() and not each.meaning for each in items)
        if is_sentence and self._heading is Heading.MERITS and is_number(items[0].meaning):  # what a Merit does
            for item in items:
                item.in_prose = True
        elif not is_sentence and self._ends_heading(items[0]):
            self._block = self._heading = None
        self._has_items = True
        parts = [Part(line, [], self._heading, None, self._paragraph)]
        for before, item in zip([None, *items], items, strict=False):
            if heading := self._opened_by(item, before, parts[-1]):
                parts.append(Part(line, [], heading, item, self._paragraph))
                if heading not in (Heading.REMARK, Heading.NAME):
                    self._heading = heading
                    self._block = None if self._block in LISTS and heading is not self._block else self._block
            elif item.meaning in (Heading.GROUP, Heading.NAME) and not item.ratings and item.after != ":":
                item.is_used = self._heading not in (*ASIDE, Heading.OTHER)
            else:
                parts[-1].items.append(item)
        if self._heading not in ASIDE:
            self._rated |= {each.meaning for each in items if each.ratings}
        return [each for each in parts if each.items or each.label]

    def _ends_heading(self, first: Item) -> bool:
        """Whether a line that starts so is back among the character's own numbers, with no heading to say it."""
        what, heading = first.meaning, self._heading
        if not first.ratings or first.in_prose or first.in_sum or (first.leads and first.ratings[0][0] in "+-"):
            return False
        if isinstance(what, Attribute) and what not in self._rated and len(self._rated & {*Attribute}) <= 4:
            return True
        if heading is Heading.APART:
            return what in (Advantage.HEALTH, Advantage.WILLPOWER)
        if heading is Heading.VEHICLES and what in (Advantage.SIZE, Advantage.SPEED):
            return False
        is_own = isinstance(what, Advantage | Tally) or what is Heading.OTHER
        return heading in LISTS and (is_own or (is_trait(what) and heading is not Heading.MERITS))

    def _opened_by(self, item: Item, before: Item | None, part: Part) -> Heading | None:
        heading = item.meaning
        if heading is None and item.is_label and not before and _heading_in(item.name) in OWN_HEADINGS:
            heading = _heading_in(item.name)
        if not isinstance(heading, Heading) or heading is Heading.GEAR:
            return None
        if heading is Heading.NAME and self._heading in (Heading.VEHICLES, *ASIDE) and self._rated:
            return None
        if heading is Heading.GROUP:
            return Heading.TRAITS if not before and self._heading not in (*LISTS, *ASIDE) else None
        is_own, starts_cell = (
            heading in OWN_HEADINGS,
            not before or item.after == "\t" or before.meaning is Heading.GROUP,
        )
        if item.ratings and not (item.leads or is_own):
            return None
        return heading if item.is_label or (starts_cell and (is_own or part.heading not in LISTS)) else None

    def _tell_computer_from_composure(self, items: Sequence[Item]) -> None:
        """`Comp` is the one whose kind its neighbour is."""
        traits = [each for each in items if is_trait(each.meaning)]
        for at, item in enumerate(traits):
            neighbour = traits[at - 1 if at else 1].meaning if traits[1:] else self._last_trait
            is_second = Attribute.COMPOSURE in self._rated and not traits[1:]
            if item.name.lower() in ("com", "comp") and (isinstance(neighbour, Skill) or is_second):
                item.meaning = Skill.COMPUTER
        self._last_trait = traits[-1].meaning if traits else self._last_trait


def _is_content(item: Item) -> bool:
    """A heading can have a number, such as the dots to spend under it, and so can be led by an ornament."""
    is_rated = bool(item.ratings) and not item.leads and item.meaning not in OWN_HEADINGS
    return is_rated or isinstance(item.meaning, Attribute | Skill | ChaseMerit)


def _heading_in(name: str) -> Heading | None:
    """`Changeling Merits`, `Fighting Styles`, `Weapons and Tools`"""
    words = name.lower().replace("styles", "merits").split()
    for word in (words[-1:] + words[:1]) * (len(words) <= _HEADING_WORDS):
        if isinstance(heading := meaning(word), Heading) and heading in (Heading.TRAITS, Heading.MERITS, *ASIDE):
            return heading
    return None

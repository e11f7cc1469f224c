"""Finding each place that seems to give one of a sheet's numbers, and how far to trust it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise, takewhile

from engine.cofd.health import Harm
from engine.cofd.merits import ChaseMerit
from engine.cofd.published.dots import Dots
from engine.cofd.published.items import Item, items_of
from engine.cofd.published.outline import Part, Row
from engine.cofd.published.specialties import specialties_in
from engine.cofd.published.words import ASIDE, Heading, is_number, is_trait, last_term, meaning
from engine.cofd.sheet import Advantage
from engine.cofd.traits import Attribute, Skill
from engine.cofd.typed_numbers import Entry
from engine.text import NAME_LIMIT, loose_key, slips

OF_GEAR = (Attribute.STRENGTH, Advantage.SIZE, Advantage.SPEED, Advantage.INITIATIVE, Advantage.POOL)

_RATED: dict[str, Entry] = {loose_key(x): x for x in (*Attribute, *Skill, *Advantage) if x is not Advantage.POOL}
_STRANGE_MARKS = re.compile(r"[:\s]*+[^\w\s,;:.|/=()\[\]*·&\"'-]")
_TAIL_WORDS = 3


class Trust(IntEnum):
    NONE = 0
    DOUBT = 1  # asked about, if nothing else gives the number
    SURE = 2


@dataclass(eq=False)
class Claim:
    entry: Entry
    item: Item  # which has the rating
    text: str
    trust: Trust
    paragraph: int
    asides: Sequence[str] = ()  # which may be Specialties


class Claims:
    def __init__(self, dots: Dots) -> None:
        self._dots = dots
        self._sure: set[Entry] = set()
        self.found: list[Claim] = []
        self.unrated: list[Item] = []  # traits that are listed with no rating

    def read(self, part: Part, items: Sequence[Item]) -> list[tuple[Item, Trust]]:
        """Read those of the part's `items` that no list has taken. Returns the chase Merits among them."""
        merits, first = [], len(self.found)
        for at, (item, trust) in enumerate(zip(items, self._trusts(part, items), strict=True)):
            following = items[at + 1 : at + NAME_LIMIT]
            if item.in_sum or (item.is_used and not item.ratings):
                continue
            if isinstance(item.meaning, ChaseMerit):
                merits.append((item, trust))
            elif is_number(entry := item.meaning) and self._dots.own(item):
                self._claim(part, entry, item, following, trust)
            elif is_number(entry) and trust is Trust.SURE:
                self._read_unrated(part, entry, item, following[0] if following else None)
        claimed = {each.item for each in self.found[first:]}
        for item in part.items:
            if item not in claimed and (meant := self._may_be(part, item)):
                self._doubt(part, meant, item, part.text(item), item.asides)
        return merits

    def read_loose_ratings(self, rows: Sequence[Row]) -> None:
        """A rating with no name before it may belong to a Skill that ends the line above."""
        for above, row in pairwise(each for each in rows if each.items):
            last, first = above.items[-1], row.items[0]
            is_loose = first.ratings and (first.is_unclear or not first.name)
            if is_loose and isinstance(last.meaning, Skill) and not last.ratings:
                self.found.append(
                    Claim(last.meaning, first, f"{last.name} {row.line.text[: first.end]}", Trust.DOUBT, 0)
                )

    def _trusts(self, part: Part, items: Sequence[Item]) -> list[Trust]:
        """A trait after another name, as in `Rex: Brawl 3`, may be that one's, unless the Attributes start so."""
        attributes = [each.meaning for each in items if isinstance(each.meaning, Attribute) and each.ratings]
        opens_block = len(attributes) >= 3 and self._sure.isdisjoint(attributes)
        is_apart = part.heading in (*ASIDE, Heading.VEHICLES, Heading.REMARK)
        is_gear = any(each.meaning is Heading.GEAR for each in items) and not is_trait(items[0].meaning)
        is_behind = part.label is not None and part.heading in (Heading.OTHER, Heading.NAME)
        has_owner, trusts = False, []
        for item in items:
            if item.after == "\t" or (item.is_label and item.meaning and item.after != ":"):
                is_behind = False
            is_doubtful = is_apart or (is_behind and not opens_block)
            if item.meaning in OF_GEAR and ((is_apart and has_owner) or is_gear):
                is_own = isinstance(items[0].meaning, Advantage) and not is_apart
                trusts.append(Trust.DOUBT if is_own else Trust.NONE)
            else:
                trusts.append(self._trust(item, is_doubtful=is_doubtful, is_gear=is_gear))
            if item.name and not (item.meaning or item.ratings or item.is_used):
                is_behind = has_owner = True
        return trusts

    def _trust(self, item: Item, *, is_doubtful: bool, is_gear: bool) -> Trust:
        what = item.meaning
        is_initiative = what is Advantage.INITIATIVE and not item.leads and "".join(item.ratings).startswith("+")
        if self._dots.is_modifier(item) and not is_initiative:
            return Trust.DOUBT if is_trait(what) and not (is_doubtful or item.leads) else Trust.NONE
        if isinstance(what, Harm) or what is Advantage.POOL:  # weapons and attacks have these too
            is_wound = isinstance(what, Harm) and not (is_gear or item.in_prose)
            return Trust.NONE if is_doubtful else Trust.SURE if is_wound else Trust.DOUBT
        return Trust.DOUBT if is_doubtful or item.in_prose or item.is_unclear else Trust.SURE

    def _claim(self, part: Part, entry: Entry, item: Item, following: Sequence[Item], trust: Trust) -> None:
        asides = item.asides
        if isinstance(entry, Skill) and trust is Trust.SURE and not asides and (tail := _tail(part, following)):
            asides = [part.text(tail[0], tail[-1])]
            for each in tail:
                each.is_used = True
        self.found.append(Claim(entry, item, part.text(item), trust, part.paragraph, asides))
        self._sure |= {entry} if trust is Trust.SURE else set()
        for inner in (each for aside in asides for each in items_of(aside) if entry is Advantage.HEALTH):
            if isinstance(inner.meaning, Harm) and inner.ratings:  # `Health 7 (2 bashing)`
                self.found.append(Claim(inner.meaning, inner, part.text(item), trust, part.paragraph))

    def _read_unrated(self, part: Part, entry: Entry, item: Item, following: Item | None) -> None:
        """A Skill with no dots is 0, unless what follows it may be its rating."""
        self.unrated.append(item)
        other = following if following and not following.meaning and following.after != "," else None
        inner = (each for aside in item.asides for each in items_of(aside) if not self._dots.is_modifier(each))
        if not isinstance(entry, Skill):
            item.is_used = not (item.asides or other)
        elif rated := next((each for each in inner if each.ratings), None):
            self._doubt(part, entry, rated, part.text(item))
        elif following and following.is_unclear:
            self._doubt(part, entry, following, part.text(item, following))
        elif other and (other.ratings or other.after != "\t"):
            self._doubt(part, entry, other, part.text(item, other), [other.name] * bool(other.ratings))
        elif _STRANGE_MARKS.match(part.line.text[item.end : following.start - 2 if following else None]):
            self._doubt(part, entry, item, part.line.text[item.start : item.end + NAME_LIMIT])
        else:
            item.is_used = True

    def _doubt(self, part: Part, entry: Entry, item: Item, text: str, asides: Sequence[str] = ()) -> None:
        self.found.append(Claim(entry, item, text, Trust.DOUBT, part.paragraph, asides))

    def _may_be(self, part: Part, item: Item) -> Entry | None:
        """The trait that any other item with a rating looks like. This keeps a layout from hiding one."""
        if item.in_sum or not self._dots.own(item) or self._dots.is_modifier(item):
            return None
        is_term = not item.in_prose or item.name.rpartition(" ")[2].istitle()
        meant = item.meaning or (_resembled(item.name) if is_term else None)
        if isinstance(meant, Advantage):
            is_anothers = item.is_used or item.in_prose or part.heading in (*ASIDE, Heading.VEHICLES)
            return None if is_anothers or (item.meaning in OF_GEAR and part.heading is not Heading.MERITS) else meant
        return meant if isinstance(meant, Attribute | Skill) else None


def _tail(part: Part, following: Sequence[Item]) -> list[Item]:
    """The few words after a Skill's dots, if they can be nothing but its Specialties."""
    tail = list(takewhile(lambda each: isinstance(each.meaning, Heading | None), following))
    if not tail or part.line.text.endswith(".") or any(each.ratings or each.meaning is Heading.OTHER for each in tail):
        return []
    is_alone = sum(is_trait(each.meaning) for each in part.items) == 1
    is_joined = tail[0].after in ("-", ":") or (tail[0].after in ("", "\t") and is_alone)
    is_short = all(len(each.name.split()) <= _TAIL_WORDS for each in tail)
    return tail if is_joined and is_short and specialties_in([part.text(tail[0], tail[-1])])[1] else []


@lru_cache(1024)
def _resembled(name: str) -> Entry | None:
    """The trait that a name may be: run together with other words, cut short or misspelt."""
    key, words = loose_key(name), name.split() or [""]
    for part in (" ".join(words[-last_term(words) :]), words[0]):
        if is_number(entry := meaning(part)) and loose_key(entry) in _RATED:
            return entry
    near = [each for each in _RATED if len(key) >= 3 and each.startswith(key)] or slips(name, _RATED)
    return _RATED[near[0]] if near else None

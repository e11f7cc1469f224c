"""A whole sheet as text, read and written."""

import re
from collections.abc import Iterable, Iterator, Sequence

from engine.cofd.afflictions import is_entry, tilt_text, with_conditions, with_lists, with_tilts
from engine.cofd.health import Harm
from engine.cofd.sheet import Advantage, Sheet
from engine.cofd.traits import Attribute, Skill
from engine.cofd.typed_numbers import (
    BY_NAME,
    DICE,
    ENTRIES,
    ENTRY_WORDS,
    IN_ORDER,
    Tally,
    value,
    with_numbers,
    with_ratings,
)
from engine.scene.game import Game
from engine.sheets.ratings import rated_trait
from engine.text import NONE, items, typed_lines

_HEADING = re.compile(
    r"(?:\b(?=\w+\**\s*:)|(?:^|(?<=[,;]))[^\w,;]*)(tilt|condition)(s?)\b\**\s*[:=]?\**", re.IGNORECASE
)
_BARE_POOL = re.compile(rf"(^|[,;])\s*(\d+)(?:\s*(?:{DICE})\b)?(?=\s*(?:[,;/]|$|speed\W*\d))", re.IGNORECASE)
_INITIATIVE_PLUS = re.compile(r"(\binit[a-z ]{0,16}[:=]? ?)\+", re.IGNORECASE)
_TILTS, _CONDITIONS = "Tilts: ", "Conditions: "


def parse_sheet(text: str, onto: Sheet | None = None, known: Sheet | None = None) -> Sheet:
    """The typed changes, made to a sheet. `Tilts:` gives the whole list, and `Tilt:` adds to it."""
    sheet, numbers, begun = onto or Sheet(), [], set()
    for _, line in typed_lines(text, "A sheet"):
        before, *lists = _HEADING.split(line)  # three parts for each heading
        numbers.append(before)
        for kind, plural, rest in zip(lists[::3], lists[1::3], lists[2::3], strict=True):
            names: list[str] = []
            for item in items(rest, "[,;]"):
                (numbers if is_entry(item) else names).append(item)
            with_names = with_tilts if kind.lower() == "tilt" else with_conditions
            sheet = with_names(sheet, names, known or sheet, afresh=bool(plural) and with_names not in begun)
            begun.add(with_names)
    return with_numbers(sheet, numbers)


def _listed(names: Iterable[str]) -> str:
    return ", ".join(names) or NONE


def _numbers(entries: Iterable[tuple[str, int]]) -> str:
    return ", ".join(f"{name} {number}" for name, number in entries)


class Chronicles(Game[Sheet]):
    key = "cofd"
    title = "Chronicles of Darkness (chases)"
    sheet_type = Sheet
    traits = ENTRIES
    words = frozenset(" ".join([*ENTRY_WORDS, "tilt tilts condition conditions ● ○"]).lower().split()) - {"dice"}

    def parse(self, text: str, sheet: Sheet, *, whole: bool) -> Sheet:
        return parse_sheet(text, None if whole else sheet, sheet)

    def text(self, sheet: Sheet) -> str:
        spent = min(sheet.willpower_spent, sheet[Advantage.WILLPOWER])
        parts = (
            _numbers((each, sheet[each]) for each in Attribute if each in sheet.attributes),
            _numbers(sorted(sheet.skills.items())),
            _numbers(sheet.given.items()),
            _numbers((harm.capitalize(), boxes) for harm, boxes in sheet.damage.by_harm.items()),
            _numbers([(Tally.SPENT, spent), (Tally.BEATS, sheet.beats), (Tally.EXPERIENCES, sheet.experiences)]),
            _TILTS + _listed(map(tilt_text, sheet.tilts)),
            _CONDITIONS + _listed(sheet.conditions),
        )
        return "\n".join(filter(None, parts))

    def exported(self, lines: Sequence[str]) -> Sheet | None:
        *numbers, tilts, conditions = lines if len(lines) > 2 else ("", "")
        pairs = [each.rpartition(" ") for line in numbers for each in line.split(", ", len(IN_ORDER))]
        given = {name: number for name, _, number in pairs if name in BY_NAME and number.isdecimal()}
        if len(given) < len(pairs) or not (tilts.startswith(_TILTS) and conditions.startswith(_CONDITIONS)):
            return None
        sheet = with_ratings(Sheet(), (value(BY_NAME[name], int(number)) for name, number in given.items()))
        lists = (line.partition(": ")[2] for line in (tilts, conditions))
        return with_lists(sheet, *(() if each == NONE else each.split(", ") for each in lists))

    def compared(self, old: Sheet, new: Sheet) -> Iterator[tuple[str, object, object]]:
        for trait in (*Attribute, *Skill):
            yield trait, old[trait], new[trait]
        yield "Flat pool", old[Advantage.POOL] or NONE, new[Advantage.POOL] or NONE
        for advantage in (Advantage.SIZE, Advantage.SPEED, Advantage.INITIATIVE, Advantage.HEALTH):
            yield advantage, old[advantage], new[advantage]
        was, now = (f"{each.willpower_left}/{each[Advantage.WILLPOWER]}" for each in (old, new))
        yield Advantage.WILLPOWER, was, now
        for harm in Harm:
            yield harm.capitalize(), old.damage.by_harm[harm], new.damage.by_harm[harm]
        yield Tally.BEATS, old.beats, new.beats
        yield Tally.EXPERIENCES, old.experiences, new.experiences
        yield "Tilts", _listed(map(tilt_text, old.tilts)), _listed(map(tilt_text, new.tilts))
        yield "Conditions", _listed(old.conditions), _listed(new.conditions)

    def quick(self, stats: str) -> Sheet:
        return parse_sheet(_BARE_POOL.sub(r"\1 Pool \2 ", _INITIATIVE_PLUS.sub(r"\1 ", stats)))

    def fresh(self, sheet: Sheet) -> Sheet:
        return Sheet(sheet.attributes, sheet.skills, sheet.given)

    def leading_trait(self, text: str) -> str | None:
        heading = re.match(r"(?:tilt|condition)s?(?=\s*:)", text, re.IGNORECASE)
        return heading[0] if heading else rated_trait(text, ENTRIES)


CHRONICLES = Chronicles()

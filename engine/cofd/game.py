"""A whole sheet as text, read and written."""

import re
from collections.abc import Iterable
from dataclasses import replace

from engine.cofd.afflictions import NONE, is_entry, read_name, read_tilt, tilt_text
from engine.cofd.sheet import Advantage, Sheet
from engine.cofd.traits import Attribute
from engine.cofd.typed_numbers import ENTRIES, ENTRY_WORDS, Tally, with_numbers
from engine.scene.game import Game
from engine.sheets.traits import rated_trait
from engine.text import name_key, typed_lines

_HEADING = re.compile(r"(?:\b(?=\w+\**\s*:)|(?:^|(?<=[,;]))\W*)(tilt|condition)(s?)\b\**\s*[:=]?\**", re.IGNORECASE)
_BARE_POOL = re.compile(r"(^|[,;])\s*(\d+)(?:\s*(?:dice|die|d10|d)\b)?(?=\s*(?:[,;/]|$|speed\W*\d))", re.IGNORECASE)


def parse_sheet(text: str, onto: Sheet | None = None) -> Sheet:
    """The typed changes, made to a sheet."""
    sheet, numbers = onto or Sheet(), []
    for _, line in typed_lines(text, "A sheet"):
        before, *lists = _HEADING.split(line)  # three parts for each heading
        numbers.append(before)
        for kind, plural, rest in zip(lists[::3], lists[1::3], lists[2::3], strict=True):
            items = [item.strip() for item in re.split("[,;]", rest) if item.strip()]
            numbers += filter(is_entry, items)
            names = [item for item in items if not is_entry(item)]
            sheet = with_listed(sheet, kind.lower() == "tilt", names, afresh=bool(plural))
    return with_numbers(sheet, numbers)


def with_listed(sheet: Sheet, tilts: bool, names: list[str], *, afresh: bool) -> Sheet:
    """`Tilts:` gives the whole list, and `Tilt:` adds to it."""
    if afresh or NONE in map(name_key, names):
        sheet = replace(sheet, tilts=()) if tilts else replace(sheet, conditions=())
    for name in names:
        if name_key(name) != NONE:
            sheet = sheet.with_tilt(read_tilt(name)) if tilts else sheet.with_condition(read_name(name, "Condition"))
    return sheet


def _numbers(entries: Iterable[tuple[str, int]]) -> str:
    return ", ".join(f"{name} {number}" for name, number in entries)


class Chronicles(Game[Sheet]):
    key = "cofd"
    title = "Chronicles of Darkness (chases)"
    sheet_type = Sheet
    words = frozenset(" ".join([*ENTRY_WORDS, "tilt tilts condition conditions ● ○"]).lower().split()) - {"dice"}

    def parse(self, text: str, sheet: Sheet, *, whole: bool) -> Sheet:
        return parse_sheet(text, None if whole else sheet)

    def text(self, sheet: Sheet) -> str:
        spent = min(sheet.willpower_spent, sheet[Advantage.WILLPOWER])
        parts = (
            _numbers((each, sheet[each]) for each in Attribute if each in sheet.attributes),
            _numbers(sorted(sheet.skills.items())),
            _numbers(sheet.given.items()),
            _numbers((harm.capitalize(), boxes) for harm, boxes in sheet.damage.by_harm.items()),
            _numbers([(Tally.SPENT, spent), (Tally.BEATS, sheet.beats), (Tally.EXPERIENCES, sheet.experiences)]),
            f"Tilts: {', '.join(map(tilt_text, sheet.tilts)) or NONE}",
            f"Conditions: {', '.join(sheet.conditions) or NONE}",
        )
        return "\n".join(filter(None, parts))

    def quick(self, stats: str) -> Sheet:
        return parse_sheet(_BARE_POOL.sub(r"\1 Pool \2 ", stats))

    def leading_trait(self, text: str) -> str | None:
        heading = re.match(r"(?:tilt|condition)s?(?=\s*:)", text, re.IGNORECASE)
        return heading[0] if heading else rated_trait(text, ENTRIES)


CHRONICLES = Chronicles()

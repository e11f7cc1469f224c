"""A whole sheet as text, read and written."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from engine.cofd.afflictions import is_entry, tilt_text, with_conditions, with_lists, with_tilts
from engine.cofd.health import Harm
from engine.cofd.merit_text import CHASE_MERITS, with_merits
from engine.cofd.part_names import BRACKETS, bracketed_items
from engine.cofd.parts import PARTS, require_room, with_exported
from engine.cofd.sheet import Advantage, Sheet
from engine.cofd.specialty_text import with_specialties, without_specialties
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
from engine.cofd.vehicle_text import STATS, with_vehicles
from engine.scene.game import Game
from engine.sheets.ratings import rated_name, rated_trait
from engine.text import DESCRIPTION_LIMIT, LIST_LIMIT, NONE, items, typed_lines

_LISTS: dict[str, Callable[..., Sheet]] = {
    "tilt": with_tilts,
    "condition": with_conditions,
    "special": with_specialties,
    "merit": with_merits,
    "vehicle": with_vehicles,
}
_PART = r"merit|vehicle|special(?=i?t(?:y|ies)\b)"
_PLURAL = r"(?:i?ty|(?:i?tie)?(?P<plural>s))?"
_HEADING = re.compile(
    rf"{BRACKETS}|(?:\b(?=\w+\**\s*:)|(?:^|(?<=[,;])(?=[^\w,;]*+(?:tilt|condition)))[^\w,;(\[]*+)"
    rf"(?P<kind>tilt|condition|{_PART}){_PLURAL}\b\**\s*[:=]?\**",
    re.IGNORECASE | re.ASCII,
)
_NOTES = re.compile(r"(?:^|(?<=[,;\n]))[ *]*+note(s?)\**:\**(.*)", re.IGNORECASE)
_BARE_POOL = re.compile(rf"{BRACKETS}|(^|[,;])\s*(\d+)(?:\s*(?:{DICE})\b)?(?=\s*(?:[,;/]|$|speed\W*\d))", re.IGNORECASE)
_INITIATIVE_PLUS = re.compile(r"(\binit[a-z ]{0,16}[:=]? ?)\+", re.IGNORECASE)
_UNTOUCHED = {(each, 0) for each in (*Harm, Tally.SPENT, Tally.BEATS, Tally.EXPERIENCES)}
_TILTS, _CONDITIONS = "Tilts: ", "Conditions: "
_WORDS = "tilt condition merit specialty specialties speciality vehicle fleet reflexes parkour greyhound ● ○"


def parse_sheet(text: str, onto: Sheet | None = None, known: Sheet | None = None) -> Sheet:
    """The typed changes, made to a sheet. `Tilts:` gives the whole list and `Tilt:` adds to it, as for any list."""
    sheet, numbers, begun = onto or Sheet(), [], set()
    if len(text) <= LIST_LIMIT:
        for is_all, typed in _NOTES.findall(text):
            kept = "" if is_all else f"{sheet.notes}\n"
            sheet = sheet.with_notes("" if typed.strip().lower() == NONE else kept + typed.strip())
        text = _NOTES.sub("", text)
    for _, line in typed_lines(text, "A sheet"):
        headings = [each for each in _HEADING.finditer(line) if each["kind"]]
        ends = [*(each.start() for each in headings), len(line)]
        numbers.append(line[: ends[0]])
        for heading, end in zip(headings, ends[1:], strict=True):
            with_names = _LISTS[heading["kind"].lower()]
            names, entries = _names_and_entries(line[heading.end() : end], with_names)
            sheet = with_names(sheet, names, known or sheet, afresh=bool(heading["plural"]) and with_names not in begun)
            numbers += entries
            begun.add(with_names)
    ratings = []
    for line in numbers:
        sheet, rest = without_specialties(*_without_chase_merits(sheet, line))
        ratings.append(rest)
    return require_room(with_numbers(sheet, ratings))


def _names_and_entries(text: str, with_names: object) -> tuple[list[str], list[str]]:
    """A list's own items, and the sheet's numbers that were typed among them."""
    names: list[str] = []
    entries: list[str] = []
    for item in items(text, "[,;]") if with_names in (with_tilts, with_conditions) else bracketed_items(text):
        is_open = with_names is with_vehicles and not (names and names[-1].endswith(")"))
        is_own = (is_open and rated_trait(item, STATS)) or not is_entry(item)
        (names if is_own else entries).append(item)
    return names, entries


def _without_chase_merits(sheet: Sheet, line: str) -> tuple[Sheet, str]:
    """A chase Merit is known by its name, and so needs no heading."""
    parts = bracketed_items(line)
    merits = [each for each in parts if (rated_name(each) or each) in CHASE_MERITS]
    if not merits:
        return sheet, line
    return with_merits(sheet, merits, sheet, afresh=False), ", ".join(each for each in parts if each not in merits)


def _listed(names: Iterable[str]) -> str:
    return ", ".join(names) or NONE


def _numbers(entries: Iterable[tuple[str, int]]) -> str:
    return ", ".join(f"{name} {number}" for name, number in entries)


def _named_parts(sheet: Sheet) -> Mapping[str, object]:
    return {
        **{f"{skill} Specialties": _listed(names) for skill, names in sheet.specialties.items()},
        **{each.title: each.dots or "yes" for each in sheet.merits},
        **{f"{each.name} (vehicle)": each.numbers_text for each in sheet.vehicles},
    }


def _notes_against(notes: str, other: str) -> str:
    """The start of the lines that the other notes lack."""
    others, lines = set(other.split("\n")), notes.split("\n")
    own = " / ".join(line for line in lines if line and line not in others)
    shown = f"{own[:DESCRIPTION_LIMIT]}…" if len(own) > DESCRIPTION_LIMIT else own
    return f"“{shown}”" if own else f"{len(lines)} line{'s' * (len(lines) > 1)}" if notes else NONE


class Chronicles(Game[Sheet]):
    key = "cofd"
    title = "Chronicles of Darkness (chases)"
    sheet_type = Sheet
    traits = ENTRIES
    words = frozenset(" ".join([*ENTRY_WORDS, _WORDS]).lower().split()) - {"dice"}

    def parse(self, text: str, sheet: Sheet, *, whole: bool) -> Sheet:
        return parse_sheet(text, Sheet(notes=sheet.notes) if whole else sheet, sheet)

    def text(self, sheet: Sheet) -> str:
        """All but the notes, which can be longer than a typed text."""
        spent = min(sheet.willpower_spent, sheet[Advantage.WILLPOWER])
        parts = (
            _numbers((each, sheet[each]) for each in Attribute if each in sheet.attributes),
            _numbers(sorted(sheet.skills.items())),
            *(f"{part}: {text}" for part, write in PARTS.items() if (text := write(sheet))),
            _numbers(sheet.given.items()),
            _numbers((harm.capitalize(), boxes) for harm, boxes in sheet.damage.by_harm.items()),
            _numbers([(Tally.SPENT, spent), (Tally.BEATS, sheet.beats), (Tally.EXPERIENCES, sheet.experiences)]),
            _TILTS + _listed(map(tilt_text, sheet.tilts)),
            _CONDITIONS + _listed(sheet.conditions),
        )
        return "\n".join(filter(None, parts))

    def exported(self, lines: Sequence[str]) -> Sheet | None:
        *numbers, tilts, conditions = lines if len(lines) > 2 else ("", "")
        headed = [line.partition(": ") for line in numbers]
        parts = {part: text for part, _, text in headed if part in PARTS}
        numbers = [line for line, (part, _, text) in zip(numbers, headed, strict=True) if parts.get(part) != text]
        pairs = [each.rpartition(" ") for line in numbers for each in line.split(", ", len(IN_ORDER))]
        given = {name: number for name, _, number in pairs if name in BY_NAME and number.isdecimal()}
        if len(given) < len(pairs) or not (tilts.startswith(_TILTS) and conditions.startswith(_CONDITIONS)):
            return None
        if (sheet := with_exported(Sheet(), parts)) is None:
            return None
        rated = ((BY_NAME[name], int(number)) for name, number in given.items())
        sheet = with_ratings(sheet, (value(*each) for each in rated if each not in _UNTOUCHED))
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
        had, has = _named_parts(old), _named_parts(new)
        for part in {**had, **has}:
            yield part, had.get(part, NONE), has.get(part, NONE)
        if old.notes != new.notes:
            yield "Notes", _notes_against(old.notes, new.notes), _notes_against(new.notes, old.notes)

    def quick(self, stats: str) -> Sheet:
        stats = _INITIATIVE_PLUS.sub(r"\1 ", stats)
        return parse_sheet(_BARE_POOL.sub(lambda bare: bare.expand(r"\1 Pool \2 ") if bare[2] else bare[0], stats))

    def fresh(self, sheet: Sheet) -> Sheet:
        vehicles = tuple(replace(each, damage=0) for each in sheet.vehicles)
        rated = Sheet(sheet.attributes, sheet.skills, sheet.given)
        return replace(rated, specialties=sheet.specialties, merits=sheet.merits, vehicles=vehicles)

    def notes(self, sheet: Sheet) -> str:
        return sheet.notes

    def without_notes(self, sheet: Sheet) -> Sheet:
        return replace(sheet, notes="")

    def leading_trait(self, text: str) -> str | None:
        heading = re.match(rf"(?:tilt|condition|{_PART}){_PLURAL}(?=\s*:)", text, re.IGNORECASE)
        return heading[0] if heading else rated_trait(text, ENTRIES)


CHRONICLES = Chronicles()

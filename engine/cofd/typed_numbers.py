"""The numbers on a typed sheet: `Dex 3, Drive ●●○○○, Willpower 3/5, Lethal +1`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import StrEnum

from engine.cofd.health import Damage, Harm
from engine.cofd.sheet import Advantage, Sheet
from engine.cofd.traits import TRAIT_ADVICE, TRAIT_WORDS, Attribute, Skill, Trait
from engine.refusal import Refusal, within
from engine.sheets.traits import named_numbers
from engine.text import Vocabulary, quoted


class Tally(StrEnum):
    SPENT = "Willpower spent"
    LEFT = "Willpower left"
    EXPERIENCES = "Experiences"
    BEATS = "Beats"


Entry = Trait | Advantage | Harm | Tally

# Each is written after those that it depends on, whatever order they were typed in.
IN_ORDER: tuple[Entry, ...] = (*Attribute, *Skill, *Advantage, *Harm, *Tally)

ENTRY_WORDS: dict[str, Entry] = {
    **{each.title(): each for each in IN_ORDER},
    **TRAIT_WORDS,
    **dict.fromkeys(("Flat", "Flat pool", "Dice pool"), Advantage.POOL),
    **dict.fromkeys(("Init", "Initiative mod", "Initiative modifier"), Advantage.INITIATIVE),
    "WP": Advantage.WILLPOWER,
    "Agg": Harm.AGGRAVATED,
    "Beat": Tally.BEATS,
    **dict.fromkeys(("Experience", "XP"), Tally.EXPERIENCES),
}
ENTRIES = Vocabulary("on this game's sheet", ENTRY_WORDS, TRAIT_ADVICE)

_LIMITS: dict[object, tuple[int, int]] = {
    **dict.fromkeys(Attribute, (1, 10)),
    **dict.fromkeys(Skill, (0, 10)),
    **dict.fromkeys((Advantage.SIZE, Advantage.HEALTH), (1, 99)),
    Advantage.POOL: (1, 30),
    Advantage.SPEED: (0, 9999),
    Advantage.INITIATIVE: (0, 99),
    Advantage.WILLPOWER: (0, 99),
}
_MOST = 999  # of anything else
_EXAMPLE = "Type each trait with its dots, like Dex 3, Wits 2, Athletics 2."
_ASIDE = re.compile(r"\([^\d()]*\)|\b(?:attributes|skills|advantages|mental|physical|social|damage)\b|^#+", re.I)
_FRACTION = re.compile(r"\b(willpower|wp|health)\W*?(\d+) ?(?:/|of) ?(\d+)", re.IGNORECASE)
_DOTS = re.compile(r"([●⚫⬤])(?: ?\1)*(?: ?[○◯⚪◦])*|(?: ?[○◯⚪◦])+")
_SMALL_DOTS = re.compile("•+")


def in_digits(text: str) -> str:
    def counted(dots: re.Match[str]) -> str:
        return f" {dots[0].count(dots[1]) if dots[1] else 0} "

    return _DOTS.sub(counted, _SMALL_DOTS.sub(_big_dots, text.replace("\ufe0f", ""))).replace("·", ",")


def _big_dots(dots: re.Match[str]) -> str:
    """A small dot after a rating only separates it from the next trait."""
    before = dots.string[: dots.start()].rstrip()
    return "," if re.search(r"[\d●○•]$", before) else dots[0].replace("•", "●")


def with_numbers(sheet: Sheet, lines: Iterable[str]) -> Sheet:
    typed: dict[Entry, str] = {}
    for entry, number in (pair for line in lines for pair in _entries(line)):
        if typed.setdefault(entry, number) != number:
            raise Refusal(f"{entry.capitalize()} is given twice, as {typed[entry]} and as {number}. Keep one.")
    for entry in IN_ORDER:
        if entry in typed:
            sheet = written(sheet, entry, typed[entry])
    return with_room_for_damage(sheet)


def with_room_for_damage(sheet: Sheet) -> Sheet:
    if sheet.damage.total > sheet[Advantage.HEALTH]:
        raise Refusal(f"{sheet.damage.total} damage doesn't fit in {sheet[Advantage.HEALTH]} Health boxes.")
    return sheet


def _entries(line: str) -> Iterator[tuple[Entry, str]]:
    for name, number in named_numbers(_FRACTION.sub(_split, _ASIDE.sub(" ", in_digits(line))), _EXAMPLE):
        entry, number = ENTRIES[name], number.replace("−", "-")
        if not re.fullmatch(r"[-+]?\d{1,9}", number):
            raise Refusal(f"{entry.capitalize()} must be a whole number, not {quoted(number)}.")
        yield Tally.LEFT if entry is Advantage.WILLPOWER and number[0] in "+-" else entry, number


def _split(fraction: re.Match[str]) -> str:
    if fraction[1].lower() == "health":
        raise Refusal("Give Health as its number of boxes and the damage by kind, like Health 7, Bashing 2.")
    return f"{Tally.LEFT} {fraction[2]}, {Advantage.WILLPOWER} {fraction[3]}"


def written(sheet: Sheet, entry: Entry, number: str) -> Sheet:
    value, is_change = int(number), number[0] in "+-"

    def tallied(now: int, most: int = _MOST) -> int:
        return within(now * is_change + value, 0, most, entry.capitalize())

    if entry in _LIMITS:
        within(value, *_LIMITS[entry], entry)
    match entry:
        case Attribute():
            return replace(sheet, attributes={**sheet.attributes, entry: value})
        case Skill():
            return replace(sheet, skills={**sheet.skills, entry: value})
        case Advantage():
            # One that matches the traits goes on following them.
            others = {each: given for each, given in sheet.given.items() if each is not entry}
            return replace(sheet, given=others if value == sheet.derived(entry) else {**others, entry: value})
        case Harm() if number[0] == "+":
            return sheet.hurt(entry, tallied(0))
        case Harm():
            boxes = sheet.damage.by_harm
            return replace(sheet, damage=Damage(*{**boxes, entry: tallied(boxes[entry])}.values()))
        case Tally.LEFT:
            most = sheet[Advantage.WILLPOWER]
            return replace(sheet, willpower_spent=most - tallied(sheet.willpower_left, most))
        case Tally.SPENT:
            return replace(sheet, willpower_spent=tallied(sheet.willpower_spent, sheet[Advantage.WILLPOWER]))
        case Tally.BEATS:
            return replace(sheet, beats=0).with_beats(tallied(sheet.beats))
        case Tally.EXPERIENCES:
            return replace(sheet, experiences=tallied(sheet.experiences))

"""The numbers on a typed sheet: `Dex 3, Drive ●●○○○, Willpower 3/5, Lethal +1`."""

import re
from collections.abc import Iterable
from dataclasses import replace
from enum import StrEnum
from functools import lru_cache

from engine.cofd.health import Damage, Harm
from engine.cofd.sheet import UNLISTED_ATTRIBUTE, Advantage, Sheet
from engine.cofd.traits import TRAIT_ADVICE, TRAIT_WORDS, Attribute, Skill, Trait
from engine.numbers import Amount
from engine.refusal import Refusal
from engine.sheets.ratings import Rating, ratings
from engine.text import Vocabulary


class Tally(StrEnum):
    SPENT = "Willpower spent"
    LEFT = "Willpower left"
    EXPERIENCES = "Experiences"
    BEATS = "Beats"


Entry = Trait | Advantage | Harm | Tally

# Each is written after those that it depends on, whatever order they were typed in.
IN_ORDER: tuple[Entry, ...] = (*Attribute, *Skill, *Advantage, *Harm, *Tally)
BY_NAME = {entry.capitalize() if isinstance(entry, Harm) else str(entry): entry for entry in IN_ORDER}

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
    Advantage.POOL: (0, 30),
    Advantage.SPEED: (0, 9999),
    Advantage.INITIATIVE: (0, 99),
    Advantage.WILLPOWER: (0, 99),
}
_PLACES = {entry: place for place, entry in enumerate(IN_ORDER)}
DICE = "d10|dots?|dice|die|d"
_MOST = 999  # of anything else
_EXAMPLE = "Type each trait with its dots, like Dex 3, Wits 2, Athletics 2."
_HEADINGS = re.compile(r"\b(?:attributes|skills|advantages|mental|physical|social|damage)\b|^#+", re.IGNORECASE)
_FRACTION = re.compile(r"\b(willpower|wp|health)\W*?(\d+) ?(?:/|of) ?(\d+)", re.IGNORECASE)
_DOTS = re.compile(r"([●⚫⬤])(?: ?\1)*(?: ?[○◯⚪◦])*|(?: ?[○◯⚪◦])+")
_SMALL_DOTS = re.compile(r"(?P<rating>(?<=[\d●○•]) *)?•+")


def in_digits(text: str) -> str:
    def counted(dots: re.Match[str]) -> str:
        return f" {dots[0].count(dots[1]) if dots[1] else 0} "

    return _DOTS.sub(counted, _SMALL_DOTS.sub(_big_dots, text.replace("\ufe0f", ""))).replace("·", ",")


def _big_dots(dots: re.Match[str]) -> str:
    """A small dot after a rating only separates it from the next trait."""
    return dots[0].replace("•", "●") if dots["rating"] is None else ","


def with_numbers(sheet: Sheet, lines: Iterable[str]) -> Sheet:
    """The sheet with the numbers in these lines."""
    return with_ratings(sheet, ratings(map(_only_ratings, lines), ENTRIES, DICE, _EXAMPLE))


def with_ratings(sheet: Sheet, typed: Iterable[Rating[Entry]]) -> Sheet:
    """The sheet with these values and changes, however they were read."""
    attributes, skills = dict(sheet.attributes), dict(sheet.skills)
    others = []
    for each in sorted(map(_as_meant, typed), key=lambda each: _PLACES[each.trait]):
        match trait := each.trait:
            case Attribute():
                attributes[trait] = each.applied_to(attributes.get(trait, UNLISTED_ATTRIBUTE), *_LIMITS[trait], trait)
            case Skill():
                skills[trait] = each.applied_to(skills.get(trait, 0), *_LIMITS[trait], trait)
            case _:
                others.append(each)
    sheet = replace(sheet, attributes=attributes, skills=skills)
    for each in others:
        sheet = _with_number(sheet, each)
    return _with_room_for_damage(sheet)


@lru_cache(1024)  # a file has the same few on sheet after sheet
def value(entry: Entry, number: int) -> Rating[Entry]:
    return Rating(entry, entry, Amount(number))


def is_allowed(entry: Entry, number: int) -> bool:
    lowest, highest = _LIMITS.get(entry, (0, _MOST))
    return lowest <= number <= highest


def _with_room_for_damage(sheet: Sheet) -> Sheet:
    if sheet.damage.total > sheet[Advantage.HEALTH]:
        raise Refusal(f"{sheet.damage.total} damage doesn't fit in {sheet[Advantage.HEALTH]} Health boxes.")
    return sheet


def _only_ratings(line: str) -> str:
    return _FRACTION.sub(_split, _HEADINGS.sub(" ", in_digits(line)))


def _as_meant(rating: Rating[Entry]) -> Rating[Entry]:
    """`Willpower -1` is about the points left."""
    is_points = rating.trait is Advantage.WILLPOWER and rating.amount.is_change
    return replace(rating, trait=Tally.LEFT) if is_points else rating


def _split(fraction: re.Match[str]) -> str:
    if fraction[1].lower() == "health":
        raise Refusal("Give Health as its number of boxes and the damage by kind, like Health 7, Bashing 2.")
    return f"{Tally.LEFT} {fraction[2]}, {Advantage.WILLPOWER} {fraction[3]}"


def _with_number(sheet: Sheet, rating: Rating[Entry]) -> Sheet:
    entry, number = rating.trait, rating.amount.number

    def tallied(now: int, most: int = _MOST) -> int:
        return rating.applied_to(now, 0, most, entry.capitalize())

    match entry:
        case Advantage():
            return _with_advantage(sheet, entry, rating)
        case Harm() if rating.amount.is_change and number > 0:
            # Past three points a box, the track is full of aggravated damage.
            return sheet.hurt(entry, min(tallied(0), 3 * sheet[Advantage.HEALTH]))
        case Harm():
            boxes = sheet.damage.by_harm
            return replace(sheet, damage=Damage(*{**boxes, entry: tallied(boxes[entry])}.values()))
        case Tally.LEFT:
            most = sheet[Advantage.WILLPOWER]
            return replace(sheet, willpower_spent=most - tallied(sheet.willpower_left, most))
        case Tally.SPENT:
            return replace(sheet, willpower_spent=tallied(sheet.willpower_spent, sheet[Advantage.WILLPOWER]))
        case Tally.BEATS:
            return sheet.with_beats(tallied(sheet.beats) - sheet.beats)
        case _:
            return replace(sheet, experiences=tallied(sheet.experiences))


def _with_advantage(sheet: Sheet, advantage: Advantage, rating: Rating[Entry]) -> Sheet:
    derived, number = sheet.derived(advantage), rating.amount.number
    if advantage is Advantage.INITIATIVE and number >= derived:  # sheets write the whole modifier with a plus
        rating = replace(rating, amount=Amount(number))
    number = rating.applied_to(sheet[advantage], *_LIMITS[advantage], advantage)
    others = {each: given for each, given in sheet.given.items() if each is not advantage}
    # One that matches the traits goes on following them. A flat pool never follows them.
    follows = number == (0 if advantage is Advantage.POOL else derived)
    return replace(sheet, given=others if follows else {**others, advantage: number})

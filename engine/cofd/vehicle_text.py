"""A vehicle as text: `van`, `Old Bess (van, Speed 60)`, `Speed 88, Size 12` or `Bus: -4, 21, 60, 3, 24`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum

from engine.cofd.afflictions import is_entry
from engine.cofd.part_names import SIGN, part_name
from engine.cofd.sheet import Sheet
from engine.cofd.vehicles import SAMPLE_VEHICLES, Vehicle
from engine.refusal import Refusal, within
from engine.sheets.ratings import rated_trait, ratings
from engine.text import DESCRIPTION_LIMIT, NONE, Vocabulary, clean, find, items, listed, ordinary, quoted, unknown

USUAL_DURABILITY = 2


class Stat(StrEnum):
    DICE = "Dice"
    SIZE = "Size"
    SPEED = "Speed"
    DURABILITY = "Durability"
    STRUCTURE = "Structure"
    LEFT = "Structure left"


_EXAMPLE = "Type a vehicle's numbers like Old Bess (Dice -2, Size 9, Speed 80, Durability 3, Structure 12)."
STATS = Vocabulary(
    "one of a vehicle's numbers",
    {
        **{each.value: each for each in Stat},
        **dict.fromkeys(("Modifier", "Mod", "Dice modifier", "Dice mod", "Die modifier", "Handling"), Stat.DICE),
        "Dur": Stat.DURABILITY,
    },
    _EXAMPLE,
)
_RANGES = ((-10, 10), (1, 99), (0, 9999), (0, 999), (1, 999), (0, 999))
_LIMITS = {stat: (*limits, f"A vehicle's {stat}") for stat, limits in zip(Stat, _RANGES, strict=True)}
_OTHER_NAMES = {"Motorbike": "Motorcycle", "Bike": "Motorcycle", "Car": "Compact car", "Compact": "Compact car"}
_NUMBER = re.compile(r"[-+]?\d{1,9}")
_NAME_END = re.compile(r"[:(\[,;]| (?=[-+]\d)|$")
_STRUCTURE_LEFT = re.compile(r"\b(structure)\W*?(\d+) ?(?:/|of) ?(\d+)", re.IGNORECASE)


def vehicle(name: str, given: Mapping[Stat, int], like: Vehicle | None = None) -> Vehicle:
    """A vehicle whose name and numbers have been checked. Those not given come from the one that it is `like`."""
    name = part_name(name, "vehicle")
    if is_entry(name):
        raise Refusal(f"{quoted(name)} means something else on a sheet, so it can't be a vehicle's name.")
    return with_stats(name, given, like)


def with_stats(name: str, given: Mapping[Stat, int], like: Vehicle | None = None) -> Vehicle:
    for stat, number in given.items():
        within(number, *_LIMITS[stat])
    if like is None:
        if missing := [each for each in (Stat.SIZE, Stat.SPEED) if each not in given]:
            raise Refusal(f"{quoted(name)} needs its {listed(missing)}. {_EXAMPLE}")
        durability = given.get(Stat.DURABILITY, USUAL_DURABILITY)
        like = Vehicle(name, 0, 0, 0, durability, min(given[Stat.SIZE] + durability, _LIMITS[Stat.STRUCTURE][1]))
    usual = (like.dice, like.size, like.speed, like.durability, like.structure)
    dice, size, speed, durability, structure = map(given.get, _LIMITS, usual)
    left = given.get(Stat.LEFT, structure if Stat.STRUCTURE in given else like.structure_left)
    damage = structure - within(left, 0, structure, "The Structure left")
    return Vehicle(name, dice, size, speed, durability, structure, damage)


def named_vehicle(name: str, own: Iterable[Vehicle] = ()) -> Vehicle | None:
    """One of a character's own vehicles, or else a ready-made one."""
    samples = {each.name: each for each in SAMPLE_VEHICLES}
    samples |= {other: samples[meant] for other, meant in _OTHER_NAMES.items()}
    for among in ({each.name: each for each in own}, samples):
        if found := find(name, among):
            return among[found]
    return None


def read_vehicle(typed: str, own: Sequence[Vehicle] = ()) -> Vehicle:
    """Read a vehicle. It can name one of its owner's `own` or a ready-made one, and give the numbers that differ."""
    text = re.sub("[−–—]", "-", ordinary(clean(typed, "A vehicle", DESCRIPTION_LIMIT))).strip("`.")
    name, rest = _name_and_rest(text)
    parts = items(_STRUCTURE_LEFT.sub(r"\1 left \2, \1 \3", rest), r"[,;/()\[\]]")
    models = [part for part in parts if not re.search(r"\d", part)]
    like = named_vehicle(models[0] if models else name, own)
    if len(models) > 1 or (like is None and (models or not parts)):
        names = dict.fromkeys(each.name for each in (*own, *SAMPLE_VEHICLES))
        advice = f"It knows {listed(names)}. {_EXAMPLE}"
        raise unknown(models[-1] if models else name, "a vehicle that the bot knows", names, advice)
    given = _numbers([part for part in parts if part not in models])
    is_whole = len(given) >= len(Stat) - 1
    if like and (not name or (find(name, [like.name]) and not is_whole)):
        name = like.name
    return vehicle(name or "Vehicle", given, like)


def _name_and_rest(text: str) -> tuple[str, str]:
    """The name ends at a mark, or at the first of its numbers."""
    end = next(_NAME_END.finditer(text)).start()
    if not (text[end:].startswith("(") and text.endswith(")")):
        starts = (word.start() for word in re.finditer(r"\b\w", text[:end]))
        end = next((at for at in starts if rated_trait(text[at:], STATS)), end)
    return ("", text) if _NUMBER.fullmatch(text[:end].strip()) else (text[:end].strip(" -"), text[end:].lstrip(":"))


def _numbers(parts: Sequence[str]) -> dict[Stat, int]:
    in_order = [word for part in parts for word in part.split()]
    if len(in_order) == len(Stat) - 1 and all(map(_NUMBER.fullmatch, in_order)):
        return dict(zip(Stat, map(int, in_order), strict=False))
    named = (f"{Stat.DICE} {part}" if re.fullmatch(r"[-+]\d+", part) else part for part in parts)
    given: dict[Stat, int] = {}
    for each in ratings(named, STATS, "(?!)", _EXAMPLE):
        if each.trait is not Stat.DICE and each.amount.is_change:
            raise Refusal(f"Give a vehicle's {each.trait} as the number itself, with no sign.")
        if each.trait in given or (each.dashed and each.trait is Stat.DICE):
            raise Refusal(f"Give a vehicle's modifier once, with its sign, like {quoted('Dice -2')}.")
        given[each.trait] = each.amount.number
    return given


def with_vehicles(sheet: Sheet, typed: Sequence[str], known: Sheet, *, afresh: bool) -> Sheet:
    """Make a typed change to the vehicles. Unless one has a sign, a list given `afresh` is the whole list."""
    whole: list[str] = []
    for item in typed:  # numbers that aren't in brackets belong to the name before them
        runs_on = whole and not whole[-1].endswith(")") and (_NUMBER.fullmatch(item) or rated_trait(item, STATS))
        whole[-1:] = [f"{whole[-1]}, {item}"] if runs_on else [*whole[-1:], item]
    signed = [SIGN.findall(each)[0] for each in whole if each.lower() != NONE]
    if len(signed) < len(whole) or (afresh and not any(sign for sign, _ in signed)):
        sheet = replace(sheet, vehicles=())
    for sign, item in signed:
        names = [each.name for each in sheet.vehicles]
        if sign in ("", "+"):
            sheet = sheet.with_vehicle(read_vehicle(item, (*known.vehicles, *sheet.vehicles)))
        elif gone := find(item, names):
            sheet = replace(sheet, vehicles=tuple(each for each in sheet.vehicles if each.name != gone))
        else:
            raise unknown(item, "a vehicle on this sheet", names, "There is nothing to take off.")
    return sheet

"""A roll outside any scene, in either dice system, from one typed line: `7`, `4d6`, `Dexterity + Drive - 1`."""

import re
from dataclasses import replace
from random import Random

from engine.armournaut import dice as d6
from engine.armournaut import sheet as d6_sheet
from engine.armournaut.skills import SKILLS
from engine.cofd import dice as d10
from engine.cofd import sheet as d10_sheet
from engine.cofd.dice import Pool, Term
from engine.cofd.traits import TRAITS
from engine.dice.odds import MAX_DIFFICULTY, NEVER
from engine.records import record
from engine.refusal import Refusal, within
from engine.text import clean, ordinary, quoted

POOL_LIMIT = 100  # characters

_EXAMPLE = "Give a number, like 7, or traits from your sheet, like Dexterity + Drive - 1."
_AGAIN = re.compile(r"\b(?:(no)[ -]?(?:10[ -]?)?again|(8|9|10)[ -]?(?:again|a))s?\b", re.IGNORECASE)
_WORDS = re.compile(r"\b(rote|willpower|wp|chance)(?: die)?\b", re.IGNORECASE)
# A minus before nothing, another sign, a sum or a rule; or a decimal comma.
_UNCLEAR = re.compile(
    r"- ?(?:$|[-+,].*|[(\[][^)\]]*\w ?[-+].*|(?:rote|willpower|wp|chance)\b)|\b\d+,\d+", re.IGNORECASE
)
_NUMBER = re.compile(r"(\d{1,9}|(?=d\d))(?: ?d(\d{1,9})| ?dice| ?die| ?d)?", re.IGNORECASE)


@record
class Wanted:
    """What to roll. An option that is None was not given."""

    names: tuple[str, ...] = ()
    numbers: tuple[int, ...] = ()
    sides: int | None = None
    again: int | None = None
    rote: bool = False
    willpower: bool = False
    difficulty: int | None = None


@record
class SixSided:
    pool: Pool
    dice: d6.Dice
    difficulty: int | None


@record
class LooseRoll:
    name: str
    reason: str
    roll: SixSided | d10.Roll
    willpower_left: int | None = None  # if a point was spent


def read_pool(typed: str, options: Wanted) -> Wanted:
    """The options, with what was typed. `sides` is set if anything in either shows which dice are meant."""
    text = re.sub("[−–—]", "-", ordinary(clean(typed, "A pool", POOL_LIMIT)).strip("`"))
    if unclear := _UNCLEAR.search(text):
        raise Refusal(f"It isn't clear what {quoted(unclear[0].strip())} adds or takes off. {_EXAMPLE}")
    text = re.sub(r"[()\[\]]", " ", text)
    words = {word.lower() for word in _WORDS.findall(text)}
    agains = {NEVER if no else int(face) for no, face in _AGAIN.findall(text)} | {options.again} - {None}
    if len(agains) > 1:
        raise Refusal("That asks for two different again rules. Keep one.")
    names, numbers, sides = _terms(_WORDS.sub(" ", _AGAIN.sub(" ", text)))
    if bool(names or numbers) == ("chance" in words):
        raise Refusal("A chance die is rolled alone. Type just chance." if "chance" in words else _EXAMPLE)
    wanted = replace(
        options,
        names=tuple(names),
        numbers=tuple(numbers),
        again=next(iter(agains), None),
        rote=options.rote or "rote" in words,
        willpower=options.willpower or bool(words & {"willpower", "wp"}),
    )
    return replace(wanted, sides=_sides(wanted, sides))


def _terms(text: str) -> tuple[list[str], list[int], set[int]]:
    names, numbers, sides = [], [], set()
    for signs, piece in re.findall(r"([-+,\s]*)([^-+,\s][^-+,]*)", re.sub(r"(?<=[^\W\d])-(?=[^\W\d])", " ", text)):
        if number := _NUMBER.fullmatch(piece.strip()):
            numbers.append(int(number[1] or 1) * (-1 if "-" in signs else 1))
            sides |= {int(number[2])} if number[2] else set()
        elif "-" in signs or re.search(r"\d", piece):
            raise Refusal(f"{quoted(piece.strip())} isn't a whole number, or a trait to add. {_EXAMPLE}")
        else:
            names.append(piece.strip())
    return names, numbers, sides


def _sides(wanted: Wanted, typed: set[int]) -> int | None:
    named = typed | ({wanted.sides} if wanted.sides else set())
    if named - {6, 10} or len(named) > 1:
        raise Refusal("A pool is all d6 (Armournaut) or all d10 (Chronicles of Darkness).")
    if wanted.again is not None or wanted.rote or wanted.willpower:
        if 6 in named:
            raise Refusal("Again, rote and Willpower are for d10 pools, not d6.")
        return 10
    if named:
        return named.pop()
    if len(wanted.names) > 1 or (not wanted.names and sum(wanted.numbers) < 1):
        return 10
    return None if wanted.difficulty is None else 6


def roll_d6(wanted: Wanted, sheet: d6_sheet.Sheet, rng: Random) -> SixSided:
    if len(wanted.names) > 1:
        raise Refusal("A d6 pool is one skill and any modifiers, like Piloting + 1.")
    skills = [SKILLS[name] for name in wanted.names]
    pool = _with_numbers(Pool(tuple(Term(skill.value, sheet.pool(skill)) for skill in skills)), wanted)
    if wanted.difficulty is not None:
        within(wanted.difficulty, 1, MAX_DIFFICULTY, "The Difficulty")
    return SixSided(pool, d6.throw(within(pool.dice, 1, d6.MAX_POOL, "A d6 pool"), rng), wanted.difficulty)


def roll_d10(wanted: Wanted, sheet: d10_sheet.Sheet, rng: Random) -> d10.Roll:
    """A bare number is rolled as given, without the sheet's wounds or Tilts."""
    if wanted.difficulty is not None:
        raise Refusal("A Difficulty is for d6 pools. A d10 pool needs one success.")
    pool = _with_numbers(sheet.pool(*(TRAITS[name] for name in wanted.names)) if wanted.names else Pool(), wanted)
    pool = pool.plus("Willpower", d10.WILLPOWER_DICE * wanted.willpower)
    if pool.dice > d10.MAX_POOL:
        raise Refusal(f"A d10 pool can have at most {d10.MAX_POOL} dice, and this is {pool.dice}.")
    return d10.roll(replace(pool, again=10 if wanted.again is None else wanted.again or None, rote=wanted.rote), rng)


def _with_numbers(pool: Pool, wanted: Wanted) -> Pool:
    for number in wanted.numbers:
        pool = pool.plus("", number)
    return pool

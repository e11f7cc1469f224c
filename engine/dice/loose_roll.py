"""A roll outside any scene, in either dice system, from one typed line: `7`, `4d6`, `Dexterity + Drive - 1`."""

import re
from collections.abc import Collection
from dataclasses import replace
from random import Random

from engine.armournaut import dice as d6
from engine.armournaut import sheet as d6_sheet
from engine.armournaut.skills import SKILLS
from engine.cofd import dice as d10
from engine.cofd import sheet as d10_sheet
from engine.cofd.dice import Pool, Term
from engine.cofd.traits import TRAIT_ADVICE, TRAITS
from engine.dice.odds import MAX_DIFFICULTY, NEVER
from engine.records import record
from engine.refusal import Refusal, within
from engine.text import clean, find, items, ordinary, quoted, tidy, unknown

POOL_LIMIT = 100  # characters

_EXAMPLE = "Give a number, like 7, or traits from your sheet, like Dexterity + Drive - 1."
_AGAIN = re.compile(r"\b(?:(no)[ -]?(?:10[ -]?)?again|(8|9|10)[ -]?(?:again|a))s?\b", re.IGNORECASE)
_WORDS = re.compile(r"\b(rote|willpower|wp|chance)(?: die)?\b", re.IGNORECASE)
# A minus before nothing, another sign, a sum or a rule; or a decimal comma.
_UNCLEAR = re.compile(
    r"- ?(?:$|[-+,].*|[(\[][^)\]]*\w ?[-+].*|(?:rote|willpower|wp|chance)\b)|\b\d+,\d+", re.IGNORECASE
)
_TERM = re.compile(
    r"(?<!- )(?<!-)(?P<mark>[+,(\[]) ?(?P<name>[^+,()\[\]]+?)"
    r"(?= ?(?:[+,()\[\]]|- ?\d|$)| (?:-|rote|wp|willpower|\S*again))",
    re.IGNORECASE,
)
_ANY_SPECIALTY = ("Specialty", "Speciality", "Spec")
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
    specialties: tuple[str, ...] = ()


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
    unused: tuple[str, ...] = ()  # the Specialties in its Skill, if none was named


def read_pool(typed: str, options: Wanted, specialties: Collection[str] = ()) -> Wanted:
    """The options, with what was typed, which can name the roller's `specialties`.

    `sides` is set if anything in either shows which dice are meant.
    """
    text = re.sub("[−–—]", "-", ordinary(clean(typed, "A pool", POOL_LIMIT)).strip("`"))
    text, named = _without_specialties(text, specialties)
    chosen = (_specialty(each, specialties) for option in options.specialties for each in items(option, "[,+]"))
    options = replace(options, specialties=tuple(dict.fromkeys((*named, *chosen))))
    if unclear := _UNCLEAR.search(text):
        raise Refusal(f"It isn't clear what {quoted(unclear[0].strip())} adds or takes off. {_EXAMPLE}")
    text = re.sub(r"[()\[\]]", " ", re.sub(r"(?<=[^\W\d]) ?[(\[](?=[^\W\d])", " + ", text))
    words = {word.lower() for word in _WORDS.findall(text)}
    agains = {NEVER if no else int(face) for no, face in _AGAIN.findall(text)} | {options.again} - {None}
    if len(agains) > 1:
        raise Refusal("That asks for two different again rules. Keep one.")
    names, numbers, sides = _terms(_WORDS.sub(" ", _AGAIN.sub(" ", text)))
    if bool(names or numbers) == ("chance" in words) or ("chance" in words and options.specialties):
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


def _without_specialties(text: str, specialties: Collection[str]) -> tuple[str, list[str]]:
    """One that is named like a trait counts only in brackets."""
    named = []

    def taken(term: re.Match[str]) -> str:
        name = find(term["name"], [*specialties, *_ANY_SPECIALTY])
        if name is None or ((name in TRAITS or name in SKILLS) and term["mark"] not in ("(", "[")):
            return term[0]
        named.append(name if name in specialties else _ANY_SPECIALTY[0])
        return ","

    return _TERM.sub(taken, text), named


def _specialty(typed: str, specialties: Collection[str]) -> str:
    if name := find(typed, specialties):
        return name
    raise unknown(tidy(typed), "a Specialty on this sheet", specialties, "Add it to the sheet, or add + 1 to the pool.")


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
    if wanted.again is not None or wanted.rote or wanted.willpower or wanted.specialties:
        if 6 in named:
            raise Refusal("Again, rote, Willpower and Specialties are for d10 pools, not d6.")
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
    if stray := next((name for name in wanted.names if name not in TRAITS), None):
        names = [*TRAITS.full_words, *sheet.all_specialties]
        raise unknown(stray, "an Attribute, a Skill or a Specialty on this sheet", names, TRAIT_ADVICE)
    pool = _with_numbers(sheet.pool(*(TRAITS[name] for name in wanted.names)) if wanted.names else Pool(), wanted)
    for specialty in wanted.specialties:
        pool = pool.plus(specialty, 1)
    pool = pool.plus("Willpower", d10.WILLPOWER_DICE * wanted.willpower)
    if pool.dice > d10.MAX_POOL:
        raise Refusal(f"A d10 pool can have at most {d10.MAX_POOL} dice, and this is {pool.dice}.")
    return d10.roll(replace(pool, again=10 if wanted.again is None else wanted.again or None, rote=wanted.rote), rng)


def _with_numbers(pool: Pool, wanted: Wanted) -> Pool:
    for number in wanted.numbers:
        pool = pool.plus("", number)
    return pool

"""The words of a published sheet: its traits, and the headings that say what stands under them."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import TypeGuard

from engine.cofd.merits import ChaseMerit
from engine.cofd.sheet import Advantage
from engine.cofd.traits import Attribute, Skill
from engine.cofd.typed_numbers import ENTRY_WORDS, Entry, Tally
from engine.text import Vocabulary


class Heading(Enum):
    TRAITS = auto()
    GROUP = auto()  # sorts what is under another heading, or names a column
    NAME = auto()
    SPECIALTIES = auto()
    MERITS = auto()
    CONDITIONS = auto()
    TILTS = auto()
    VEHICLES = auto()
    OTHER = auto()  # more of the character, which is kept as notes
    APART = auto()  # equipment, rolls and story, which mention traits without giving them
    ANOTHER = auto()  # a companion, or another form
    GEAR = auto()  # a number that only equipment has
    REMARK = auto()  # says more about the line before


Meaning = Entry | ChaseMerit | Heading

LISTS = (Heading.MERITS, Heading.SPECIALTIES, Heading.CONDITIONS, Heading.TILTS, Heading.VEHICLES)
OWN_HEADINGS = (Heading.TRAITS, Heading.GROUP, *LISTS)  # of what the bot reads, so that the notes have no use for them
ASIDE = (Heading.APART, Heading.ANOTHER)

_HEADINGS = {
    Heading.TRAITS: "attributes, skills, traits, stats, statistics, advantages, abilities, vitals, derived, secondary"
    " stats, derived traits, derived stats, other traits, combat traits, combat stats, wounds, trackers, mechanics",
    Heading.GROUP: "mental, physical, social, power, finesse, resistance, primary, secondary, tertiary, and, &, dots,"
    " rating, value, level, score, rank, unskilled, untrained, category",
    Heading.NAME: "name, character, character name, full name, real name, char name, pc name",
    Heading.SPECIALTIES: "specialties, specialities, specialty, speciality, specs, specializations, specialisations",
    Heading.MERITS: "merits, merits and flaws, merits & flaws",
    Heading.CONDITIONS: "conditions, current conditions, persistent conditions, active conditions",
    Heading.TILTS: "tilts, current tilts",
    Heading.VEHICLES: "vehicles, car, ride, transport",
    Heading.OTHER: "other, misc, mental health, player, player name, group name,"
    " shadow name, deed name, concept, chronicle, virtue, vice, age,"
    " faction, aspirations, obsessions, touchstones, breaking points, anchors, integrity, morality, humanity, wisdom,"
    " harmony, clarity, synergy, defense, defence, def, armor, armour, perception, per, flaws, derangements, clan,"
    " covenant, bloodline, mask, dirge, blood potency, vitae, disciplines, devotions, banes, path, order, legacy,"
    " gnosis, mana, arcana, arcanum, attainments, praxes, nimbus, auspice, tribe, blood, bone, primal urge, essence,"
    " renown, gifts, rites, seeming, kith, court, needle, thread, wyrd, glamour, contracts, regalia, frailties,"
    " pledges, haunts, keys, plasm, ceremonies, azoth, pyros, transmutations, primum, aether, embeds, exploits, lair,"
    " satiety, atavisms, nightmares, endowments, tactics, numina, dread powers, powers, variations, scars, character"
    " sheet, chronicles of darkness, world of darkness, arcane beats, arcane experiences",
    Heading.APART: "equipment, gear, inventory, possessions, items, weapons, attacks, combat, dice pools, common rolls,"
    " rolls, rotes, spells, active spells, background, backstory, history, biography, bio, story, appearance,"
    " personality, xp log, experience log, log,"
    " xp spent, experience spent, spent, purchases, advancement, wishlist, planned, goals",
    Heading.ANOTHER: "forms, dalu, gauru, urshul, urhan, familiar, companion, pet, minion",
    Heading.GEAR: "damage, dmg, range, clip, capacity, availability, durability, structure, handling",
    Heading.REMARK: "notes, description, effect, drawback, prerequisites, prereqs, requires, requirements, cost",
}
_OTHER_WORDS: dict[Entry, str] = {
    Attribute.INTELLIGENCE: "intel",
    Attribute.RESOLVE: "reso",
    Attribute.COMPOSURE: "cmp, compo",
    Attribute.PRESENCE: "prs",
    Skill.ACADEMICS: "acad, aca",
    Skill.INVESTIGATION: "inv, invest, investigate",
    Skill.MEDICINE: "med",
    Skill.OCCULT: "occ",
    Skill.POLITICS: "pol",
    Skill.SCIENCE: "sci",
    Skill.ATHLETICS: "ath, athl",
    Skill.LARCENY: "larc",
    Skill.SURVIVAL: "surv",
    Skill.WEAPONRY: "weap",
    Skill.ANIMAL_KEN: "an ken",
    Skill.EMPATHY: "emp",
    Skill.EXPRESSION: "expr",
    Skill.INTIMIDATION: "intim, intimidate",
    Skill.PERSUASION: "pers, persuade",
    Skill.SUBTERFUGE: "subt",
    Advantage.SPEED: "spd",
    Advantage.INITIATIVE: "ini, init mod, initiative bonus",
    Advantage.HEALTH: "hp, max health, health max, health levels, health boxes, health track, total health",
    Advantage.WILLPOWER: "max willpower, willpower max, maximum willpower, permanent willpower, max wp",
    Tally.LEFT: "current willpower, willpower current, willpower points, temporary willpower, current wp",
    Tally.EXPERIENCES: "unspent xp, unspent experiences, current xp",
}
_WORDS: dict[str, Meaning] = {
    **{word: meaning for meaning, words in (*_HEADINGS.items(), *_OTHER_WORDS.items()) for word in words.split(", ")},
    **{word: entry for word, entry in ENTRY_WORDS.items() if word != "Flat"},
    **{each.value: each for each in ChaseMerit},
}
_KNOWN = Vocabulary("", _WORDS, "")
_MOST_WORDS = 3  # in a term


@lru_cache(4096)
def meaning(term: str) -> Meaning | None:
    term = term.strip("\"'“”")
    if term not in _KNOWN:
        return None
    return _KNOWN[term]


def is_trait(what: object) -> bool:
    return isinstance(what, Attribute | Skill)


def is_number(what: Meaning | None) -> TypeGuard[Entry]:
    """Whether it is something that a sheet gives a number."""
    return what is not None and not isinstance(what, Heading | ChaseMerit)


def terms(words: Sequence[str]) -> list[int]:
    """How many words each term has, if all of them are known ones: `Mental Skills Animal Ken`."""
    lengths: list[int] = []
    while (at := sum(lengths)) < len(words):
        fitting = (n for n in range(min(_MOST_WORDS, len(words) - at), 0, -1) if meaning(" ".join(words[at : at + n])))
        if not (length := next(fitting, 0)):
            return []
        lengths.append(length)
    return lengths


def last_term(words: Sequence[str]) -> int:
    """How many words the known term at the end has, or 0."""
    return next((n for n in range(min(_MOST_WORDS, len(words)), 0, -1) if meaning(" ".join(words[-n:]))), 0)

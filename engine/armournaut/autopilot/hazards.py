"""Obstacles and crises: a skill that the other side is poor at, and trouble that fits it."""

from collections.abc import Mapping
from random import Random

from engine.armournaut.contest import Spend
from engine.armournaut.dice import chance
from engine.armournaut.skills import Skill

_WORTH_A_POINT = 0.7  # the highest chance of passing

_TROUBLE = {
    Skill.AID: "Shrapnel leaves the crew bleeding",
    Skill.ATHLETICS: "The footing gives way",
    Skill.DECEIVE: "A patrol demands a password",
    Skill.DEMAND: "A crowd refuses to clear the way",
    Skill.DETECT: "Mines lie hidden all around",
    Skill.ENDURANCE: "The heat becomes unbearable",
    Skill.ENGINEERING: "A power line ruptures",
    Skill.GUNNERY: "A swarm of drones closes in",
    Skill.INSIGHT: "A false signal offers a safe route",
    Skill.INTERFACING: "A virus locks the controls",
    Skill.KNOWLEDGE: "The charts turn out to be wrong",
    Skill.MELEE: "Boarders force a hatch",
    Skill.ORGANISATION: "Conflicting orders spread confusion",
    Skill.PERSUASION: "The locals turn hostile",
    Skill.PILOTING: "Wreckage tumbles across the way",
    Skill.RESOLVE: "Panic takes hold",
    Skill.SMALL_ARMS: "A sniper opens fire",
    Skill.STEALTH: "Searchlights sweep the ground",
    Skill.SUBTERFUGE: "A locked gate bars the way",
    Skill.SURVIVAL: "A storm breaks without warning",
}
SKILLS = tuple(_TROUBLE)


def hardest(pools: Mapping[Skill, int], difficulty: int, segment: int | None, rng: Random) -> Spend | None:
    """`pools` are what the other side would roll. None if even the smallest is too likely to pass."""
    skill = min(pools, key=lambda each: (pools[each], rng.random()))
    return Spend(_TROUBLE[skill], skill, segment) if chance(pools[skill], difficulty) <= _WORTH_A_POINT else None

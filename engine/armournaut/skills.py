"""The skills, and the tactic that each one brings to a fight."""

from enum import StrEnum

from engine.records import record
from engine.text import Vocabulary


class Skill(StrEnum):
    AID = "Aid"
    ATHLETICS = "Athletics"
    DECEIVE = "Deceive"
    DEMAND = "Demand"
    DETECT = "Detect"
    ENDURANCE = "Endurance"
    ENGINEERING = "Engineering"
    GUNNERY = "Gunnery"
    INSIGHT = "Insight"
    INTERFACING = "Interfacing"
    KNOWLEDGE = "Knowledge"
    MELEE = "Melee"
    ORGANISATION = "Organisation"
    PERSUASION = "Persuasion"
    PILOTING = "Piloting"
    RESOLVE = "Resolve"
    SMALL_ARMS = "Small Arms"
    STEALTH = "Stealth"
    SUBTERFUGE = "Subterfuge"
    SURVIVAL = "Survival"
    CUNNING = "Cunning"  # an attribute, rolled like a skill; it has no tactic


SKILL_WORDS = {
    **{skill.value: skill for skill in Skill},
    "Deception": Skill.DECEIVE,
    "Intimidation": Skill.DEMAND,
    "Organization": Skill.ORGANISATION,
}
SKILL_ADVICE = f"The skills are {', '.join(Skill)}."
SKILLS = Vocabulary("a skill", SKILL_WORDS, SKILL_ADVICE)


@record
class Tactic:
    name: str
    opposed_by: tuple[Skill, ...]  # the usual one first


TACTICS = {
    Skill.AID: Tactic("Evacuation Under Fire", (Skill.RESOLVE, Skill.ENDURANCE)),
    Skill.ATHLETICS: Tactic("Breaching Assault", (Skill.ATHLETICS, Skill.PILOTING)),
    Skill.DECEIVE: Tactic("Feigned Retreat", (Skill.INSIGHT,)),
    Skill.DEMAND: Tactic("Overwhelming Ultimatum", (Skill.RESOLVE,)),
    Skill.DETECT: Tactic("Reconnaissance Strike", (Skill.SUBTERFUGE, Skill.STEALTH)),
    Skill.ENDURANCE: Tactic("Unrelenting Advance", (Skill.ENDURANCE,)),
    Skill.ENGINEERING: Tactic("Structural Sabotage", (Skill.ENGINEERING, Skill.INTERFACING)),
    Skill.GUNNERY: Tactic("Devastating Barrage", (Skill.PILOTING,)),
    Skill.INSIGHT: Tactic("Counter-Deception", (Skill.DECEIVE, Skill.SUBTERFUGE)),
    Skill.INTERFACING: Tactic("Network Domination", (Skill.INSIGHT, Skill.INTERFACING)),
    Skill.KNOWLEDGE: Tactic("Tactical Exploitation", (Skill.KNOWLEDGE, Skill.CUNNING)),
    Skill.MELEE: Tactic("Close Quarters Assault", (Skill.ATHLETICS, Skill.MELEE)),
    Skill.ORGANISATION: Tactic("Coordinated Pincer", (Skill.ORGANISATION,)),
    Skill.PERSUASION: Tactic("Defection Call", (Skill.RESOLVE, Skill.INSIGHT)),
    Skill.PILOTING: Tactic("High-Speed Breakthrough", (Skill.GUNNERY, Skill.PILOTING)),
    Skill.RESOLVE: Tactic("Desperate Stand", (Skill.DEMAND, Skill.RESOLVE)),
    Skill.SMALL_ARMS: Tactic("Sweeping Offensive", (Skill.SUBTERFUGE,)),
    Skill.STEALTH: Tactic("Infiltrating Strike", (Skill.DETECT,)),
    Skill.SUBTERFUGE: Tactic("Supply Sabotage", (Skill.DETECT, Skill.INSIGHT)),
    Skill.SURVIVAL: Tactic("Environmental Weapon", (Skill.ENDURANCE, Skill.DETECT)),
}

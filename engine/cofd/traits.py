"""The Attributes and the Skills."""

from enum import StrEnum

from engine.text import Vocabulary


class Attribute(StrEnum):
    INTELLIGENCE = "Intelligence"
    WITS = "Wits"
    RESOLVE = "Resolve"
    STRENGTH = "Strength"
    DEXTERITY = "Dexterity"
    STAMINA = "Stamina"
    PRESENCE = "Presence"
    MANIPULATION = "Manipulation"
    COMPOSURE = "Composure"


class Skill(StrEnum):
    ACADEMICS = "Academics"
    COMPUTER = "Computer"
    CRAFTS = "Crafts"
    INVESTIGATION = "Investigation"
    MEDICINE = "Medicine"
    OCCULT = "Occult"
    POLITICS = "Politics"
    SCIENCE = "Science"
    ATHLETICS = "Athletics"
    BRAWL = "Brawl"
    DRIVE = "Drive"
    FIREARMS = "Firearms"
    LARCENY = "Larceny"
    STEALTH = "Stealth"
    SURVIVAL = "Survival"
    WEAPONRY = "Weaponry"
    ANIMAL_KEN = "Animal Ken"
    EMPATHY = "Empathy"
    EXPRESSION = "Expression"
    INTIMIDATION = "Intimidation"
    PERSUASION = "Persuasion"
    SOCIALIZE = "Socialize"
    STREETWISE = "Streetwise"
    SUBTERFUGE = "Subterfuge"

    @property
    def untrained_penalty(self) -> int:
        return 3 if self in _MENTAL else 1

    @property
    def usual_attribute(self) -> Attribute:
        """What it is rolled with when nobody says otherwise."""
        return next((attribute for attribute, skills in _USUAL.items() if self in skills), Attribute.INTELLIGENCE)


Trait = Attribute | Skill

_MENTAL = tuple(Skill)[:8]
_USUAL = {
    Attribute.WITS: (Skill.INVESTIGATION, Skill.SURVIVAL, Skill.EMPATHY, Skill.STREETWISE),
    Attribute.STRENGTH: (Skill.BRAWL, Skill.WEAPONRY),
    Attribute.DEXTERITY: (Skill.ATHLETICS, Skill.DRIVE, Skill.FIREARMS, Skill.LARCENY, Skill.STEALTH),
    Attribute.PRESENCE: (Skill.ANIMAL_KEN, Skill.EXPRESSION, Skill.INTIMIDATION, Skill.SOCIALIZE),
    Attribute.MANIPULATION: (Skill.PERSUASION, Skill.SUBTERFUGE),
}

_SKILL_WORDS = {
    **{skill.value: skill for skill in Skill},
    "Computers": Skill.COMPUTER,
    "Craft": Skill.CRAFTS,
    "Driving": Skill.DRIVE,
    "Socialise": Skill.SOCIALIZE,
}
TRAIT_WORDS: dict[str, Trait] = {
    **{attribute.value: attribute for attribute in Attribute},
    **_SKILL_WORDS,
    **{attribute[:3]: attribute for attribute in Attribute},
    "Stam": Attribute.STAMINA,
    "Pres": Attribute.PRESENCE,
    "Manip": Attribute.MANIPULATION,
    "Comp": Attribute.COMPOSURE,
}
SKILLS = Vocabulary("a Skill", _SKILL_WORDS, f"The Skills are {', '.join(Skill)}.")
TRAIT_ADVICE = f"The Attributes are {', '.join(Attribute)}. The Skills are {', '.join(Skill)}."
TRAITS = Vocabulary("an Attribute or a Skill", TRAIT_WORDS, TRAIT_ADVICE)

"""A round's terms: what everyone rolls, and what failing costs."""

from dataclasses import field
from enum import StrEnum

from engine.d10.sheet import Tilt
from engine.d10.traits import Attribute, Skill
from engine.records import record


class Cost(StrEnum):
    SUCCESS = "success"
    TILT = "tilt"
    BASHING = "bashing"
    LETHAL = "lethal"
    DESCRIBED = "described"
    NOTHING = "nothing"


@record
class Price:
    cost: Cost = Cost.SUCCESS
    tilt: Tilt | None = None
    description: str = ""


@record
class Terms:
    attribute: Attribute
    skill: Skill
    price: Price = field(default_factory=Price)


def usual_terms(skill: Skill) -> Terms:
    return Terms(skill.usual_attribute, skill)

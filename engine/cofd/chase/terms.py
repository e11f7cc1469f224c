"""A round's terms: what everyone rolls, and what failing costs."""

from dataclasses import field
from enum import StrEnum

from engine.cofd.sheet import Tilt
from engine.cofd.traits import Attribute, Skill
from engine.records import record
from engine.scene.names import Prose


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
    description: Prose = ""


@record
class Terms:
    attribute: Attribute
    skill: Skill
    price: Price = field(default_factory=Price)


def usual_terms(skill: Skill) -> Terms:
    return Terms(skill.usual_attribute, skill)

"""What can be done in a chase, besides what can in any scene."""

from enum import StrEnum
from typing import Final, Literal

from engine.cofd.chase.state import Ground, Role
from engine.cofd.traits import Attribute, Skill
from engine.numbers import Number
from engine.records import record

DROP_OUT = "drop_out"  # in place of a Condition
AS_NOW: Final = "as_now"  # in place of a Skill or a price: just what the present terms have


class Boost(StrEnum):
    WILLPOWER = "willpower"
    ROTE = "rote"
    NINE_AGAIN = "nine"
    EIGHT_AGAIN = "eight"


@record
class SetTerms:
    skill: Skill | Literal["as_now"]
    attribute: Attribute | None = None  # None for the one that goes with the Skill
    price: str = "success"  # a Cost, one of the suggested Tilts, or AS_NOW
    detail: str = ""  # the name of any other Tilt, or else a description
    tilt_dice: int | None = None  # None leaves the Tilt as the GM last ruled it


@record
class ChangeTerms(SetTerms):
    """The same, by a GM and at any point of the round."""


@record
class KeepTerms:
    pass


@record
class Veto:
    pass


@record
class Seize:
    pass


@record
class Check:
    willpower: bool = False


@record
class CustomCheck:
    skill: Skill | None = None
    attribute: Attribute | None = None
    boosts: tuple[Boost, ...] = ()
    extra_dice: int = 0


@record
class RollNpcs:
    pass


@record
class MakePay:
    seat: int | None = None


@record
class Suffer:
    """The answer to a dramatic failure."""

    choice: str = ""  # a suggested Condition, or DROP_OUT
    named: str = ""  # any other Condition


@record
class Dramatise(Suffer):
    seat: int | None = None


@record
class Catch:
    seat: int


@record
class FollowSheets:
    """Act on an edit, made outside the chase, that puts someone out of it or at their target."""


@record
class SetCircumstances:
    seat: int | None = None
    role: Role | None = None  # for everyone in it, instead of one seat
    ground: Ground = Ground.UNKNOWN
    turns_behind: int = 0
    tireless_opponent: bool = False
    other_amount: int = 0


@record
class SetSetting:
    edge_skill: Skill
    danger: int = 0
    dice_lost: int | None = None


@record
class SetEdge:
    seat: int | None = None  # None if it has run out
    rounds_left: Number = 0


@record
class Correct:
    seat: int
    total: Number | None = None
    extra_dice: int | None = None
    sheet: str = ""  # typed changes

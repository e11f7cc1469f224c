"""The moves of a battle."""

from engine.armournaut.battle.maps import BattleMap
from engine.armournaut.battle.state import Victory
from engine.armournaut.sides import Side
from engine.armournaut.skills import Skill
from engine.campaign.house_rules import Defending
from engine.numbers import Number
from engine.records import record

NOWHERE = -1  # the origin of an attack that is launched from no segment


@record
class ChooseOrder:
    first: Side


@record
class Attack:
    """A seat or an origin that is left out is the best one for the tactic."""

    target: int
    skill: Skill
    seat: int | None = None
    origin: int | None = None


@record
class Pass:
    seat: int | None = None  # needed from a player with several characters; a GM passes every commander


@record
class Defend:
    seat: int
    skill: Skill


@record
class UseMap:
    map: BattleMap


@record
class SetTerms:
    victories: tuple[Victory, ...]
    defending: Defending
    turn_limit: Number = 0  # 0 for none
    foothold: bool = False


@record
class SetControl:
    segment: int
    holder: Side | None = None

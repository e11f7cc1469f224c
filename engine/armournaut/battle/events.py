"""What a battle tells everyone. Segments are given by their place on the map."""

from engine.armournaut.battle.moves import SetTerms
from engine.armournaut.battle.state import Assault, Result
from engine.armournaut.dice import OpenRoll
from engine.armournaut.sides import Side
from engine.records import record
from engine.scene.names import Name


@record
class InitiativeWon:
    side: Side


@record
class OrderSet:
    first: Side | None  # None for a simultaneous turn
    for_good: bool = False


@record
class AttackShown:
    assault: Assault


@record
class AttackLapsed:
    name: Name
    target: int


@record
class SealsReturned:
    pass


@record
class Passed:
    names: tuple[Name, ...]
    bonus: bool = False


@record
class NothingToAttack:
    side: Side


@record
class KillboxFired:
    killbox: int
    gunner: OpenRoll
    pilot: OpenRoll
    stopped: bool


@record
class RelayHeld:
    segment: int
    name: Name


@record
class SegmentDecided:
    segment: int
    winner: Side | None
    changed: bool


@record
class BonusEarned:
    name: Name
    capped: bool


@record
class SegmentLost:
    segment: int


@record
class DepotsPaid:
    names: tuple[Name, ...]  # one for each point


@record
class TurnEnded:
    turn: int


@record
class ControlSet:
    segment: int
    holder: Side | None


@record
class TermsSet:
    terms: SetTerms
    before: SetTerms | None = None


@record
class BattleEnded:
    result: Result


BattleEvent = (
    InitiativeWon
    | OrderSet
    | AttackShown
    | AttackLapsed
    | SealsReturned
    | Passed
    | NothingToAttack
    | KillboxFired
    | RelayHeld
    | SegmentDecided
    | BonusEarned
    | SegmentLost
    | DepotsPaid
    | TurnEnded
    | ControlSet
    | TermsSet
    | BattleEnded
)

"""What a battle tells everyone. Segments are given by their place on the map."""

from engine.battle.moves import SetTerms
from engine.battle.state import Assault, Result
from engine.d6.dice import OpenRoll
from engine.d6.sides import Side
from engine.records import record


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
    name: str
    target: int


@record
class SealsReturned:
    pass


@record
class Passed:
    names: tuple[str, ...]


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
    name: str


@record
class SegmentDecided:
    segment: int
    winner: Side | None
    changed: bool


@record
class BonusEarned:
    name: str
    capped: bool


@record
class SegmentLost:
    segment: int


@record
class DepotsPaid:
    names: tuple[str, ...]  # one for each point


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

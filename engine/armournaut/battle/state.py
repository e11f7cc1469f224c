"""A battle's state."""

from dataclasses import field
from enum import StrEnum

from engine.armournaut.battle.maps import PLAYERS, BattleMap, Holders
from engine.armournaut.battle.ready_maps import DEFAULT_MAP
from engine.armournaut.contest import Contest
from engine.armournaut.sides import Pair, Side, higher
from engine.armournaut.skills import Skill
from engine.campaign.house_rules import Defending
from engine.records import record
from engine.scene.names import Name

MAX_BONUS_CHAIN = 3
MAX_TURN_LIMIT = 99
UNATTENDED_TURNS = 20  # with no turn limit and only the autopilot playing, a battle might never end


class Victory(StrEnum):
    MAJORITY = "Majority"
    KEY = "Key segment"
    MORALE = "Morale"
    HOLDING = "Holding"


class Choice(StrEnum):
    ORDER = "order"
    ACTION = "action"
    SEAL = "seal"
    DEFENCE = "defence"
    BONUS = "bonus"


@record
class AttackPlan:
    target: int
    skill: Skill
    origin: int | None


@record
class SealedAction:
    """A secret of a simultaneous turn. With no plan, it is a pass."""

    plan: AttackPlan | None = field(repr=False)


@record
class Assault:
    """An attack that has been shown and not yet settled."""

    side: Side
    seat: int
    name: Name
    plan: AttackPlan
    holders: Holders  # as they stood when it was shown, which fixes the benefits
    chain: int = 0  # its place in a run of bonus attacks
    past_killboxes: bool = False


@record
class Bonus:
    seat: int
    won: int  # the segment just fought over, which it can't target
    chain: int


@record
class Result:
    winner: Side | None
    victories: tuple[Victory, ...] = ()
    declared: bool = False
    called_off: bool = False


@record
class Battle(Contest):
    map: BattleMap = DEFAULT_MAP
    chosen_victories: tuple[Victory, ...] | None = None  # None leaves it to the map
    turn_limit: int | None = 5
    defending: Defending = Defending.ASK

    holders: Holders = DEFAULT_MAP.holders
    streak: Pair[int] = (0, 0)  # turns in a row ended with enough segments for Holding
    keys_taken: tuple[tuple[Side, int], ...] = ()
    always_first: Side | None = None
    result: Result | None = None

    turn_holders: Holders = ()  # as the turn began
    changed_hands: tuple[int, ...] = ()
    taken: Pair[tuple[int, ...]] = ((), ())  # this turn's, towards Morale
    order: tuple[Side, ...] = ()  # the sides yet to finish their actions
    simultaneous: bool = False
    spent: tuple[int, ...] = ()

    choice: Choice | None = None
    chooser: Side = PLAYERS
    sealed: tuple[Side, ...] = ()
    assaults: tuple[Assault, ...] = ()
    bonuses: tuple[Bonus, ...] = ()

    @property
    def leader(self) -> Side | None:
        if self.result:
            return self.result.winner
        return higher((self.holders.count(Side.LEFT), self.holders.count(Side.RIGHT)))

    @property
    def at_stake(self) -> int | None:
        return self.assaults[0].plan.target if self.assaults else None

    @property
    def clash(self) -> bool:
        """Both sides are attacking the same segment."""
        return len(self.assaults) == 2 and self.assaults[0].plan.target == self.assaults[1].plan.target

    @property
    def under_attack(self) -> set[int]:
        return {assault.plan.target for assault in self.assaults}

    def held(self, side: Side) -> list[int]:
        return [index for index, holder in enumerate(self.holders) if holder is side]

    def ready(self, side: Side) -> tuple[int, ...]:
        """The side's seats that still have their action."""
        return tuple(seat for seat in self.teams[side] if seat not in self.spent)

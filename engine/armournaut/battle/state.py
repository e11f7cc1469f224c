"""A battle's state."""

from dataclasses import field
from enum import StrEnum

from engine.armournaut.battle.maps import MAX_SEGMENTS, PLAYERS, BattleMap, Holders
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
    SEAL = "seal"
    ACTION = "action"  # with all that follows from it: defences, exchanges and bonus attacks


@record
class AttackPlan:
    target: int
    skill: Skill
    origin: int | None


@record
class Order:
    seat: int
    plan: AttackPlan | None  # None for a pass


@record
class Orders:
    """A secret of a simultaneous turn: what a side has sealed so far. Each of its seats holds a copy."""

    sealed: tuple[Order, ...] = field(default=(), repr=False)

    @property
    def seats(self) -> set[int]:
        return {order.seat for order in self.sealed}

    @property
    def targets(self) -> set[int]:
        return {order.plan.target for order in self.sealed if order.plan}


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
    earned: int  # the step

    @property
    def subject(self) -> int:
        """That of its decision, which is no exchange's."""
        return MAX_SEGMENTS + self.earned


@record
class Result:
    winner: Side | None
    victories: tuple[Victory, ...] = ()
    declared: bool = False
    called_off: bool = False


@record
class Forecast:
    """How simulated games of a set-up came out."""

    basis: int  # a digest of that set-up
    games: int
    wins: Pair[int]
    first_turn: int  # games that ended in it
    usual_turn: int  # in which the median game ended


@record
class Battle(Contest):
    map: BattleMap = DEFAULT_MAP
    chosen_victories: tuple[Victory, ...] | None = None  # None leaves it to the map
    turn_limit: int | None = 5
    defending: Defending = Defending.ASK
    forecast: Forecast | None = None  # during set-up

    holders: Holders = DEFAULT_MAP.holders
    streak: Pair[int] = (0, 0)  # turns in a row ended with enough segments for Holding
    keys_taken: tuple[tuple[Side, int], ...] = ()
    always_first: Side | None = None
    result: Result | None = None

    turn_holders: Holders = ()  # as the turn began
    changed_hands: tuple[int, ...] = ()
    taken: Pair[tuple[int, ...]] = ((), ())  # this turn's, towards Morale
    order: tuple[Side, ...] = ()  # the sides yet to finish their actions
    simultaneous: bool = False  # until the sealed attacks are all settled
    spent: tuple[int, ...] = ()

    choice: Choice | None = None
    chooser: Side = PLAYERS
    sealed: tuple[int, ...] = ()  # seats, told only once all of a user's are, lest a quick pass show
    assaults: tuple[Assault, ...] = ()
    bonuses: tuple[Bonus, ...] = ()
    undisturbed: bool = False  # one attack is open, and nothing else has happened since it was declared

    @property
    def leader(self) -> Side | None:
        if self.result:
            return self.result.winner
        return higher((self.holders.count(Side.LEFT), self.holders.count(Side.RIGHT)))

    @property
    def under_attack(self) -> set[int]:
        return {assault.plan.target for assault in self.assaults}

    def assaults_on(self, segment: int | None) -> list[Assault]:
        """Two if both sides sealed an attack on it."""
        return [assault for assault in self.assaults if assault.plan.target == segment]

    def bonus(self, subject: int) -> Bonus | None:
        return next((each for each in self.bonuses if each.subject == subject), None)

    def held(self, side: Side) -> list[int]:
        return [index for index, holder in enumerate(self.holders) if holder is side]

    def ready(self, side: Side) -> tuple[int, ...]:
        """The side's seats that still have their action."""
        return tuple(seat for seat in self.teams[side] if seat not in self.spent)

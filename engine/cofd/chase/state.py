"""Where a chase stands. Health, Willpower and the like are on the sheets, not here."""

from dataclasses import field, replace
from enum import IntEnum, StrEnum
from typing import Any

from engine.cofd.chase.terms import Price, Terms, usual_terms
from engine.cofd.game import CHRONICLES
from engine.cofd.sheet import Advantage, Sheet, Tilt
from engine.cofd.traits import Skill
from engine.records import record
from engine.refusal import Refusal
from engine.scene.seating import Departed, require_seated
from engine.scene.table import Table

MAX_RUNNERS = 12
MAX_LEAVERS = 40
MAX_DANGER = 3
MAX_DICE_CHANGE = 10
MAX_TOTAL = 99


class Role(IntEnum):
    QUARRY = 0
    PURSUER = 1

    @property
    def other(self) -> "Role":
        return Role(1 - self)


class Phase(StrEnum):
    SETUP = "setup"
    TERMS = "terms"
    CHECK = "check"
    EXCEPTIONAL = "exceptional"
    DRAMATIC = "dramatic"
    CATCH = "catch"
    OVER = "over"


class Fate(StrEnum):
    ESCAPED = "escaped"
    CAUGHT = "caught"
    MADE_A_CATCH = "made a catch"
    DROPPED_OUT = "dropped out"
    COLLAPSED = "collapsed"


class Ending(StrEnum):
    """How a GM can end it."""

    CALLED_OFF = "called_off"
    ESCAPED = "escaped"
    CAUGHT = "caught"


class Ground(IntEnum):
    """How well someone knows the ground, as its modifier to their target."""

    UNKNOWN = 0
    KNOWN = -1
    INTIMATE = -3


@record
class Circumstances:
    ground: Ground = Ground.UNKNOWN
    turns_behind: int = 0
    tireless_opponent: bool = False
    other: int = 0


@record
class Setting:
    edge_skill: Skill = Skill.ATHLETICS
    danger: int = 0
    dice_lost: int | None = None  # by every check; None for as many as the danger

    @property
    def penalty(self) -> int:
        return self.danger if self.dice_lost is None else self.dice_lost


@record
class Runner:
    seat: int
    role: Role
    total: int = 0
    circumstances: Circumstances = field(default_factory=Circumstances)
    extra_dice: int = 0  # the GM's correction to all their pools
    other_skills: int = 0  # checks made off the terms so far
    may_dramatise: bool = False
    fate: Fate | None = None  # None while they are in the chase
    joined_at: int = 0  # the step, if the race was under way


@record
class Measures:
    """What targets compare."""

    speed: int
    initiative: int
    size: int


@record
class Leaver:
    """Someone who left the scene with the race under way. They still count for its targets and its result."""

    who: Departed
    runner: Runner
    measures: Measures


@record
class Edge:
    seat: int
    rounds_left: int  # after this one


@record
class Round:
    number: int = 0
    terms_step: int | None = None  # when its terms were set; None while they are awaited
    acted: tuple[int, ...] = ()
    paid: tuple[int, ...] = ()
    seized: tuple[int, ...] = ()


@record
class Chase:
    setting: Setting = field(default_factory=Setting)
    runners: tuple[Runner, ...] = ()  # in joining order
    phase: Phase = Phase.SETUP
    turn: int | None = None  # the seat that the phase waits for
    asked: int = 0  # the step at which it began to
    round: Round = field(default_factory=Round)
    edge: Edge | None = None
    edge_ended_by: int | None = None  # has 9-again when it is next rolled for
    chosen_terms: Terms | None = None
    at_stake: Price | None = None  # the price as it stood at the roll that is being answered for
    called_off: bool = False
    leavers: tuple[Leaver, ...] = ()
    departed: tuple[Departed, ...] = ()  # in this round
    modified_tilts: tuple[Tilt, ...] = ()  # those to which the GM has given a modifier

    @property
    def terms(self) -> Terms:
        return self.chosen_terms or usual_terms(self.setting.edge_skill)

    @property
    def holder(self) -> int | None:
        return self.edge.seat if self.edge else None

    @property
    def under_way(self) -> bool:
        """Whether anyone has gathered a success, after which no change of cast may bring a target nearer."""
        return bool(self.leavers) or any(each.total or each.fate for each in self.runners)

    def fates(self, role: Role) -> list[Fate | None]:
        left = (each.runner for each in self.leavers if each.runner.fate)
        return [each.fate for each in (*self.runners, *left) if each.role is role]

    def runner(self, seat: int) -> Runner:
        return next(each for each in self.runners if each.seat == seat)

    def team(self, role: Role) -> tuple[Runner, ...]:
        return tuple(each for each in self.runners if each.role is role)

    def running(self, role: Role | None = None) -> tuple[int, ...]:
        return tuple(each.seat for each in self.runners if each.fate is None and role in (None, each.role))

    def order(self, table: Table) -> list[int]:
        """Those still in the chase, in the order of their checks."""

        def precedence(seat: int) -> tuple[bool, int, int]:
            sheet = sheet_in(table, seat)
            return seat != self.holder, -sheet[Advantage.SPEED], -sheet[Advantage.INITIATIVE]

        return sorted(self.running(), key=precedence)

    def yet_to_check(self, table: Table) -> list[int]:
        """A turn that has begun is kept, even if a sheet changes under it."""
        waiting = [seat for seat in self.order(table) if seat not in self.round.acted]
        return sorted(waiting, key=lambda seat: self.phase is not Phase.CHECK or seat != self.turn)

    def with_runner(self, seat: int, **changes: Any) -> "Chase":
        runners = tuple(replace(each, **changes) if each.seat == seat else each for each in self.runners)
        return replace(self, runners=runners)

    def with_round(self, **changes: Any) -> "Chase":
        return replace(self, round=replace(self.round, **changes))

    def require_running(self, table: Table, seat: int) -> None:
        require_seated(table, seat)
        if seat not in self.running():
            raise Refusal(f"{table.name(seat)} is already out of the chase.")


def sheet_in(table: Table, seat: int) -> Sheet:
    return CHRONICLES.sheet_of(table.cast[seat])


def measures(sheet: Sheet) -> Measures:
    return Measures(sheet[Advantage.SPEED], sheet[Advantage.INITIATIVE], sheet[Advantage.SIZE])

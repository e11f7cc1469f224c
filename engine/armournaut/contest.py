"""The state, moves and events that a pursuit and a battle have in common."""

from collections.abc import Iterable
from dataclasses import field
from enum import StrEnum

from engine.armournaut.dice import OpenRoll, Roller
from engine.armournaut.exchange import ClaimsShown, Exchange, Verdict
from engine.armournaut.sheet import ARMOURNAUT
from engine.armournaut.sides import Pair, Side
from engine.armournaut.skills import Skill
from engine.campaign.house_rules import Answering
from engine.numbers import Number
from engine.records import record
from engine.scene.names import Name, Prose
from engine.scene.seating import Departed, lender
from engine.scene.table import Table

MAX_TEAM = 12


class Phase(StrEnum):
    SETUP = "setup"
    READY = "ready"  # pools are shown, and the dice are not yet thrown
    EXCHANGE = "exchange"  # a round or initiative is being played, or is void
    CHOOSING = "choosing"  # questions that the kind of scene asks for itself, and any exchanges that come of them
    OVER = "over"


@record
class PoolChange:
    seat: int
    skill: Skill
    pool: int
    on_sheet: int  # a later edit of the sheet has the last word


@record
class Hazard:
    """An obstacle or a crisis."""

    description: Prose
    skill: Skill
    against: Side
    segment: int | None
    seat: int | None  # the player who pays, or None for the GM
    by: Name
    step: int
    put_to: int | None = None  # the seat that would have faced it when it was proposed


@record
class Void:
    """An exchange that was abandoned. The GM says what becomes of it."""

    segment: int | None
    step: int


@record
class Settled:
    """How an exchange ended, for its rollers' cards. With no claims it was void, or was won without a roll."""

    step: int
    period: int
    segment: int | None
    seats: tuple[int, ...]
    winner: Side | None = None
    claims: Pair[int] | None = None
    caller: Side | None = None
    counts: Pair[int] | None = None  # the real ones, after a call


@record
class Moment:
    """An exchange or a hazard that went a side's way."""

    period: int
    side: Side
    segment: int | None
    cause: Verdict | Hazard


@record
class Recap:
    exchanges: int = 0
    calls: Pair[int] = (0, 0)  # those that counted
    right_calls: Pair[int] = (0, 0)
    boldest_bluff: Verdict | None = None  # of those that were caught
    turning_point: Moment | None = None


@record
class Contest:
    tier: int = 2
    answering: Answering = Answering.BOTH
    phase: Phase = Phase.SETUP
    asked: int = 0  # the step at which the present question was put
    teams: Pair[tuple[int, ...]] = ((), ())
    pool_changes: tuple[PoolChange, ...] = ()
    period: int = 0  # the round or turn
    period_began: int = 0
    exchanges: tuple[Exchange, ...] = ()
    voids: tuple[Void, ...] = ()
    settled: tuple[Settled, ...] = ()  # the last few, all of one period
    proposal: Hazard | None = None
    hazard_played: bool = False
    recap: Recap = field(default_factory=Recap)
    skipped: tuple[int, ...] = ()  # seats whose teammates take their place in the exchanges that are open
    departed: tuple[Departed, ...] = ()  # in this period
    substitutes: tuple[Name, ...] = ()  # the users who have been given another's seat

    @property
    def leader(self) -> Side | None:
        """Who is ahead or, once it is over, who won."""
        return None

    @property
    def difficulty(self) -> int:
        return 3 + self.tier

    @property
    def seats(self) -> tuple[int, ...]:
        return self.teams[0] + self.teams[1]

    @property
    def short_handed(self) -> bool:
        return not all(self.teams)

    def exchange_for(self, segment: int | None) -> Exchange | None:
        return next((each for each in self.exchanges if each.segment == segment), None)

    def exchange_about(self, subject: int) -> Exchange:
        return next(each for each in self.exchanges if each.subject == subject)

    def is_void(self, segment: int | None) -> bool:
        return any(each.segment == segment for each in self.voids)

    def awaits_ruling(self, segment: int | None) -> bool:
        """Whether a hazard holds up the settling of this exchange, so that it can't be outrun."""
        return self.proposal is not None and self.proposal.segment == segment

    def side_of(self, seat: int) -> Side:
        return Side(seat in self.teams[Side.RIGHT])

    def present(self, side: Side) -> tuple[int, ...]:
        """The side's seats that haven't been skipped or, if all have, every one."""
        return tuple(seat for seat in self.teams[side] if seat not in self.skipped) or self.teams[side]

    def all_skipped(self, side: Side) -> bool:
        return set(self.teams[side]) <= set(self.skipped)

    def payer(self, table: Table, seat: int) -> Name:
        """The name that goes with the points that a player's seat uses. A substitute uses their own."""
        user_id = table.cast[seat].user_id
        names = (*(each.name for each in table.cast.values()), *self.substitutes) if lender(table.cast[seat]) else ()
        return next((name for name in names if name.owner == user_id), table.name(seat))

    def roller(self, table: Table, seat: int, skill: Skill) -> Roller:
        persona = table.cast[seat]
        on_sheet = ARMOURNAUT.sheet_of(persona).pool(skill)
        for change in self.pool_changes:
            if (change.seat, change.skill, change.on_sheet) == (seat, skill, on_sheet):
                return Roller(seat, persona.name, skill, change.pool)
        return Roller(seat, persona.name, skill, on_sheet)

    def best_roller(self, table: Table, side: Side, skill: Skill) -> Roller:
        return best(self.roller(table, seat, skill) for seat in self.teams[side])


def best(rollers: Iterable[Roller]) -> Roller:
    """The largest pool, and the first of equals."""
    return max(rollers, key=lambda roller: roller.pool)


@record
class Roll:
    pass


@record
class SetPool:
    seat: int
    skill: Skill
    pool: Number


@record
class SetOptions:
    tier: int
    answering: Answering


@record
class Award:
    side: Side | None = None


@record
class Replay:
    pass


@record
class Spend:
    description: Prose
    skill: Skill
    segment: int | None = None
    against: Side | None = None  # needed only from a GM who is on neither side


@record
class Allow:
    skill: Skill | None = None


@record
class Decline:
    pass


@record
class Withdraw:
    pass


@record
class PoolChanged:
    before: Roller
    pool: int
    by_gm: bool


@record
class OptionsChanged:
    tier: int
    answering: Answering
    before: SetOptions | None = None
    mid_exchange: bool = False  # which is answered as it was thrown


@record
class Voided:
    segment: int | None = None


@record
class Awarded:
    side: Side | None
    segment: int | None = None


@record
class Replayed:
    segment: int | None = None


@record
class HazardProposed:
    hazard: Hazard


@record
class HazardDeclined:
    hazard: Hazard
    withdrawn: bool


@record
class HazardTested:
    hazard: Hazard
    difficulty: int
    roll: OpenRoll | None  # None when it passes without one
    passed: bool
    instead_of: Skill | None = None  # the skill that its player named, if the GM changed it


ContestEvent = (
    PoolChanged
    | OptionsChanged
    | Voided
    | Awarded
    | Replayed
    | HazardProposed
    | HazardDeclined
    | HazardTested
    | ClaimsShown
    | Verdict
)

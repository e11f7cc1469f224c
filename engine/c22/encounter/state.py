"""An encounter as everyone sees it."""

from collections.abc import Mapping
from dataclasses import field, replace
from enum import StrEnum
from typing import Any

from engine.c22.cards import PlayingCard
from engine.c22.encounter.events import Checked, Milestone
from engine.c22.encounter.grid import Grid
from engine.c22.encounter.maps import EncounterMap
from engine.c22.encounter.scales import SCALES, Dealing, Scale, ScaleRules
from engine.c22.encounter.zones import Zones
from engine.c22.sheet import sheet_at
from engine.records import record
from engine.scene.names import Prose
from engine.scene.seating import Departed
from engine.scene.table import Table

MAX_PARTICIPANTS = 20
CHECKS_KEPT = 8


class Phase(StrEnum):
    SETUP = "setup"
    PLAYING = "playing"
    OVER = "over"


@record
class ProgressBoard:
    slots: int
    needed: int
    successes: int = 0
    failures: int = 0

    @property
    def result(self) -> Milestone | None:
        if self.successes >= self.needed:
            return Milestone.WON
        return Milestone.LOST if self.slots - self.failures < self.needed else None


@record
class Spot:
    place: int
    toward: int | None = None  # the far end of a long link
    travelled: int = 0


@record
class Effect:
    seat: int
    name: str
    tier: int
    rounds: int


@record
class Pending:
    """A check that waits for an answer: from the seat that it names or, with no seat, from the Dealer."""

    check: Checked
    step: int
    seat: int | None = None


@record
class PastCheck:
    """A check that the Dealer can still correct."""

    check: Checked
    step: int
    aim: int | None = None  # the seat that could oppose it
    passed: bool | None = None  # by its target number, the opposing check or the Dealer's word


@record
class Push:
    """A proposal to push on. Whoever made it is the first of those who agree, and draws."""

    skill: str
    agreed: tuple[int, ...]


@record
class Turn:
    """Each kind of control carries a step of its own, so that a click goes stale only by being used."""

    seat: int | None  # None for the crew
    began: int
    called: int  # when its user was last told that they are up; one call covers a run of their turns
    checked_at: int
    moved_at: int
    main_used: int = 0
    movements_used: int = 0
    strides: tuple[int, ...] = ()  # moves earned by movement skills, in hexes or links
    weapons: tuple[tuple[int, str], ...] = ()
    checkers: tuple[int, ...] = ()
    pushed: bool = False
    last_check: Checked | None = None
    ending: bool = False  # it ends once every check has been opposed or let stand
    finished: tuple[int, ...] = ()  # members of the crew who have ended their turn, or been skipped
    push: Push | None = None

    @property
    def untouched(self) -> bool:
        """Whether nothing has been done in it."""
        acted = self.ending or self.checkers or self.pushed or self.finished
        return not acted and self.checked_at == self.moved_at == self.began


@record
class Encounter:
    scale: Scale = Scale.STANDARD
    dealing: Dealing = Dealing.TURN
    travel_hours: int = 6
    phase: Phase = Phase.SETUP
    goal: Prose | None = None
    progress: ProgressBoard | None = None
    countdown: int | None = None
    target: int | None = None  # for any check that isn't given another
    map: EncounterMap | None = None
    spots: Mapping[int, Spot] = field(default_factory=dict)
    order: tuple[int, ...] = ()
    initiative: Mapping[int, PlayingCard] = field(default_factory=dict)
    swaps: tuple[tuple[int, int], ...] = ()  # offered, and not yet agreed
    swapped_at: int = 0
    round: int = 0
    round_began: int = 0
    done: tuple[int, ...] = ()  # who has had this round's turn; no change of order can skip or repeat one
    reacted: tuple[int, ...] = ()  # a seat for each reaction this round
    turn: Turn | None = None  # None while nobody can act
    effects: tuple[Effect, ...] = ()
    challenges: tuple[Pending, ...] = ()
    unjudged: tuple[Pending, ...] = ()
    past: tuple[PastCheck, ...] = ()  # oldest first
    milestones: tuple[Milestone, ...] = ()  # those that the Dealer has yet to answer
    milestone_at: int = 0
    departed: tuple[Departed, ...] = ()  # in this round
    crew_spot: Spot | None = None  # where the crew waits while it has nobody in it

    @property
    def rules(self) -> ScaleRules:
        return SCALES[self.scale]

    @property
    def goal_text(self) -> str:
        return self.goal or self.rules.goal

    @property
    def layout(self) -> Grid | Zones | None:
        return self.map.layout if self.map else None

    @property
    def board_is_open(self) -> bool:
        return self.progress is not None and self.progress.result is None

    @property
    def journeys_end(self) -> int | None:
        """In Travel, the zone that is farthest from the start."""
        if self.scale is not Scale.TRAVEL or self.layout is None:
            return None
        distances = self.layout.paths(self.layout.places[0])
        return max(sorted(distances), key=distances.__getitem__)

    def with_turn(self, **changes: Any) -> "Encounter":
        assert self.turn
        return replace(self, turn=replace(self.turn, **changes))

    def with_past(self, made: PastCheck) -> "Encounter":
        """It takes the place of the one made at the same step."""
        by_step = {each.step: each for each in (*self.past, made)}
        return replace(self, past=tuple(by_step[step] for step in sorted(by_step)[-CHECKS_KEPT:]))

    def crew(self, table: Table) -> tuple[int, ...]:
        """Those who travel together, whether or not they can act."""
        return tuple(seat for seat in self.order if self.scale is Scale.TRAVEL and not table.cast[seat].npc)

    def able(self, table: Table) -> tuple[int, ...]:
        """Those who get a turn."""
        seats = self.crew(table) if self.scale is Scale.TRAVEL else self.order
        return tuple(seat for seat in seats if not sheet_at(table, seat).down)

    def acting(self, table: Table) -> tuple[int, ...]:
        if self.turn is None:
            return ()
        return self.able(table) if self.turn.seat is None else (self.turn.seat,)

    def main_left(self, table: Table) -> int:
        if self.turn is None:
            return 0
        left = max(self.rules.main - self.turn.main_used, 0)
        return left if self.turn.seat else min(left, len(set(self.able(table)) - set(self.turn.checkers)))

    @property
    def movements_left(self) -> int:
        return self.rules.movements - self.turn.movements_used if self.turn else 0

    def reactions_left(self, table: Table, seat: int) -> int:
        return max(sheet_at(table, seat).reactions - self.reacted.count(seat), 0)

    def reactors(self, table: Table) -> tuple[int, ...]:
        ready = (seat for seat in self.order if self.reactions_left(table, seat) and not sheet_at(table, seat).down)
        acting = self.acting(table)
        return tuple(seat for seat in ready if seat not in acting)

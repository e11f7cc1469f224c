"""What one audience knows of a scene, and who may do what in it."""

from collections.abc import Callable, Iterable
from dataclasses import field, replace
from typing import Any, Generic, NamedTuple, TypeVar

from engine.records import record
from engine.refusal import Refusal, Remedy
from engine.scene.moves import Join
from engine.scene.secrets import Secrets
from engine.scene.table import NOBODY, Actor, Table
from engine.text import listed

P = TypeVar("P", covariant=True)

ANY = -1  # as a control's subject: whichever its user has, of the decisions that have one and were open at its step


class SeveralOpen(Refusal):
    """A control for `ANY` subject was used by someone who has more than one."""


class DecisionId(NamedTuple):
    """Tells a decision from every other, past or to come, that has the same moves. Its controls carry this."""

    step: int
    undos: int = 0
    subject: int = 0


@record
class Decision:
    """Moves that are open now."""

    task: str  # completes "waiting for Kess to ..."
    moves: tuple[type, ...]
    step: int = 0  # at which it opened; 0 for one that stands all through the scene
    seats: tuple[int, ...] = ()
    gm: bool = False
    anyone: bool = False
    awaited: bool = False  # play waits for the seats or, if there are none, for a GM
    either: bool = False  # any one of the seats settles it
    private: bool = False  # taken on the seat's secret card
    done: tuple[int, ...] = ()  # seats that have already taken it
    subject: int = 0  # tells apart decisions with the same moves that are open together
    undos: int = 0  # the scene's, so that a decision which an undo reopens revives no old control
    called: int | None = None  # the step of an earlier decision, if the call to that one covers this one too
    watching: tuple[int, ...] = ()  # seats whose secret cards stay in play meanwhile, though they aren't awaited

    @property
    def call(self) -> tuple[int, int, int]:
        """Tells whether those who are awaited have been told already."""
        return (self.called, self.undos, 0) if self.called else (self.step, self.undos, self.subject)

    @property
    def id(self) -> DecisionId:
        return DecisionId(self.step, self.undos, self.subject)

    def is_named_by(self, asked: DecisionId | None) -> bool:
        if asked and asked.subject == ANY:
            return bool(self.subject) and self.step <= asked.step and self.undos == asked.undos
        return asked in (None, self.id)


@record
class View(Generic[P]):
    state: P
    table: Table
    decisions: tuple[Decision, ...]
    secrets: Secrets  # the audience's own; none for the public
    why_closed: Callable[["View[Any]", type], Refusal | None] = field(compare=False, repr=False)
    seats: tuple[int, ...] = ()  # the audience's own

    @property
    def finished(self) -> bool:
        return not self.decisions

    def decision(self, move: type, subject: int | None = None) -> Decision | None:
        """The first open decision that has the move, and the subject if one is given."""
        if subject != ANY:
            return next((d for d in self.decisions if move in d.moves and subject in (None, d.subject)), None)
        several = sorted((d for d in self.decisions if move in d.moves and d.subject), key=lambda each: each.step)
        return replace(several[-1], subject=ANY) if len(several) > 1 else next(iter(several), None)

    def own_decisions(self) -> list[Decision]:
        return [each for each in self.decisions if any(seat in self.seats for seat in each.seats)]

    def tasks_of(self, user_id: int) -> tuple[str, ...]:
        """What the user is awaited for."""
        return tuple(dict.fromkeys(each.task for each in self.decisions if user_id in self.awaited_users(each)))

    def awaited_users(self, decision: Decision) -> list[int]:
        if not decision.awaited or self.table.paused:
            return []
        cast, is_flown = self.table.cast, self.table.is_flown
        if decision.seats:
            return list(dict.fromkeys(cast[seat].user_id for seat in decision.seats if not is_flown(seat)))
        running_npcs = (each.user_id for each in cast.values() if each.npc and each.user_id != NOBODY)
        return [next(running_npcs, self.table.gm_user_id)]

    def awaited_autopilots(self, decision: Decision) -> tuple[int, ...]:
        """The seats that the autopilot must play. What any one of several can settle is left to a person."""
        if not decision.awaited or self.table.paused or (decision.either and self.awaited_users(decision)):
            return ()
        return tuple(filter(self.table.is_flown, decision.seats))

    def permit(self, actor: Actor, move: type, asked: DecisionId | None) -> tuple[int, ...]:
        """Return the seats from which the actor may make the move, or refuse."""
        own = self.table.seats_for(actor)
        return tuple(seat for seat in self.decision_for(actor, move, asked).seats if seat in own)

    def decision_for(self, actor: Actor, move: type, asked: DecisionId | None) -> Decision:
        """Find the decision that lets the actor make the move, or refuse. If none was `asked`, any will do."""
        if self.finished:
            raise Refusal("This scene is over, so its controls do nothing now.")
        if self.table.paused:
            raise Refusal("This scene is paused, so nothing changed.", Remedy.RESUME_SCENE)
        decisions = [each for each in self.decisions if move in each.moves and each.is_named_by(asked)]
        if not decisions:
            raise self._closed(move, asked)
        own = self.table.seats_for(actor)
        theirs = [d for d in decisions if any(seat in own for seat in d.seats) or d.anyone or (d.gm and actor.is_gm)]
        if len(theirs) > 1 and asked and asked.subject == ANY:
            raise SeveralOpen("More than one of those is waiting for you, so choose on your secret card.")
        if theirs:
            return theirs[0]
        raise self._not_theirs(next((d for d in decisions if {*d.done} & {*own}), decisions[0]), actor, own)

    def _closed(self, move: type, asked: DecisionId | None) -> Refusal:
        if not self.decision(move) and (cause := self.why_closed(self, move)):
            return cause
        if asked is None:
            reason = "That can't be done at this point."
        elif asked.step and asked.undos < max(each.undos for each in self.decisions):
            reason = "That moment has passed: a GM has used undo since, so nothing changed."
        else:
            reason = "That moment has passed, so nothing changed."
        return Refusal(f"{reason} {waiting_text(self.decisions, self.table)}")

    def _not_theirs(self, decision: Decision, actor: Actor, own: tuple[int, ...]) -> Refusal:
        if any(seat in own for seat in decision.done):
            return Refusal(f"That's already done, and it is final. {waiting_text(self.decisions, self.table)}")
        if not own and self.table.practice:
            return Refusal("This is someone else's practice game. You can start your own in a thread.")
        if not own and (decision.seats or not decision.gm):
            if lent := next((each for each in self.table.cast.values() if each.name.owner == actor.user_id), None):
                return Refusal(f"Someone else is playing {lent.name} for you.", Remedy.GIVE_SEAT)
            if not (actor.is_gm and decision.step):
                way_in = Remedy.JOIN if self.decision(Join) else Remedy.ASK_FOR_A_SEAT
                return Refusal("You aren't in this scene.", None if actor.is_gm else way_in)
        return Refusal(f"Only {_who(decision, self.table)} can {decision.task}{' now' * decision.awaited}.")


def merged(decisions: Iterable[Decision]) -> list[Decision]:
    """The awaited decisions, with those that ask the same thing as one."""
    by_task: dict[object, Decision] = {}
    for each in (each for each in decisions if each.awaited):
        same = by_task.setdefault(key := (each.task, each.private, each.gm, each.either and each.seats), each)
        if same is not each:
            by_task[key] = replace(same, seats=tuple(dict.fromkeys(same.seats + each.seats)))
    return list(by_task.values())


def waiting_text(decisions: Iterable[Decision], table: Table) -> str:
    waits = [f"{_who(each, table)} to {each.task}" for each in merged(decisions)]
    return f"The scene is waiting for {listed(waits)}."


def _who(decision: Decision, table: Table) -> str:
    names: list[str] = [table.name(seat) for seat in decision.seats]
    if len(names) > 4:
        names[3:] = [f"{len(names) - 3} others"]
    return listed([*names, "a GM"] if decision.gm else names, "or") or "someone in the scene"

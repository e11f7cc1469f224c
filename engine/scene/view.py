"""What one audience knows of a scene, and who may do what in it."""

from collections.abc import Mapping
from typing import Generic, TypeVar

from engine.records import record
from engine.refusal import Refusal
from engine.scene.table import Actor, Table
from engine.text import listed

P = TypeVar("P", covariant=True)


@record
class Decision:
    """Moves that are open now. A control carries `step`, so it is good for this decision only."""

    task: str  # completes "waiting for Kess to ..."
    moves: tuple[type, ...]
    step: int = 0
    seats: tuple[int, ...] = ()
    gm: bool = False
    anyone: bool = False
    awaited: bool = False  # play waits for the seats or, if there are none, for a GM
    either: bool = False  # any one of the seats settles it
    private: bool = False  # taken on the seat's secret card
    done: tuple[int, ...] = ()  # seats that have already taken it


@record
class View(Generic[P]):
    state: P
    table: Table
    decisions: tuple[Decision, ...]
    secrets: Mapping[int, object]  # the audience's own, by seat; none for the public

    @property
    def finished(self) -> bool:
        return not self.decisions

    def decision(self, move: type) -> Decision | None:
        return next((decision for decision in self.decisions if move in decision.moves), None)

    def awaited_users(self, decision: Decision) -> list[int]:
        if not decision.awaited:
            return []
        cast = self.table.cast
        if decision.seats:
            return list(dict.fromkeys(cast[seat].user_id for seat in decision.seats if not cast[seat].autopilot))
        return [next((each.user_id for each in cast.values() if each.npc), self.table.gm_user_id)]

    def awaited_autopilots(self, decision: Decision) -> tuple[int, ...]:
        """What any one of several seats can settle is left to a person, if there is one among them."""
        if not decision.awaited or (decision.either and self.awaited_users(decision)):
            return ()
        return tuple(seat for seat in decision.seats if self.table.cast[seat].autopilot)

    def permit(self, actor: Actor, move: type, step: int | None) -> tuple[int, ...]:
        """The seats from which the actor may make the move. A `step` of None means whatever is open now."""
        if self.finished:
            raise Refusal("This scene is over, so its controls do nothing now.")
        decision = self.decision(move)
        if decision is None or step not in (None, decision.step):
            raise Refusal(f"That moment has passed, so nothing changed. {self._waiting()}")
        own = self.table.seats_for(actor)
        seats = tuple(seat for seat in decision.seats if seat in own)
        if seats or decision.anyone or (decision.gm and actor.is_gm):
            return seats
        if any(seat in own for seat in decision.done):
            raise Refusal(f"That's already done, and it is final. {self._waiting()}")
        if not own and self.table.practice:
            raise Refusal("This is someone else's practice game. You can start your own in a thread.")
        if not own and not actor.is_gm and decision.seats:
            raise Refusal("You aren't in this scene. A GM can seat you from GM tools.")
        raise Refusal(f"Only {self._who(decision)} can {decision.task}{' now' * decision.awaited}.")

    def _who(self, decision: Decision) -> str:
        names = [self.table.name(seat) for seat in decision.seats]
        if len(names) > 4:
            names[3:] = [f"{len(names) - 3} others"]
        return listed([*names, "a GM"] if decision.gm else names, "or") or "someone in the scene"

    def _waiting(self) -> str:
        waits = [f"{self._who(each)} to {each.task}" for each in self.decisions if each.awaited]
        return f"The scene is waiting for {listed(waits)}."

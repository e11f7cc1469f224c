"""Handing seats to the autopilot, and what a kind of scene must supply for it to play them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import Any, Generic, TypeVar

from engine.records import record
from engine.refusal import Refusal, Remedy
from engine.scene.moves import SetAutopilot
from engine.scene.seating import AutopilotSet
from engine.scene.table import Actor, Play, Table
from engine.scene.view import Decision, DecisionId, View
from engine.text import listed

P = TypeVar("P")

Sides = Sequence[Sequence[int]]  # the seats of each


@record
class Cue(Generic[P]):
    """A call on the autopilot to make one move."""

    view: View[P]  # the seat's own
    seat: int
    decision: Decision  # the one that is awaited; any other move that is open to the seat will do too
    rng: Random
    book: Any  # what has been worked out off the event loop

    @property
    def may_spend(self) -> bool:
        """Whether it may use up points, Willpower and the like. It may only for NPCs who were handed over."""
        persona = self.view.table.cast[self.seat]
        return persona.npc and persona.autopilot

    def asked(self, move: object) -> DecisionId | None:
        return self.decision.id if type(move) in self.decision.moves else None


Player = Callable[[Cue[P]], object]


def due(view: View[Any]) -> tuple[int, Decision] | None:
    """The next seat that the autopilot must play, and what is awaited of it."""
    return next(((seat, each) for each in view.decisions for seat in view.awaited_autopilots(each)), None)


def actor_for(table: Table, seat: int) -> Actor:
    return Actor(table.cast[seat].user_id, autopilot=True)


def hand_over(move: SetAutopilot, sides: Sides, play: Play) -> None:
    table = play.table
    if move.side is None and play.seats:
        seats = play.seats
    elif table.practice or not play.actor.is_gm:
        raise Refusal("You can hand only your own seat to the autopilot, or take it back.")
    else:
        named = (side for number, side in enumerate(sides) if move.side in (None, number))
        seats = tuple(seat for side in named for seat in side if table.cast[seat].npc)
    if not seats:
        raise Refusal("There are no NPCs for the autopilot to play. Add some first.", Remedy.GM_TOOLS)
    changed = tuple(seat for seat in seats if table.cast[seat].autopilot != move.on)
    if not changed:
        playing = "is already playing" if move.on else "isn't playing"
        raise Refusal(f"The autopilot {playing} {listed(map(table.name, seats))}.")
    for seat in changed:
        play.seat(replace(table.cast[seat], autopilot=move.on), seat)
    play.tell(AutopilotSet(tuple(map(table.name, changed)), move.on))


def enlist(before: Table, sides: Sides, play: Play) -> None:
    """Hand over the NPCs who have just joined a side whose others are all on autopilot."""
    for side in sides:
        npcs = [seat for seat in side if play.table.cast[seat].npc]
        old = [before.cast[seat].autopilot for seat in npcs if seat in before.cast]
        for seat in (each for each in npcs if each not in before.cast and old and all(old)):
            play.seat(replace(play.table.cast[seat], autopilot=True), seat)

"""Who is in a chase, and in which role."""

import re
from collections.abc import Sequence
from dataclasses import replace

from engine.cofd.chase.state import MAX_RUNNERS, Chase, Phase, Role, Runner
from engine.cofd.game import CHRONICLES
from engine.refusal import Refusal, Remedy, within
from engine.scene import seating
from engine.scene.moves import Join
from engine.scene.names import Name
from engine.scene.table import Persona, Play

_STAND_INS = ("Fugitive", "Hunter")


def join(state: Chase, move: Join, play: Play) -> Chase:
    """Someone who has the other role changes over."""
    for each in state.runners:
        seated = play.table.cast[each.seat]
        same = (seated.user_id, seated.character_id) == (move.persona.user_id, move.persona.character_id)
        if same and not seated.npc and each.role != move.side:
            state = unseat(state, (each.seat,), play, removed=False)
    return seat(state, move.side, (move.persona,), play)


def seat(state: Chase, side: int | None, personas: Sequence[Persona], play: Play) -> Chase:
    if side is None:
        raise Refusal("Choose a role: quarry or pursuer.")
    role = Role(within(side, 0, 1, "A role"))
    if len(state.team(role)) + len(personas) + max(1, len(state.team(role.other))) > MAX_RUNNERS:
        raise Refusal(f"A chase can have at most {MAX_RUNNERS} participants, with at least one in each role.")
    for persona in personas:
        _require_fit(persona)
    seats = seating.arrive(personas, play, announce=state.phase is not Phase.SETUP)
    return replace(state, runners=(*state.runners, *(Runner(each, role) for each in seats)))


def unseat(state: Chase, seats: tuple[int, ...], play: Play, *, removed: bool) -> Chase:
    seating.depart(seats, play, removed=removed, announce=state.phase is not Phase.SETUP)
    runners = tuple(each for each in state.runners if each.seat not in seats)
    return replace(state, runners=runners, edge=None if state.holder in seats else state.edge)


def begin(state: Chase, play: Play) -> Chase:
    if not state.runners:
        raise Refusal("Nobody has joined yet. Someone must take a role first.")
    for role in Role:
        if not state.team(role):
            state = seat(state, role, [Persona(Name(_STAND_INS[role]), play.actor.user_id, npc=True)], play)
    play.tell(seating.Began())
    return replace(state, phase=Phase.TERMS)


def _require_fit(persona: Persona) -> None:
    # In a list of NPCs a comma starts the next one, so `Hound, Speed 14` would seat someone called Speed 14.
    if persona.npc and re.fullmatch(r"speed\W*\d*", persona.name, re.IGNORECASE):
        raise Refusal("Put an NPC's pool and Speed together in brackets, like Hound (6, Speed 14).")
    if CHRONICLES.sheet_of(persona).collapsed:
        raise Refusal(f"{persona.name} can't run with a Health track full of lethal damage or worse.", Remedy.HEAL)

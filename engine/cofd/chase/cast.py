"""Who is in a chase, and in which role."""

import re
from collections.abc import Sequence
from dataclasses import replace

from engine.cofd.chase.state import MAX_LEAVERS, MAX_RUNNERS, Chase, Leaver, Phase, Role, Runner, measures, sheet_in
from engine.cofd.chase.targets import has_reached
from engine.cofd.game import CHRONICLES
from engine.refusal import Refusal, Remedy, within
from engine.scene import seating
from engine.scene.moves import Join
from engine.scene.names import Name
from engine.scene.table import Persona, Play, Table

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
    if len(state.leavers) >= MAX_LEAVERS:
        raise Refusal(f"{MAX_LEAVERS} have come and gone in this chase, and it can take no more.", Remedy.END_SCENE)
    if state.phase is not Phase.SETUP and (
        winners := [each for each in state.running() if has_reached(state, play.table, each)]
    ):
        raise Refusal(f"{play.table.name(winners[0])} has reached their target. Add others once that is settled.")
    departed = (*(each.who for each in state.leavers), *state.departed)
    joined_at = play.step if state.under_way and state.phase is not Phase.SETUP else 0
    for each in seating.arrive(personas, departed, play, announce=state.phase is not Phase.SETUP):
        state = _with_runner(state, Runner(each, role, joined_at=joined_at), play.table)
    return state


def _with_runner(state: Chase, new: Runner, table: Table) -> Chase:
    """Someone who comes back to the race that they left has what they had gathered."""
    paused = (each for each in reversed(state.leavers) if each.runner.fate is None)
    was = next((each for each in paused if (each.runner.seat, each.runner.role) == (new.seat, new.role)), None)
    unchanged = was and was.measures == measures(sheet_in(table, new.seat))
    leavers = tuple(each for each in state.leavers if not (each is was and unchanged))
    return replace(state, runners=(*state.runners, was.runner if was else new), leavers=leavers)


def unseat(state: Chase, seats: tuple[int, ...], play: Play, *, removed: bool) -> Chase:
    table, playing = play.table, state.phase is not Phase.SETUP
    departed = seating.depart(seats, play, removed=removed, announce=playing)
    leavers = (
        Leaver(each, replace(state.runner(each.seat), may_dramatise=False), measures(sheet_in(table, each.seat)))
        for each in departed
        if playing and state.under_way
    )
    return replace(
        state,
        runners=tuple(each for each in state.runners if each.seat not in seats),
        edge=None if state.holder in seats else state.edge,
        leavers=(*state.leavers, *leavers),
        departed=state.departed + departed * playing,
    )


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

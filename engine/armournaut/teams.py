"""Who sits on which side of a contest, and with what pools."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from engine.armournaut.contest import MAX_TEAM, Contest, Phase, PoolChange, PoolChanged, SetPool
from engine.armournaut.dice import MAX_POOL
from engine.armournaut.sheet import ARMOURNAUT
from engine.armournaut.sides import Side, with_side
from engine.numbers import applied
from engine.refusal import Refusal, Remedy
from engine.scene import seating
from engine.scene.table import Persona, Play, Table

C = TypeVar("C", bound=Contest)


def seat(state: C, side: Side, personas: Sequence[Persona], play: Play) -> C:
    for persona in personas:
        _require_one_side(state, play.table, side, persona.user_id)
    if len(state.teams[side]) + len(personas) > MAX_TEAM:
        raise Refusal(f"A side can have at most {MAX_TEAM} characters.")
    seats = seating.arrive(personas, state.departed, play, announce=state.phase is not Phase.SETUP)
    return replace(state, teams=with_side(state.teams, side, state.teams[side] + seats))


def unseat(state: C, seats: tuple[int, ...], play: Play, *, removed: bool) -> C:
    playing = state.phase is not Phase.SETUP
    departed = seating.depart(seats, play, removed=removed, announce=playing)
    left, right = (tuple(each for each in team if each not in seats) for team in state.teams)
    return replace(
        state,
        teams=(left, right),
        pool_changes=tuple(change for change in state.pool_changes if change.seat not in seats),
        departed=state.departed + departed * playing,
    )


def take_over(state: Contest, play: Play) -> tuple[int, ...]:
    seats = seating.take_over(play)
    for each in seats:
        _require_one_side(state, play.table, state.side_of(each), play.actor.user_id)
    return seats


def set_pool(state: C, move: SetPool, play: Play) -> C:
    seating.require_seated(play.table, move.seat)
    if move.seat not in play.seats and not play.actor.is_gm:
        raise Refusal(f"Only {play.table.name(move.seat)}'s player or a GM can change that pool.")
    before = state.roller(play.table, move.seat, move.skill)
    rolling = (roller for each in state.exchanges for roller in each.rolled if roller)
    if any((each.seat, each.skill) == (move.seat, move.skill) for each in rolling):
        raise Refusal(f"{before.name} has already thrown those dice. Change the pool after this exchange.")
    pool = applied(move.pool, before.pool, 1, MAX_POOL, "The pool")
    if pool == before.pool:
        raise Refusal(f"{before.name} already rolls {move.skill} {pool}.")
    play.tell(PoolChanged(before, pool, by_gm=move.seat not in play.seats))
    others = (each for each in state.pool_changes if (each.seat, each.skill) != (move.seat, move.skill))
    on_sheet = ARMOURNAUT.sheet_of(play.table.cast[move.seat]).pool(move.skill)
    return replace(state, pool_changes=(*others, PoolChange(move.seat, move.skill, pool, on_sheet)))


def _require_one_side(state: Contest, table: Table, side: Side, user_id: int) -> None:
    for each in state.teams[side.other]:
        if table.cast[each].user_id == user_id:
            raise Refusal(
                "One person can't sit on both sides, because they would see both rolls. "
                f"They already play {table.name(each)}. Choose someone else.",
                Remedy.PLAY_ALONE,
            )

"""Who sits on which side of a contest, and with what pools."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count
from typing import TypeVar

from engine.d6.contest import (
    MAX_TEAM,
    Contest,
    Left,
    Phase,
    PoolChange,
    PoolChanged,
    Seated,
    SetPool,
    TakenOver,
)
from engine.d6.dice import MAX_POOL
from engine.d6.sides import Side, with_side
from engine.refusal import Refusal, within
from engine.scene.table import Persona, Play, Table
from engine.text import NAME_LIMIT, name_key

C = TypeVar("C", bound=Contest)


def seat(state: C, side: Side, personas: Iterable[Persona], play: Play) -> C:
    team = state.teams[side]
    for persona in personas:
        _require_one_side(state, play.table, side, persona.user_id)
        if len(team) == MAX_TEAM:
            raise Refusal(f"A side can have at most {MAX_TEAM} characters.")
        seated = ((each.user_id, each.character_id) for each in play.table.cast.values() if not each.npc)
        if not persona.npc and (persona.user_id, persona.character_id) in seated:
            raise Refusal(f"{persona.name} is already in this scene.")
        team += (play.seat(replace(persona, name=_free_name(persona.name, play.table))),)
    if state.phase is not Phase.SETUP:
        play.tell(Seated(tuple(map(play.table.name, team[len(state.teams[side]) :])), side))
    return replace(state, teams=with_side(state.teams, side, team))


def unseat(state: C, seats: tuple[int, ...], play: Play, *, removed: bool) -> C:
    if state.phase is not Phase.SETUP:
        play.tell(Left(tuple(map(play.table.name, seats)), removed))
    for each in seats:
        play.unseat(each)
    left, right = (tuple(each for each in team if each not in seats) for team in state.teams)
    return replace(
        state,
        teams=(left, right),
        pool_changes=tuple(change for change in state.pool_changes if change.seat not in seats),
        proposal=None if state.proposal and state.proposal.seat in seats else state.proposal,
    )


def take_over(state: Contest, play: Play) -> tuple[int, ...]:
    """Give the actor the NPCs of other GMs, and return their seats."""
    user_id, cast = play.actor.user_id, play.table.cast
    seats = tuple(each for each in state.seats if cast[each].npc and cast[each].user_id != user_id)
    if not seats:
        raise Refusal("No other GM is running NPCs in this scene.")
    for each in seats:
        _require_one_side(state, play.table, state.side_of(each), user_id)
        play.seat(replace(cast[each], user_id=user_id), each)
    play.tell(TakenOver(tuple(map(play.table.name, seats))))
    return seats


def set_pool(state: C, move: SetPool, play: Play) -> C:
    require_seated(state, move.seat)
    if move.seat not in play.seats and not play.actor.is_gm:
        raise Refusal(f"Only {play.table.name(move.seat)}'s player or a GM can change that pool.")
    before = state.roller(play.table, move.seat, move.skill)
    rolling = state.exchange.rollers if state.exchange else ()
    if any((each.seat, each.skill) == (move.seat, move.skill) for each in rolling):
        raise Refusal(f"{before.name} has already thrown those dice. Change the pool after this exchange.")
    if within(move.pool, 1, MAX_POOL, "A pool") == before.pool:
        raise Refusal(f"{before.name} already rolls {move.skill} {move.pool}.")
    play.tell(PoolChanged(before, move.pool, by_gm=move.seat not in play.seats))
    others = (each for each in state.pool_changes if (each.seat, each.skill) != (move.seat, move.skill))
    return replace(state, pool_changes=(*others, PoolChange(move.seat, move.skill, move.pool)))


def require_seated(state: Contest, seat: int) -> None:
    if seat not in state.seats:
        raise Refusal("That character is no longer in this scene.")


def _require_one_side(state: Contest, table: Table, side: Side, user_id: int) -> None:
    for each in state.teams[side.other]:
        if table.cast[each].user_id == user_id:
            raise Refusal(
                "One person can't sit on both sides, because they would see both rolls. "
                f"This one already plays {table.name(each)}."
            )


def _free_name(name: str, table: Table) -> str:
    taken = {name_key(persona.name) for persona in table.cast.values()}
    numbered = (f"{name[: NAME_LIMIT - 3]} {number}" for number in count(2))
    return name if name_key(name) not in taken else next(n for n in numbered if name_key(n) not in taken)

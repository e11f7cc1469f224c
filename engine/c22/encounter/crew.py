"""What a travelling crew settles together: ending its turn, and pushing on. Nobody gives up another's check."""

from engine.c22.encounter import checks
from engine.c22.encounter.events import PushAnswered, PushProposed, TurnEnded
from engine.c22.encounter.moves import DeclinePush, PushOn
from engine.c22.encounter.scales import Scale
from engine.c22.encounter.state import Encounter, Push
from engine.c22.skills import PUSHING_SKILLS
from engine.refusal import Refusal
from engine.scene.table import Play, Table
from engine.text import quoted


def unfinished(state: Encounter, table: Table) -> tuple[int, ...]:
    assert state.turn
    return tuple(seat for seat in state.able(table) if seat not in state.turn.finished)


def yet_to_check(state: Encounter, table: Table) -> tuple[int, ...]:
    """Those whom the crew's turn can't end without."""
    assert state.turn
    left = unfinished(state, table) if state.main_left(table) else ()
    return tuple(seat for seat in left if seat not in state.turn.checkers)


def yet_to_agree(state: Encounter, table: Table) -> tuple[int, ...]:
    push = state.turn.push if state.turn else None
    return tuple(seat for seat in unfinished(state, table) if seat not in push.agreed) if push else ()


def finish(state: Encounter, seats: tuple[int, ...]) -> Encounter:
    assert state.turn
    return state.with_turn(finished=(*state.turn.finished, *seats))


def end_turn(state: Encounter, play: Play) -> Encounter:
    state = finish(state, play.table.seats_for(play.actor))
    if not yet_to_check(state, play.table):
        return state.with_turn(ending=True)
    for seat in play.seats:
        play.tell(TurnEnded(play.table.name(seat)))
    return state


def can_push_on(state: Encounter) -> bool:
    return bool(state.turn and state.scale is Scale.TRAVEL and not state.turn.pushed and not state.turn.last_check)


def push_on(state: Encounter, move: PushOn, play: Play) -> Encounter:
    assert state.turn
    if not can_push_on(state):
        raise Refusal("The crew can push on only once a round, and only before any check.")
    if move.skill not in (each.name for each in PUSHING_SKILLS):
        raise Refusal(f"The crew can't push on with {quoted(move.skill)}.")
    if (push := state.turn.push) is None:
        finished = tuple(seat for seat in state.turn.finished if seat not in play.seats)
        state = state.with_turn(push=Push(move.skill, play.seats), finished=finished)
        if yet_to_agree(state, play.table):
            play.tell(PushProposed(play.table.name(play.seats[0]), move.skill))
        return state
    if move.skill != push.skill:
        raise Refusal(f"{play.table.name(push.agreed[0])} has proposed {push.skill}. Agree to that, or decline first.")
    if not play.seats and set(play.table.seats_for(play.actor)) & set(push.agreed):
        raise Refusal("You have agreed already. To answer for someone who is absent, skip them.")
    seats = play.seats or yet_to_agree(state, play.table)
    play.tell(PushAnswered(tuple(map(play.table.name, seats)), agreed=True, by_dealer=not play.seats))
    return state.with_turn(push=Push(push.skill, push.agreed + seats))


def decline_push(state: Encounter, _: DeclinePush, play: Play) -> Encounter:
    seats = play.seats or yet_to_agree(state, play.table)
    play.tell(PushAnswered(tuple(map(play.table.name, seats)), agreed=False, by_dealer=not play.seats))
    return state.with_turn(push=None)


def settle(state: Encounter, play: Play) -> Encounter:
    """After any move: push on if all have agreed, and end a turn that all have finished."""
    turn = state.turn
    if turn is None or turn.seat is not None:
        return state
    able = state.able(play.table)
    if turn.push and (turn.push.agreed[0] not in able or not can_push_on(state)):
        state = state.with_turn(push=None)
    elif turn.push and not yet_to_agree(state, play.table):
        state = state.with_turn(push=None, pushed=True, main_used=state.rules.main)
        return checks.push(state, turn.push.agreed[0], turn.push.skill, play)
    return state.with_turn(ending=True) if able and not unfinished(state, play.table) else state

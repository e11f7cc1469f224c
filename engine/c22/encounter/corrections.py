"""The Dealer's correction of a past check, and of what followed from it."""

from collections import Counter
from dataclasses import replace

from engine.c22.encounter import goals, movement
from engine.c22.encounter.events import CheckCorrected, Purpose
from engine.c22.encounter.moves import CorrectCheck
from engine.c22.encounter.state import CHECKS_KEPT, Encounter, PastCheck, Pending
from engine.c22.sheet import sheet_at
from engine.numbers import whole
from engine.refusal import Refusal
from engine.scene.table import Play


def correct_check(state: Encounter, move: CorrectCheck, play: Play) -> Encounter:
    old = next((each for each in state.past if each.step == move.made_at), None)
    if old is None:
        raise Refusal(f"Only the last {CHECKS_KEPT} checks can be corrected. The board's own numbers still can.")
    new = _corrected(old, move)
    if new == old:
        raise Refusal("That changes nothing. Give another total or another result.")
    play.tell(CheckCorrected(old.check, new.check.total, new.passed))
    state = replace(
        state.with_past(new),
        challenges=_asked_again(state.challenges, new, drop=new.passed is False),
        unjudged=_asked_again(state.unjudged, new, drop=new.passed is not None),
    )
    if new.check.at_goal:
        state = goals.mark(state, play, passed=new.passed, instead_of=old.passed)
    return _this_turn(state, old, new, play)


def _corrected(old: PastCheck, move: CorrectCheck) -> PastCheck:
    check, passed = old.check, old.passed
    if move.total:
        total = whole(move.total, -goals.MAX_TARGET, goals.MAX_TARGET, "The total", now=check.total)
        check = replace(check, correction=check.correction + total - check.total)
    if check != old.check and check.passed is not None:
        passed = check.passed
    return replace(old, check=check, passed=passed if move.passed is None else move.passed)


def _asked_again(questions: tuple[Pending, ...], new: PastCheck, *, drop: bool) -> tuple[Pending, ...]:
    kept = (each for each in questions if not (drop and each.step == new.step))
    return tuple(replace(each, check=new.check) if each.step == new.step else each for each in kept)


def _this_turn(state: Encounter, old: PastCheck, new: PastCheck, play: Play) -> Encounter:
    """A check of the present turn gains or loses what its result earns. A move that was made stays made."""
    turn, made = state.turn, new.check
    if turn is None or new.step < turn.began:
        return state
    if made.purpose is Purpose.PUSHING:
        used = turn.movements_used + bool(old.passed) - bool(new.passed)
        return state.with_turn(movements_used=min(used, max(state.rules.movements, turn.movements_used)))
    if (old.passed is False) == (new.passed is False):
        return state
    if new.aim is not None and old.passed is False:
        state = replace(state, challenges=(*state.challenges, Pending(made, new.step, new.aim)))
    mover = next((seat for seat in state.acting(play.table) if play.table.name(seat) == made.name), None)
    if mover is None or made.purpose is not Purpose.ACTION or not made.skill.movement:
        return state
    earned = movement.strides(state, sheet_at(play.table, mover), made.skill)
    kept = (Counter(turn.strides) - Counter(earned)).elements()
    return state.with_turn(strides=turn.strides + earned if old.passed is False else tuple(kept))

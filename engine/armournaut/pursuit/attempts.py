"""Ending a pursuit another way: a player asks, and a GM grants an open test. The round goes on meanwhile."""

from dataclasses import replace

from engine.armournaut.dice import Roller, roll_openly
from engine.armournaut.pursuit.state import (
    AskEnding,
    Attempt,
    DenyTest,
    Ending,
    EndingDenied,
    GrantTest,
    OpenTested,
    Pursuit,
)
from engine.armournaut.sides import Pair, higher, pair, with_side
from engine.armournaut.skills import Skill
from engine.refusal import Refusal
from engine.scene.table import Play, Table
from engine.scene.view import Decision

_DISABLING = (Skill.GUNNERY, Skill.SMALL_ARMS, Skill.MELEE, Skill.ENGINEERING, Skill.INTERFACING)
_COWING = (Skill.DEMAND, Skill.DECEIVE)
# For each side, the endings that it can try for and the skills that fit them.
WAYS: Pair[dict[Ending, tuple[Skill, ...]]] = (
    {Ending.DISABLED: _DISABLING, Ending.VANISHED: (Skill.STEALTH,), Ending.PURSUER_SURRENDER: _COWING},
    {Ending.CAUGHT: _DISABLING, Ending.PURSUED_SURRENDER: _COWING},
)


def decisions(state: Pursuit, table: Table) -> list[Decision]:
    players = tuple(seat for seat in state.seats if not table.cast[seat].npc)
    asking = Decision("ask for another ending", (AskEnding,), state.period_began, players)
    if (attempt := state.attempt) is None:
        return [asking] if players else []
    granting = Decision("grant or refuse the test", (GrantTest, DenyTest), attempt.step, gm=True, awaited=True)
    return [granting, Decision("withdraw it", (DenyTest,), attempt.step, (attempt.seat,)), asking]


def require_open(state: Pursuit, seat: int) -> None:
    if state.attempt:
        raise Refusal(f"{state.attempt.name} has already asked for another ending, and a GM must answer that first.")
    if state.attempted[state.side_of(seat)] == state.period:
        raise Refusal("Your side has had its try at another ending this round. Try again next round.")


def rollers(state: Pursuit, table: Table, seat: int, skill: Skill) -> tuple[Roller, Roller]:
    """The one who tries, and who opposes them."""
    return state.roller(table, seat, skill), state.opposition(table, state.side_of(seat).other, skill)


def best_skill(state: Pursuit, table: Table, seat: int, ending: Ending) -> Skill:
    tests = (rollers(state, table, seat, skill) for skill in WAYS[state.side_of(seat)][ending])
    return max(tests, key=lambda test: test[0].pool - test[1].pool)[0].skill


def ask(state: Pursuit, move: AskEnding, play: Play) -> Pursuit:
    seat = play.seats[0]
    require_open(state, seat)
    if move.ending not in WAYS[state.side_of(seat)]:
        raise Refusal("That isn't an ending that your side can try for. Choose one from the list.")
    skill = move.skill or best_skill(state, play.table, seat, move.ending)
    return replace(state, attempt=Attempt(seat, play.table.name(seat), move.ending, skill, play.step))


def deny(state: Pursuit, play: Play, *, withdrawn: bool) -> Pursuit:
    assert state.attempt
    play.tell(EndingDenied(state.attempt, withdrawn))
    return replace(state, attempt=None)


def roll(state: Pursuit, play: Play) -> tuple[Pursuit, Ending | None]:
    """Test the attempt, and return the ending if it is won."""
    attempt = state.attempt
    assert attempt
    side = state.side_of(attempt.seat)
    own, other = (roll_openly(each, play) for each in rollers(state, play.table, attempt.seat, attempt.skill))
    winner = higher(pair(side, own.successes, other.successes))
    play.tell(OpenTested(pair(side, own, other), winner, attempt))
    state = replace(state, attempt=None, attempted=with_side(state.attempted, side, state.period))
    return state, attempt.ending if winner is side else None

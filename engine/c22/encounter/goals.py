"""The goal, its progress board and countdown, and the Dealer's corrections."""

import re
from dataclasses import replace

from engine.c22.encounter.events import Corrected, GoalChanged, GoalPartChanged, Milestone, Purpose, Reached
from engine.c22.encounter.moves import Correct, SetGoal
from engine.c22.encounter.state import Encounter, Phase, ProgressBoard
from engine.numbers import whole
from engine.refusal import Refusal, within
from engine.scene.table import Play, Table
from engine.text import DESCRIPTION_LIMIT, clean, folded, quoted

MIN_SLOTS, MAX_SLOTS, MAX_ROUNDS, MAX_TARGET = 3, 20, 99, 99

ROUND, SUCCESSES, FAILURES = "The round", "Successes", "Failures"
MAIN, MOVEMENTS = "Main actions left", "Movements left"

_BOARD_WORDS = frozenset(
    [
        "a",
        "board",
        "of",
        "out",
        "in",
        "from",
        "with",
        "to",
        "win",
        "need",
        "needs",
        "needed",
        "success",
        "successes",
        "slot",
        "slots",
        "checks",
        "tries",
    ]
)


def target_number(text: str, now: int | None = None) -> int:
    return whole(text, 0, MAX_TARGET, "The target number", now=now)


def set_goal(state: Encounter, move: SetGoal, play: Play) -> Encounter:
    """The same board typed again keeps its marks."""
    before = state
    board, old = _board(move.progress) if move.progress else None, state.progress
    if not (board and old and (board.slots, board.needed) == (old.slots, old.needed)):
        past = tuple(replace(each, check=replace(each.check, at_goal=False)) for each in state.past)
        state = _close_board(replace(state, progress=board, past=past))
    rounds = whole(move.countdown or "0", 0, MAX_ROUNDS, "The countdown", now=state.countdown, units="rounds?")
    state = replace(
        state,
        goal=clean(move.goal, "The goal", DESCRIPTION_LIMIT) if move.goal else None,
        countdown=rounds or None,
        target=target_number(move.target, state.target) if move.target else None,
        milestones=(),
    )
    if state.phase is Phase.PLAYING:
        _tell_changes(before, state, play)
    return state


def _tell_changes(before: Encounter, after: Encounter, play: Play) -> None:
    was, now = _parts(before), _parts(after)
    changes: list[object] = [GoalPartChanged(what, was[what], now[what]) for what in now if was[what] != now[what]]
    if before.goal_text != after.goal_text or not changes:
        changes.insert(0, GoalChanged(after.goal_text))
    play.events += changes


def _parts(state: Encounter) -> dict[str, str | None]:
    board = state.progress
    return {
        "the progress board": f"{board.needed} of {board.slots}" if board else None,
        "the countdown": str(state.countdown) if state.countdown else None,
        "the target number": None if state.target is None else str(state.target),
    }


def mark(state: Encounter, play: Play, *, passed: bool | None, instead_of: bool | None = None) -> Encounter:
    board = state.progress
    assert board
    successes = max(board.successes - (instead_of is True), 0) + (passed is True)
    failures = max(board.failures - (instead_of is False), 0) + (passed is False)
    return _fill(state, replace(board, successes=successes, failures=failures), play)


def count_down(state: Encounter, play: Play) -> Encounter:
    if not state.countdown:
        return state
    state = replace(state, countdown=state.countdown - 1)
    return state if state.countdown else reach(state, Milestone.OUT_OF_TIME, play)


def reach(state: Encounter, milestone: Milestone, play: Play) -> Encounter:
    play.tell(Reached(milestone))
    return replace(state, milestones=(*state.milestones, milestone), milestone_at=play.step)


def correctable(state: Encounter, table: Table) -> dict[str, int]:
    found = {ROUND: state.round}
    if state.turn:
        found |= {MAIN: state.main_left(table), MOVEMENTS: state.movements_left}
    if state.progress:
        found |= {SUCCESSES: state.progress.successes, FAILURES: state.progress.failures}
    return found


def correct(state: Encounter, move: Correct, play: Play) -> Encounter:
    before = correctable(state, play.table).get(move.what)
    if before is None:
        raise Refusal(f"{quoted(move.what)} isn't on the board now.")
    after = whole(move.number, int(move.what == ROUND), MAX_ROUNDS, move.what, now=before)
    play.tell(Corrected(move.what, before, after))
    turn, board = state.turn, state.progress
    if turn and move.what == MAIN:
        if turn.seat is None:
            within(after, 0, len(state.able(play.table)), "A crew's checks, which are one each,")
        return state.with_turn(main_used=state.rules.main - after, checkers=(), finished=())
    if move.what == MOVEMENTS:
        return state.with_turn(movements_used=state.rules.movements - after)
    if board and move.what in (SUCCESSES, FAILURES):
        board = replace(board, successes=after) if move.what == SUCCESSES else replace(board, failures=after)
        return _fill(state, board, play)
    return replace(state, round=after)


def _fill(state: Encounter, board: ProgressBoard, play: Play) -> Encounter:
    within(board.successes + board.failures, 0, board.slots, "Successes and failures together")
    if state.progress and state.progress.result is board.result:
        return replace(state, progress=board)
    others = tuple(each for each in state.milestones if each not in (Milestone.WON, Milestone.LOST))
    state = replace(state, progress=board, milestones=others)
    return reach(_close_board(state), board.result, play) if board.result else state


def _close_board(state: Encounter) -> Encounter:
    """Checks aimed at a board that is decided or gone need no ruling."""
    return replace(state, unjudged=tuple(each for each in state.unjudged if each.check.purpose is Purpose.PUSHING))


def _board(text: str) -> ProgressBoard:
    """No board needs more successes than it has slots, so the two numbers can come in either order."""
    given = sorted(map(int, re.findall(r"\d{1,9}", folded(text))))
    if len(given) != 2 or not _BOARD_WORDS.issuperset(re.findall(r"[^\W\d]+|(?<!\d)[-+]\d", folded(text))):
        raise Refusal(f"{quoted(text)} isn't a progress board. Give the successes needed and the slots, like 4 of 6.")
    slots = within(given[1], MIN_SLOTS, MAX_SLOTS, "The number of slots")
    return ProgressBoard(slots, within(given[0], 1, slots, "The number of successes needed"))

"""The GM's last word: circumstances, corrections and skips."""

from dataclasses import replace

from engine.cofd.chase import exits, prices
from engine.cofd.chase.checks import end_turn
from engine.cofd.chase.edge import adopt
from engine.cofd.chase.events import Corrected, EdgeSet, SettingSet, TargetsSet
from engine.cofd.chase.flow import answered
from engine.cofd.chase.moves import Correct, SetCircumstances, SetEdge, SetSetting
from engine.cofd.chase.state import (
    MAX_DANGER,
    MAX_DICE_CHANGE,
    MAX_TOTAL,
    Chase,
    Circumstances,
    Edge,
    Phase,
    Role,
    Setting,
    sheet_in,
)
from engine.cofd.chase.targets import MAX_HEAD_START, target
from engine.cofd.game import CHRONICLES, parse_sheet
from engine.numbers import applied
from engine.refusal import Refusal, within
from engine.scene.table import Play
from engine.text import DESCRIPTION_LIMIT, clean, tidy

MAX_OTHER_AMOUNT = 20
MAX_ROUNDS_LEFT = 99


def read_setting(move: SetSetting) -> Setting:
    if move.dice_lost is not None:
        within(abs(move.dice_lost), 0, MAX_DICE_CHANGE, "The dice that the environment costs")
    # A cost is as often typed -2 as 2.
    dice_lost = move.dice_lost and abs(move.dice_lost)
    return Setting(move.edge_skill, within(move.danger, 0, MAX_DANGER, "The danger"), dice_lost)


def set_setting(state: Chase, move: SetSetting, play: Play) -> Chase:
    # Terms that were left at the usual ones stay as they are when the Skill for the Edge changes.
    terms = state.chosen_terms if state.round.terms_step is None else state.terms
    before, state = state.setting, replace(state, setting=read_setting(move), chosen_terms=terms)
    if state.phase is not Phase.SETUP:
        play.tell(SettingSet(state.setting, before))
    return state


def set_circumstances(state: Chase, move: SetCircumstances, play: Play) -> Chase:
    given = Circumstances(
        move.ground,
        within(move.turns_behind, 0, MAX_HEAD_START, "The opponent's lead"),
        move.tireless_opponent,
        within(move.other_amount, -MAX_OTHER_AMOUNT, MAX_OTHER_AMOUNT, "The other amount"),
    )
    seats = state.running(move.role) if move.seat is None else (move.seat,)
    for seat in seats:
        state.require_running(play.table, seat)
        state = state.with_runner(seat, circumstances=given)
    if state.phase is not Phase.SETUP:
        play.tell(TargetsSet(tuple((play.table.name(seat), target(state, play.table, seat)) for seat in seats)))
    return state


def set_edge(state: Chase, move: SetEdge, play: Play) -> Chase:
    if move.seat is None:
        play.tell(EdgeSet(None, 0))
        return replace(state, edge=None)
    state.require_running(play.table, move.seat)
    left = state.edge.rounds_left if state.edge else 0
    edge = Edge(move.seat, applied(move.rounds_left, left, 0, MAX_ROUNDS_LEFT, "Rounds left"))
    play.tell(EdgeSet(play.table.name(edge.seat), edge.rounds_left))
    return replace(state, edge=edge, edge_ended_by=None if edge.rounds_left else state.edge_ended_by)


def correct(state: Chase, move: Correct, play: Play) -> Chase:
    state.require_running(play.table, move.seat)
    runner = state.runner(move.seat)
    asked = None if move.total is None else applied(move.total, runner.total, 0, MAX_TOTAL, "The total")
    total = None if asked == runner.total else asked
    dice = None if move.extra_dice == runner.extra_dice else move.extra_dice
    typed = tidy(move.sheet) and clean(move.sheet, "The change to the sheet", DESCRIPTION_LIMIT)
    before = sheet_in(play.table, move.seat)
    sheet = parse_sheet(typed, before) if typed else before
    changes = CHRONICLES.changes_text(before, sheet)
    if total is None and dice is None and not changes:
        raise Refusal("That changes nothing. Give a new total, a number of dice or a change to the sheet.")
    if total is not None:
        state = state.with_runner(move.seat, total=total)
    if dice is not None:
        state = state.with_runner(move.seat, extra_dice=within(dice, -MAX_DICE_CHANGE, MAX_DICE_CHANGE, "Extra dice"))
    if sheet != before:
        play.write_sheet(move.seat, sheet)
    play.tell(Corrected(play.table.name(move.seat), total, dice, changes, runner.total, runner.extra_dice))
    return state


def skip(state: Chase, seat: int, play: Play) -> Chase:
    match state.phase:
        case Phase.TERMS:
            return adopt(state, state.terms, None, play)
        case Phase.CHECK:
            return end_turn(state, seat)
        case Phase.DRAMATIC if state.at_stake:
            state = prices.pay(state, seat, state.at_stake, play)
        case Phase.CATCH:
            furthest_back = min(state.running(Role.QUARRY), key=lambda each: state.runner(each).total)
            state = exits.catch(state, seat, furthest_back, play)
    return answered(state)

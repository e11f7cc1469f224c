"""What comes next, after any move: who is out, and who is asked what."""

from dataclasses import replace

from engine.cofd.chase import exits
from engine.cofd.chase.edge import roll_for_edge
from engine.cofd.chase.events import RoundBegan
from engine.cofd.chase.prices import could_be_made_to_pay
from engine.cofd.chase.state import Chase, Fate, Phase, Role, Round, sheet_in
from engine.cofd.chase.targets import has_reached
from engine.scene.table import Play, Table


def ask(state: Chase, phase: Phase, seat: int, play: Play) -> Chase:
    """A question that is already open keeps its controls. A new one makes the last one's go stale."""
    if (state.phase, state.turn) == (phase, seat):
        return state
    return replace(state, phase=phase, turn=seat, asked=play.step)


def answered(state: Chase) -> Chase:
    return replace(state, turn=None, at_stake=None)


def overtaken(state: Chase, table: Table) -> list[int]:
    """Those whose place no longer agrees with the sheets. A move leaves nobody so, but an edit between moves can."""
    if collapsed := [seat for seat in state.running() if sheet_in(table, seat).collapsed]:
        return collapsed
    if state.phase is Phase.CATCH:
        return [seat for seat in state.running() if seat == state.turn and not has_reached(state, table, seat)]
    racing = state.running() if state.phase in (Phase.TERMS, Phase.CHECK) else ()
    return [seat for seat in racing if has_reached(state, table, seat)]


def carry_on(state: Chase, play: Play) -> Chase:
    if state.phase in (Phase.SETUP, Phase.OVER):
        return state
    for seat in state.running():
        if sheet_in(play.table, seat).collapsed:
            state = exits.fall(state, seat, Fate.COLLAPSED, play)
    while all(map(state.running, Role)):
        if _roll_awaits_answer(state):
            return state
        state = replace(state, at_stake=None)
        winner = next((seat for seat in state.order(play.table) if has_reached(state, play.table, seat)), None)
        if winner is None:
            return _next_turn(state, play)
        quarry = state.running(Role.QUARRY)
        if winner in quarry:
            state = exits.escape(state, (winner,), play)
        elif len(quarry) == 1:
            state = exits.catch(state, winner, quarry[0], play)
        else:
            return ask(state, Phase.CATCH, winner, play)
    return exits.run_out(state, play)


def _roll_awaits_answer(state: Chase) -> bool:
    if state.turn is None or state.turn not in state.running():
        return False
    if state.phase is Phase.EXCEPTIONAL:
        return bool(could_be_made_to_pay(state, state.turn))
    return state.phase is Phase.DRAMATIC


def _next_turn(state: Chase, play: Play) -> Chase:
    if not state.round.number or not state.yet_to_check(play.table):
        state = _new_round(state, play)
    if state.round.terms_step is None:
        if state.edge is None and not state.round.acted:
            state = roll_for_edge(state, play)
        if state.edge:
            return ask(state, Phase.TERMS, state.edge.seat, play)
        state = state.with_round(terms_step=play.step)  # nobody is left to replace vetoed terms
    seat = state.yet_to_check(play.table)[0]
    return ask(state.with_runner(seat, may_dramatise=False), Phase.CHECK, seat, play)


def _new_round(state: Chase, play: Play) -> Chase:
    number, edge = state.round.number + 1, state.edge
    play.tell(RoundBegan(number))
    lasting = replace(edge, rounds_left=edge.rounds_left - 1) if edge and edge.rounds_left else None
    return replace(answered(state), round=Round(number), edge=lasting, departed=())

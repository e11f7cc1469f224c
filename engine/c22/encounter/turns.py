"""Turns and rounds."""

from dataclasses import replace

from engine.c22.encounter import conditions, crew, deck, goals
from engine.c22.encounter.events import Milestone, NpcsPassed, Purpose, RoundBegan, TurnEnded
from engine.c22.encounter.scales import Dealing, Scale
from engine.c22.encounter.state import Encounter, Phase, Turn
from engine.c22.sheet import sheet_at
from engine.refusal import Refusal, Remedy
from engine.scene.table import Play, Table


def settle(state: Encounter, play: Play) -> Encounter:
    """After any move: drop the questions that nobody can answer, and move on from a turn that is over."""
    if state.phase is not Phase.PLAYING:
        return state
    state = crew.settle(state, play)
    reactors = state.reactors(play.table) if state.challenges else ()
    state = replace(state, challenges=tuple(each for each in state.challenges if each.seat in reactors))
    turn = state.turn
    if turn is None:
        return _next_turn(state, None, play)
    # A crew's turn waits for someone who can take it, so that replacing its last member costs no round.
    can_act = turn.seat is None or turn.seat in state.able(play.table)
    if (turn.ending or not can_act) and not state.challenges:
        return _next_turn(_close_turn(state, play), turn, play)
    return state


def begin_round(state: Encounter, play: Play) -> Encounter:
    state = replace(state, round=state.round + 1, round_began=play.step, done=(), reacted=(), departed=())
    play.tell(RoundBegan(state.round))
    if state.round - 1 == state.rules.usual_rounds:
        state = goals.reach(state, Milestone.RUNNING_LONG, play)
    if state.scale is Scale.COMBAT and state.dealing is Dealing.ROUND:
        for seat in state.able(play.table):
            deck.deal(play, seat)
    return state


def skip(state: Encounter, seats: tuple[int, ...], play: Play) -> Encounter:
    """Let stand the check that one of the seats could oppose, or else pass their turn."""
    if state.challenges and state.challenges[0].seat in seats:
        return replace(state, challenges=state.challenges[1:])
    if state.scale is Scale.TRAVEL:
        return crew.finish(state, seats)
    deck.give_up_hand(play, seats[0])
    return state.with_turn(ending=True)


def end_turn(state: Encounter, play: Play) -> Encounter:
    return crew.end_turn(state, play) if state.scale is Scale.TRAVEL else state.with_turn(ending=True)


def rounds_played(state: Encounter) -> int:
    """The present round counts only once something has been done in it."""
    turn = state.turn
    first_turn = not state.done or (turn is not None and turn.began == state.round_began)
    unplayed = first_turn and (turn is None or turn.untouched) and not state.reacted
    return state.round - (unplayed and state.round > 1)


def npc_run(state: Encounter, table: Table) -> tuple[int, ...]:
    """The NPCs who act from now until a player does or, if none will, until the round ends."""
    if state.turn is None or state.turn.seat is None:
        return ()
    able, now = state.able(table), state.turn.seat
    coming = [now, *(seat for seat in able if seat not in (*state.done, now))]
    if any(not table.cast[seat].npc for seat in able):
        coming += able
    return tuple(coming[: next((at for at, seat in enumerate(coming) if not table.cast[seat].npc), None)])


def pass_npcs(state: Encounter, play: Play) -> Encounter:
    run = npc_run(state, play.table)
    if not run:
        raise Refusal("It isn't an NPC's turn.")
    if state.challenges:
        raise Refusal(
            f"{state.challenges[0].check.against} has a check to oppose first. Skip that to go on.", Remedy.GM_TOOLS
        )
    play.tell(NpcsPassed(tuple(dict.fromkeys(map(play.table.name, run)))))
    state = replace(state, turn=None)
    for seat in run:
        if seat != run[0] or seat in state.done:
            state = _wind_on(state, play)[0]
        state = _finish(state, seat, play, quietly=True)
    return state


def reconsider(state: Encounter, play: Play) -> Encounter:
    """After a change of order, a turn in which nothing has been done goes to whoever is now first."""
    turn = state.turn
    if turn is None or not turn.untouched:
        return state
    first = next((seat for seat in state.able(play.table) if seat not in state.done), None)
    return state if first == turn.seat else replace(state, turn=None)


def _close_turn(state: Encounter, play: Play) -> Encounter:
    assert state.turn
    seat = state.turn.seat
    unjudged = tuple(each for each in state.unjudged if each.check.purpose is not Purpose.PUSHING)
    state = replace(state, turn=None, unjudged=unjudged)
    if seat is not None:
        return _finish(state, seat, play) if seat in state.order else state
    play.tell(TurnEnded(None))
    for each in state.order:
        state = conditions.count_down(state, each, play)
    return _next_round(state, play)


def _finish(state: Encounter, seat: int, play: Play, *, quietly: bool = False) -> Encounter:
    held, down = deck.give_up_hand(play, seat), sheet_at(play.table, seat).down
    # Discards are public, so nobody can make another person's: with an undo, that would read their hand.
    unused = () if down or (quietly and seat not in play.table.seats_for(play.actor)) else held
    if unused or not quietly:
        play.tell(TurnEnded(play.table.name(seat), unused, down))
    deck.discard(play, seat, unused)
    return conditions.count_down(replace(state, done=(*state.done, seat)), seat, play)


def _next_round(state: Encounter, play: Play) -> Encounter:
    return begin_round(goals.count_down(state, play), play)


def _wind_on(state: Encounter, play: Play) -> tuple[Encounter, int]:
    """To the next seat that can act, past those who are down and the end of the round. There must be one."""
    while True:
        seat = next((each for each in state.order if each not in state.done), None)
        if seat is None:
            state = _next_round(state, play)
        elif sheet_at(play.table, seat).down:
            state = _finish(state, seat, play)
        else:
            return state, seat


def _next_turn(state: Encounter, last: Turn | None, play: Play) -> Encounter:
    if not state.able(play.table):
        return state
    seat, called = None, play.step
    if state.scale is not Scale.TRAVEL:
        state, seat = _wind_on(state, play)
        if last and {seat, last.seat} <= set(play.table.seats_of(play.actor.user_id)) and seat != last.seat:
            called = last.called
        if state.scale is Scale.COMBAT:
            deck.deal(play, seat)
    return replace(state, turn=Turn(seat, play.step, called, play.step, play.step))

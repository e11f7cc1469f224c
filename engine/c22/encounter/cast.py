"""Setting an encounter up, and people arriving and leaving."""

from collections.abc import Sequence
from dataclasses import replace

from engine.c22.encounter import deck, initiative, tokens, turns
from engine.c22.encounter.events import Ended
from engine.c22.encounter.grid import Grid
from engine.c22.encounter.moves import SetScale
from engine.c22.encounter.ready_maps import USUAL_MAPS
from engine.c22.encounter.scales import TRAVEL_ROUNDS, Scale
from engine.c22.encounter.state import MAX_PARTICIPANTS, Encounter, Phase
from engine.refusal import Refusal, Remedy
from engine.scene import seating
from engine.scene.table import Persona, Play
from engine.text import listed


def add(state: Encounter, personas: Sequence[Persona], play: Play) -> Encounter:
    if (total := len(state.order) + len(personas)) > MAX_PARTICIPANTS:
        raise Refusal(f"An encounter has at most {MAX_PARTICIPANTS} participants, and that would make {total}.")
    playing = state.phase is Phase.PLAYING
    seats = seating.arrive(personas, state.departed, play, announce=playing)
    state = tokens.set_out(replace(state, order=state.order + seats), play.table)
    return initiative.draw(state, seats, play) if playing and state.scale is not Scale.TRAVEL else state


def remove(state: Encounter, seats: tuple[int, ...], play: Play, *, removed: bool) -> Encounter:
    """A hand that leaves the scene goes back to its pile unseen."""
    playing, turn, crew = state.phase is Phase.PLAYING, state.turn, state.crew(play.table)
    departed = seating.depart(seats, play, removed=removed, announce=playing)
    for seat in seats:
        deck.give_up_hand(play, seat)
    if turn and turn.seat is not None and turn.seat in seats:
        state = replace(state, challenges=(), done=state.done + (turn.seat,) * (not turn.untouched))
    return replace(
        state,
        departed=state.departed + departed * playing,
        crew_spot=state.spots.get(crew[0]) if crew else state.crew_spot,
        order=tuple(seat for seat in state.order if seat not in seats),
        spots={seat: spot for seat, spot in state.spots.items() if seat not in seats},
        initiative={seat: card for seat, card in state.initiative.items() if seat not in seats},
        swaps=tuple(pair for pair in state.swaps if not set(pair) & set(seats)),
        effects=tuple(each for each in state.effects if each.seat not in seats),
    )


def change_hands(state: Encounter, seats: tuple[int, ...], play: Play) -> Encounter:
    """Call the seats' new user, and deal them cards that the last one hasn't seen."""
    for seat in seats:
        deck.deal_again(play, seat)
    return state.with_turn(called=play.step) if state.turn and state.turn.seat in seats else state


def set_scale(state: Encounter, move: SetScale, play: Play) -> Encounter:
    """A map that came with the old scale, or that can't be played at the new one, gives way to the usual one."""
    if move.travel_hours not in TRAVEL_ROUNDS:
        raise Refusal(f"A round of Travel lasts {listed(TRAVEL_ROUNDS.values(), 'or')}.")
    new = replace(state, scale=move.scale, dealing=move.dealing, travel_hours=move.travel_hours)
    unsuited = state.map == USUAL_MAPS[state.scale] or (isinstance(state.layout, Grid) and not new.rules.brief)
    if move.scale is state.scale:
        return new
    return tokens.change_map(new, USUAL_MAPS[move.scale] if unsuited else state.map, play)


def begin(state: Encounter, play: Play) -> Encounter:
    if not state.order:
        raise Refusal("Nobody is in this encounter yet.", Remedy.JOIN)
    if state.scale is Scale.TRAVEL and not state.crew(play.table):
        raise Refusal("Travel needs at least one player for its crew.")
    play.tell(seating.Began())
    state = replace(state, phase=Phase.PLAYING)
    if state.scale is not Scale.TRAVEL:
        state = initiative.draw(state, state.order, play)
    return turns.begin_round(state, play)


def end(state: Encounter, play: Play) -> Encounter:
    play.tell(Ended())
    for seat in state.order:
        deck.give_up_hand(play, seat)
    state = replace(state, round=turns.rounds_played(state))
    return replace(state, phase=Phase.OVER, turn=None, challenges=(), unjudged=(), milestones=())

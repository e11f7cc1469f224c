"""The ways out of a chase, and its end."""

from dataclasses import replace

from engine.cofd.chase.events import Caught, Declared, Escaped, Fell
from engine.cofd.chase.state import Chase, Ending, Fate, Phase, Role
from engine.refusal import Refusal, Remedy
from engine.scene.moves import End
from engine.scene.table import Play


def escape(state: Chase, seats: tuple[int, ...], play: Play, *, unpursued: bool = False) -> Chase:
    play.tell(Escaped(tuple(map(play.table.name, seats)), unpursued))
    return _leave(state, seats, Fate.ESCAPED)


def catch(state: Chase, pursuer: int, quarry: int, play: Play) -> Chase:
    if quarry not in state.running(Role.QUARRY):
        raise Refusal("Choose a quarry who is still in the chase.")
    play.tell(Caught(play.table.name(pursuer), play.table.name(quarry)))
    return _leave(_leave(state, (pursuer,), Fate.MADE_A_CATCH), (quarry,), Fate.CAUGHT)


def fall(state: Chase, seat: int, how: Fate, play: Play) -> Chase:
    """Drop out or collapse."""
    role = state.runner(seat).role
    play.tell(Fell(play.table.name(seat), role, how))
    return _leave(state, (seat,), Fate.CAUGHT if role is Role.QUARRY else how)


def run_out(state: Chase, play: Play) -> Chase:
    """End a chase in which a role has nobody left."""
    if quarry := state.running(Role.QUARRY):
        state = escape(state, quarry, play, unpursued=True)
    return _close(state)


def declare(state: Chase, move: End, play: Play) -> Chase:
    if move.how not in (None, *Ending):
        raise Refusal("That isn't a way to end a chase. Choose one from the list.", Remedy.GM_TOOLS)
    ending = Ending(move.how or Ending.CALLED_OFF)
    play.tell(Declared(ending))
    if ending is Ending.CALLED_OFF:
        return _close(replace(state, called_off=True))
    return _close(_leave(state, state.running(Role.QUARRY), Fate.ESCAPED if ending is Ending.ESCAPED else Fate.CAUGHT))


def _leave(state: Chase, seats: tuple[int, ...], fate: Fate) -> Chase:
    for seat in seats:
        state = state.with_runner(seat, fate=fate, may_dramatise=False)
    return replace(state, edge=None) if state.holder in seats else state


def _close(state: Chase) -> Chase:
    return replace(state, phase=Phase.OVER, turn=None, edge=None, at_stake=None)

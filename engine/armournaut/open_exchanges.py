"""Opening and closing a contest's exchanges. Each is known by the segment that it decides, or by None."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from engine.armournaut import exchange
from engine.armournaut.contest import MAX_TEAM, Contest, Settled, Void, Voided
from engine.armournaut.dice import Roller, successes
from engine.armournaut.exchange import Exchange, Verdict
from engine.armournaut.sides import Pair, Side
from engine.scene.rules import Snapshot
from engine.scene.table import Play

C = TypeVar("C", bound=Contest)


def throw(state: C, segment: int | None, rollers: Pair[Roller | None], say_on_tie: Side, play: Play) -> C:
    """Open an exchange. A side with no roller yet rolls later."""
    state = replace(state, exchanges=(*state.exchanges, Exchange(segment, play.step, say_on_tie, state.answering)))
    for side, roller in zip(Side, rollers, strict=True):
        if roller:
            state = roll(state, segment, side, roller, play)
    return state


def roll(state: C, segment: int | None, side: Side, roller: Roller, play: Play) -> C:
    opened = state.exchange_for(segment)
    assert opened
    return put(state, exchange.roll(opened, side, roller, play))


def put(state: C, changed: Exchange) -> C:
    return replace(
        state, exchanges=tuple(changed if each.segment == changed.segment else each for each in state.exchanges)
    )


def close(state: C, segment: int | None, play: Play, winner: Side | None = None, verdict: Verdict | None = None) -> C:
    """Erase an exchange's dice, if any were thrown, and note how it ended."""
    if (opened := state.exchange_for(segment)) is None:
        return state
    for whose in opened.hands.values():
        del play.secrets[whose]
    ending = Settled(play.step, state.period, segment, tuple(opened.seats.values()), winner)
    if verdict:
        counts = verdict.dice and (successes(verdict.dice[0]), successes(verdict.dice[1]))
        ending = replace(ending, claims=verdict.claims, caller=verdict.caller, counts=counts)
    return _without(state, ending)


def void(state: C, segment: int | None, play: Play) -> C:
    """Abandon an exchange, for the GM to say what becomes of it."""
    play.tell(Voided(segment))
    return replace(close(state, segment, play), voids=(*state.voids, Void(segment, play.step)))


def void_in(snapshot: Snapshot[C], spoiled: Sequence[Exchange]) -> Snapshot[C]:
    """Abandon exchanges of a snapshot that undo is returning to."""
    state, step = snapshot.state, snapshot.step
    for each in spoiled:
        state = _without(state, Settled(step, state.period, each.segment, tuple(each.seats.values())))
        state = replace(state, voids=(*state.voids, Void(each.segment, step)))
    hands = {whose for each in spoiled for whose in each.hands.values()}
    secrets = {whose: secret for whose, secret in snapshot.secrets.items() if whose not in hands}
    return replace(snapshot, state=state, secrets=secrets)


def _without(state: C, ending: Settled) -> C:
    earlier = (each for each in state.settled if each.period == ending.period)
    return replace(
        state,
        exchanges=tuple(each for each in state.exchanges if each.segment != ending.segment),
        settled=(*earlier, ending)[-MAX_TEAM:],
    )

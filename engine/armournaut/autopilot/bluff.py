"""Claims and answers, drawn from the equilibrium of the exchange in hand."""

import math
from random import Random

from engine.armournaut.autopilot.book import Book
from engine.armournaut.autopilot.duel import Duel
from engine.armournaut.contest import Contest
from engine.armournaut.dice import successes
from engine.armournaut.exchange import Answer, Claim, Hand
from engine.armournaut.pursuit.state import CALL_WORTH, Pursuit
from engine.armournaut.sides import Side


def claim_or_answer(state: Contest, side: Side, hand: Hand, book: Book, rng: Random) -> Claim | Answer:
    exchange = state.exchange
    assert exchange
    first, second = exchange.say_on_tie, exchange.say_on_tie.other
    pools = (exchange.rollers[first].pool, exchange.rollers[second].pool)
    duel = Duel(pools, exchange.answering, (_call_stake(state, first), _call_stake(state, second)))
    strategy, real = book.look_up(duel)[side is second], successes(hand.dice)
    if exchange.claims is None:
        return Claim(rng.choices(hand.legal_claims, strategy.claims[real])[0])
    own, theirs = exchange.claims[side], exchange.claims[side.other]
    return Answer(rng.random() < strategy.calls[own != real][own][theirs])


def win_chance(own_pool: int, their_pool: int) -> float:
    """Roughly, for ranking choices without solving each: a die gives 2/3 of a success, with a variance of 5/9."""
    lead = (own_pool - their_pool) * 2 / 3
    return (1 + math.erf(lead / math.sqrt(2 * (own_pool + their_pool) * 5 / 9))) / 2


def _call_stake(state: Contest, side: Side) -> int:
    return min(CALL_WORTH, state.needs(side)) if isinstance(state, Pursuit) else CALL_WORTH

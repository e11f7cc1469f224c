"""Claims and answers, drawn from the equilibrium of the exchange in hand."""

import math
from typing import Any

from engine.armournaut.autopilot.duel import Duel
from engine.armournaut.contest import Contest
from engine.armournaut.dice import successes
from engine.armournaut.exchange import Answer, Claim, Hand
from engine.armournaut.pursuit.state import CALL_WORTH, Pursuit
from engine.armournaut.rules import ContestRules
from engine.armournaut.sides import Side
from engine.scene.autopilot import Cue


def claim_or_answer(cue: Cue[Contest], rules: ContestRules[Any]) -> Claim | Answer:
    state, book, rng = cue.view.state, cue.book, cue.rng
    exchange, side = state.exchange_about(cue.decision.subject), state.side_of(cue.seat)
    hand, pools = cue.view.secrets[exchange.hands[side]], rules.pools(state, cue.view.table, exchange)
    assert isinstance(hand, Hand)
    first, second = exchange.say_on_tie, exchange.say_on_tie.other
    stakes = (_call_stake(state, first), _call_stake(state, second))
    duel = Duel((pools[first], pools[second]), exchange.answering, stakes)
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

"""What a perfect opponent wins against a strategy, worked out from the rules with none of the solver's code."""

from engine.armournaut.autopilot.duel import Duel, Strategy
from engine.armournaut.dice import distribution
from engine.campaign.house_rules import Answering


def best_response(duel: Duel, side: int, against: Strategy) -> float:
    """The rounds that `side` can expect to gain in an exchange."""
    own_rolls, their_rolls = ([float(each) for each in distribution(duel.pools[index])] for index in (side, 1 - side))
    # For each of their claims: the chance that it is made as the truth, and as a lie.
    made = [[0.0, 0.0] for _ in their_rolls]
    for real, chance in enumerate(their_rolls):
        for claim, share in enumerate(against.claims[real]):
            made[claim][claim != real] += chance * share

    def answering(claim: int, lied: bool, theirs: int, call: bool) -> float:
        total = 0.0
        for they_lied in (False, True):
            calling = against.calls[they_lied][theirs][claim]
            for they_call, share in ((True, calling), (False, 1 - calling)):
                won = payoff(duel, side, (claim, theirs), (lied, they_lied), (call, they_call))
                total += made[theirs][they_lied] * share * won
        return total

    claims = range(len(own_rolls))
    worth = {
        (claim, lied): sum(
            max(answering(claim, lied, theirs, call) for call in (False, True)) for theirs in range(len(their_rolls))
        )
        for claim in claims
        for lied in (False, True)
    }
    return sum(chance * max(worth[claim, claim != real] for claim in claims) for real, chance in enumerate(own_rolls))


def gap(duel: Duel, strategies: tuple[Strategy, Strategy]) -> float:
    """What the two best responses gain over the game's value, together. So neither alone gains more."""
    return best_response(duel, 0, strategies[1]) + best_response(duel, 1, strategies[0])


def honest(own_pool: int, their_pool: int) -> Strategy:
    """Never lies and never calls."""
    counts = range(2 * own_pool + 1)
    never = [[0.0] * (2 * their_pool + 1) for _ in counts]
    return Strategy([[float(claim == real) for claim in counts] for real in counts], [never, never])


def payoff(duel: Duel, side: int, claims: tuple[int, int], lies: tuple[bool, bool], calls: tuple[bool, bool]) -> int:
    """Each pair starts with `side`'s own."""
    first = side if claims[0] == claims[1] else int(claims[0] > claims[1])
    for caller in (first, 1 - first) if duel.answering is Answering.BOTH else (first,):
        if calls[caller]:
            winner = caller if lies[1 - caller] else 1 - caller
            return duel.call_stakes[side] if winner == 0 else -duel.call_stakes[1 - side]
    return (claims[0] > claims[1]) - (claims[0] < claims[1])

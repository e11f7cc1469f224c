"""The few lines that close a pursuit or a battle."""

from collections.abc import Sequence
from typing import Any

from bot.cards.text import bold, clip, count, lines, plain
from engine.armournaut.contest import Contest, Hazard, Moment, Recap
from engine.armournaut.dice import successes
from engine.armournaut.exchange import Verdict
from engine.armournaut.rules import ContestRules
from engine.armournaut.sides import Side


def recap_text(state: Contest, rules: ContestRules[Any], sides: Sequence[str], where: str) -> str | None:
    """`sides` and `where`, the place of the turning point, are ready to show."""
    recap = state.recap
    if not recap.exchanges:
        return None
    if point := recap.turning_point:
        turning = f"{rules.period_name} {point.period}, when {_deed(point, rules.hazard_name)}{where}."
    else:
        turning = "none, as nobody won." if state.leader is None else "no one roll swung it."
    return lines(
        f"### Recap\n-# {count(recap.exchanges, 'exchange')}, {recap.exchanges - sum(recap.calls)} accepted unseen",
        *(f"{sides[side]}: {_calls(recap, side)}" for side in Side),
        _bluffs(recap),
        f"**Turning point:** {turning}",
    )


def _calls(recap: Recap, side: Side) -> str:
    return f"{count(recap.calls[side], 'call')}, {recap.right_calls[side]} right" if recap.calls[side] else "no calls"


def _bluffs(recap: Recap) -> str:
    caught, total = recap.boldest_bluff, sum(recap.right_calls)
    if caught is None:
        return "**Bluffs caught:** none."
    assert caught.caller is not None and caught.dice
    liar = caught.caller.other
    bluff = f"{bold(caught.rollers[liar].name)} claimed {caught.claims[liar]} with {successes(caught.dice[liar])}"
    return f"**Bluffs caught:** {total}. {'The boldest: ' * (total > 1)}{bluff}."


def _deed(point: Moment, hazard_name: str) -> str:
    cause: Verdict | Hazard = point.cause
    if isinstance(cause, Hazard):
        return f"the {hazard_name} “{plain(clip(cause.description, 60))}” struck"
    winner, loser = (bold(cause.rollers[side].name) for side in (point.side, point.side.other))
    if cause.caller is None:
        return f"{winner}'s claim of {cause.claims[point.side]} went unchallenged"
    return (
        f"{winner} caught {loser} bluffing" if cause.caller is point.side else f"{loser} wrongly called {winner} a liar"
    )

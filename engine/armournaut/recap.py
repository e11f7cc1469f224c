"""The running record that a contest ends with. It is kept from public events alone."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from engine.armournaut.contest import Contest, HazardTested, Moment, Recap
from engine.armournaut.exchange import Verdict
from engine.armournaut.sides import with_side

C = TypeVar("C", bound=Contest)


def updated(before: C, after: C, events: Sequence[object]) -> C:
    """The turning point is the moment at which the leader last took the lead, or won from behind."""
    recap, moment = after.recap, None
    for event in events:
        if isinstance(event, Verdict):
            recap = _counted(recap, event)
            if event.winner is not None:
                moment = Moment(before.period, event.winner, event.segment, event)
        elif isinstance(event, HazardTested) and not event.passed:
            moment = Moment(before.period, event.hazard.against.other, event.hazard.segment, event.hazard)
    if after.leader is not before.leader:
        recap = replace(recap, turning_point=moment if moment and moment.side is after.leader else None)
    return after if recap is after.recap else replace(after, recap=recap)


def _counted(recap: Recap, verdict: Verdict) -> Recap:
    recap, caller = replace(recap, exchanges=recap.exchanges + 1), verdict.caller
    if caller is None:
        return recap
    recap = replace(recap, calls=with_side(recap.calls, caller, recap.calls[caller] + 1))
    if verdict.winner is not caller:
        return recap
    return replace(
        recap,
        right_calls=with_side(recap.right_calls, caller, recap.right_calls[caller] + 1),
        boldest_bluff=max(filter(None, (recap.boldest_bluff, verdict)), key=_size_of_bluff),
    )


def _size_of_bluff(caught: Verdict) -> int:
    assert caught.caller is not None
    return caught.lie(caught.caller.other)

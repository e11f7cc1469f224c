"""Claims and answers, in pursuits and battles."""

from collections.abc import Sequence

from benchmarks.pace_kinds.table import Table, User
from engine.armournaut.exchange import Verdict

_LIES, _CALLS = 0.25, 0.2  # how often


def exchanges(events: Sequence[object]) -> int:
    return sum(isinstance(each, Verdict) for each in events)


async def claim_or_answer(table: Table, user: User) -> bool:
    """False if neither is asked of the user."""
    asked = table.asked(user)
    if "to claim" in asked:
        card = table.secret_card(user)
        claims = [label for label in card.labels if label.startswith("Claim")]
        await user.click(claims[-1] if table.rng.random() < _LIES else "(true)", card)
    elif "to answer" in asked:
        await user.click("Liar!" if table.rng.random() < _CALLS else "Accept")
    else:
        return False
    return True

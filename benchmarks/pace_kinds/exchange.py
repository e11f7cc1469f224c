"""Claims and answers, in pursuits and battles."""

from collections.abc import Sequence

from benchmarks.pace_kinds.table import Table, User
from engine.armournaut.exchange import Verdict

_LIES, _CALLS = 0.25, 0.2  # how often


def exchanges(events: Sequence[object]) -> int:
    return sum(isinstance(each, Verdict) for each in events)


async def claim_or_answer(table: Table, user: User, *, seals: bool = False) -> bool:
    """On the secret card. False if that has the controls for neither. Whoever `seals` does so before each claim."""
    card = table.secret_card(user)
    labels = card.labels if card else []
    if claims := [label for label in labels if label.startswith("Claim")]:
        if seals and "Sealed:" not in card.text:
            await user.pick(
                "Seal an answer", "Call anything" if table.rng.random() < _CALLS else "Accept anything", card
            )
        else:
            await user.click(claims[-1] if table.rng.random() < _LIES else "(true)", card)
    elif "Accept" in labels:
        await user.click("Liar!" if table.rng.random() < _CALLS else "Accept", card)
    else:
        return False
    return True

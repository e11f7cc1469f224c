"""The rules of Chronicle Points, in and out of scenes."""

from engine.campaign.house_rules import HouseRules, SpentPoints
from engine.records import record
from engine.refusal import Refusal, Remedy

GM_PURSE = 0  # every other purse is a player's user id
STARTING_POINTS = 2
MAX_POINTS = 999


@record
class PointChange:
    purse: int
    amount: int
    reason: str


@record
class LedgerEntry:
    owner: str
    amount: int
    balance: int
    reason: str | None  # None if it was given somewhere that the reader may not see


@record
class Statement:
    balances: tuple[tuple[str, int], ...]
    entries: tuple[LedgerEntry, ...]


def require_points(balance: int, amount: int, owner: str) -> None:
    if balance < amount:
        raise Refusal(
            f"That takes {amount} Chronicle Point{'s' * (amount != 1)}, and {owner} has {balance}.", Remedy.AWARD_POINTS
        )


def spending(purse: int, amount: int, reason: str, house: HouseRules) -> list[PointChange]:
    changes = [PointChange(purse, -amount, reason)]
    if purse != GM_PURSE and house.spent_points is SpentPoints.TO_GM:
        changes.append(PointChange(GM_PURSE, amount, f"From a player: {reason}"))
    return changes

"""Chronicle Points outside a scene."""

from sqlalchemy import RowMapping

from engine.campaign.points import (
    GM_PURSE,
    MAX_POINTS,
    STARTING_POINTS,
    LedgerEntry,
    PointChange,
    Statement,
    require_points,
    spending,
)
from engine.refusal import within
from engine.service.access import Caller, Member, Person, enter, enter_as_gm, introduce
from engine.service.changes import showing_points
from engine.store import campaigns, points, scenes
from engine.store.transaction import Transaction
from engine.text import DESCRIPTION_LIMIT, clean

LEDGER_LINES = 10


def statement(tx: Transaction, caller: Caller) -> Statement:
    member = enter(tx, caller)
    rows = {row["purse"]: (row["name"] or "GM", row["points"]) for row in points.balances(tx, member.campaign.id)}
    # Looking opens no purse, so that it leaves the channel free to be attached to another campaign.
    unopened = {GM_PURSE: "GM"} if member.is_gm else {GM_PURSE: "GM", member.user_id: caller.person.name}
    balances = {purse: (name, STARTING_POINTS) for purse, name in unopened.items()} | rows
    return Statement(tuple(balances.values()), _entries(tx, member, LEDGER_LINES))


def spend(tx: Transaction, caller: Caller, amount: int, reason: str) -> Statement:
    member = enter(tx, caller)
    purse, owner = (GM_PURSE, "the GM") if member.is_gm else (member.user_id, caller.person.name)
    require_points(points.balance(tx, member.campaign.id, purse), within(amount, 1, MAX_POINTS, "The amount"), owner)
    return _apply(tx, member, spending(purse, amount, _reason(reason), member.campaign.house))


def award(tx: Transaction, caller: Caller, person: Person | None, amount: int, reason: str) -> Statement:
    """Give points to a player or, with none or a GM named, to the GMs' pool."""
    member = enter_as_gm(tx, caller, "award points")
    change = PointChange(_purse(tx, member, person), within(amount, 1, MAX_POINTS, "The amount"), _reason(reason))
    return _apply(tx, member, [change])


def set_balance(tx: Transaction, caller: Caller, person: Person | None, balance: int) -> Statement:
    member = enter_as_gm(tx, caller, "set points")
    purse = _purse(tx, member, person)
    amount = within(balance, 0, MAX_POINTS, "A balance") - points.balance(tx, member.campaign.id, purse)
    return _apply(tx, member, [PointChange(purse, amount, "Set by a GM")], typed=False)


def refresh(tx: Transaction, caller: Caller) -> Statement:
    member = enter_as_gm(tx, caller, "refresh points")
    changes = [
        PointChange(row["purse"], STARTING_POINTS - row["points"], "Refresh")
        for row in points.balances(tx, member.campaign.id)
        if row["purse"] != GM_PURSE and row["points"] != STARTING_POINTS
    ]
    return _apply(tx, member, changes, typed=False)


def _reason(typed: str) -> str:
    return clean(typed, "The reason", DESCRIPTION_LIMIT)


def _purse(tx: Transaction, member: Member, person: Person | None) -> int:
    if person is None:
        return GM_PURSE
    introduce(tx, member.campaign.id, person)
    campaign = member.campaign
    is_gm = campaign.gm_role_id in person.role_ids or person.id in campaigns.gm_ids(tx, campaign.id)
    # A GM's own purse is of use only while they play a character.
    return GM_PURSE if is_gm and not scenes.is_playing(tx, campaign.id, person.id) else person.id


def _apply(tx: Transaction, member: Member, changes: list[PointChange], *, typed: bool = True) -> Statement:
    """Make the changes, and return a statement of just them. A `typed` reason belongs to this channel."""
    campaign_id = member.campaign.id
    for change in changes:
        points.balance(tx, campaign_id, change.purse)
    for change in changes:
        points.change(tx, campaign_id, change, member.caller.channel_id if typed else None)
    scenes.mark_changed(tx, showing_points(tx, campaign_id, {change.purse for change in changes}))
    return Statement((), _entries(tx, member, len(changes))[::-1])


def _entries(tx: Transaction, member: Member, limit: int) -> tuple[LedgerEntry, ...]:
    rows = points.latest_entries(tx, member.campaign.id, limit)
    return tuple(
        LedgerEntry(
            row["name"] or "GM", row["amount"], row["balance"], row["reason"] if _may_read(member, row) else None
        )
        for row in rows
    )


def _may_read(member: Member, entry: RowMapping) -> bool:
    """Whether its reason can be shown. It may have been given in a private thread."""
    seen_here = entry["channel_id"] in (None, member.caller.channel_id, member.caller.home_id)
    return seen_here or member.is_gm or entry["purse"] == member.user_id

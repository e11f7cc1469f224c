"""Chronicle Points outside a scene."""

from sqlalchemy import Connection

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
from engine.store import points, scenes
from engine.text import DESCRIPTION_LIMIT, clean

LEDGER_LINES = 10


def statement(conn: Connection, caller: Caller) -> Statement:
    member = enter(conn, caller)
    rows = {row["purse"]: (row["name"] or "GM", row["points"]) for row in points.balances(conn, member.campaign.id)}
    # Looking opens no purse, so that it leaves the channel free to be attached to another campaign.
    unopened = {GM_PURSE: "GM"} if member.is_gm else {GM_PURSE: "GM", member.user_id: caller.person.name}
    balances = {purse: (name, STARTING_POINTS) for purse, name in unopened.items()} | rows
    return Statement(member.campaign.id, tuple(balances.values()), _entries(conn, member, LEDGER_LINES))


def spend(conn: Connection, caller: Caller, amount: int, reason: str) -> Statement:
    member = enter(conn, caller)
    purse, owner = (GM_PURSE, "the GM") if member.is_gm else (member.user_id, caller.person.name)
    require_points(points.balance(conn, member.campaign.id, purse), within(amount, 1, MAX_POINTS, "The amount"), owner)
    return _apply(conn, member, spending(purse, amount, _reason(reason), member.campaign.house))


def award(conn: Connection, caller: Caller, person: Person | None, amount: int, reason: str) -> Statement:
    """To a player or, with none named, to the GMs' pool."""
    member = enter_as_gm(conn, caller, "award points")
    change = PointChange(_purse(conn, member, person), within(amount, 1, MAX_POINTS, "The amount"), _reason(reason))
    return _apply(conn, member, [change])


def set_balance(conn: Connection, caller: Caller, person: Person | None, balance: int) -> Statement:
    member = enter_as_gm(conn, caller, "set points")
    purse = _purse(conn, member, person)
    amount = within(balance, 0, MAX_POINTS, "A balance") - points.balance(conn, member.campaign.id, purse)
    return _apply(conn, member, [PointChange(purse, amount, "Set by a GM")])


def refresh(conn: Connection, caller: Caller) -> Statement:
    member = enter_as_gm(conn, caller, "refresh points")
    changes = [
        PointChange(row["purse"], STARTING_POINTS - row["points"], "Refresh")
        for row in points.balances(conn, member.campaign.id)
        if row["purse"] != GM_PURSE and row["points"] != STARTING_POINTS
    ]
    return _apply(conn, member, changes)


def _reason(typed: str) -> str:
    return clean(typed, "The reason", DESCRIPTION_LIMIT)


def _purse(conn: Connection, member: Member, person: Person | None) -> int:
    if person is None:
        return GM_PURSE
    introduce(conn, member.campaign.id, person)
    return person.id


def _apply(conn: Connection, member: Member, changes: list[PointChange]) -> Statement:
    """A statement of just these changes."""
    campaign_id = member.campaign.id
    for change in changes:
        points.balance(conn, campaign_id, change.purse)
    for change in changes:
        points.change(conn, campaign_id, change)
    scenes.touch(conn, campaign_id)
    return Statement(campaign_id, (), _entries(conn, member, len(changes))[::-1])


def _entries(conn: Connection, member: Member, limit: int) -> tuple[LedgerEntry, ...]:
    rows = points.latest_entries(conn, member.campaign.id, limit)
    return tuple(LedgerEntry(row["name"] or "GM", row["amount"], row["balance"], row["reason"]) for row in rows)

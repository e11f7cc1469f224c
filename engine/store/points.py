"""Purses of Chronicle Points, and the ledger that explains them."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, RowMapping, Table, and_, bindparam, select

from engine.campaign.points import STARTING_POINTS, PointChange
from engine.store.tables import ledger, members, purses
from engine.store.transaction import Transaction

_THIS_PURSE = and_(purses.c.campaign_id == bindparam("campaign"), purses.c.purse == bindparam("owner"))
_BALANCE = select(purses.c.points).where(_THIS_PURSE)
_OPEN, _ENTER = purses.insert(), ledger.insert()
_CHANGE = (
    purses.update().where(_THIS_PURSE).values(points=purses.c.points + bindparam("amount")).returning(purses.c.points)
)


def balance(tx: Transaction, campaign_id: int, purse: int) -> int:
    """The purse's points. It is opened if this is the first anyone has asked."""
    points: int | None = tx.scalar(_BALANCE, {"campaign": campaign_id, "owner": purse})
    if points is not None:
        return points
    tx.execute(_OPEN, {"campaign_id": campaign_id, "purse": purse, "points": STARTING_POINTS})
    _enter(tx, campaign_id, PointChange(purse, STARTING_POINTS, "Starting points"), STARTING_POINTS, None, None, None)
    return STARTING_POINTS


def change(
    tx: Transaction,
    campaign_id: int,
    change: PointChange,
    channel_id: int | None = None,
    scene_id: int | None = None,
    step: int | None = None,
) -> int:
    """Change an open purse, and return its new balance. The reason was given in `channel_id`, or isn't private."""
    purse = {"campaign": campaign_id, "owner": change.purse}
    points: int = tx.execute(_CHANGE, {**purse, "amount": change.amount}).scalar_one()
    _enter(tx, campaign_id, change, points, channel_id, scene_id, step)
    return points


def _enter(
    tx: Transaction,
    campaign_id: int,
    change: PointChange,
    balance: int,
    channel_id: int | None,
    scene_id: int | None,
    step: int | None,
) -> None:
    entry = {"purse": change.purse, "amount": change.amount, "reason": change.reason, "balance": balance}
    tx.defer(_ENTER, campaign_id=campaign_id, channel_id=channel_id, scene_id=scene_id, step=step, **entry)


def balances(tx: Transaction, campaign_id: int) -> Sequence[RowMapping]:
    return _with_names(tx, purses, campaign_id, order=members.c.name.nulls_first())


def latest_entries(tx: Transaction, campaign_id: int, limit: int) -> Sequence[RowMapping]:
    return _with_names(tx, ledger, campaign_id, order=ledger.c.id.desc(), limit=limit)


def _with_names(
    tx: Transaction, table: Table, campaign_id: int, order: ColumnElement[Any], limit: int | None = None
) -> Sequence[RowMapping]:
    owner = and_(members.c.campaign_id == table.c.campaign_id, members.c.user_id == table.c.purse)
    query = select(table, members.c.name).outerjoin_from(table, members, owner)
    return tx.execute(query.where(table.c.campaign_id == campaign_id).order_by(order).limit(limit)).mappings().all()

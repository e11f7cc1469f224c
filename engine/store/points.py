"""Purses of Chronicle Points, and the ledger that explains them."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, RowMapping, Table, and_, bindparam, select

from engine.campaign.points import STARTING_POINTS, PointChange
from engine.store.prepared import Prepared
from engine.store.tables import ledger, members, purses

_THIS_PURSE = and_(purses.c.campaign_id == bindparam("campaign"), purses.c.purse == bindparam("owner"))
_BALANCE = Prepared(select(purses.c.points).where(_THIS_PURSE))
_CHANGE = (
    purses.update().where(_THIS_PURSE).values(points=purses.c.points + bindparam("amount")).returning(purses.c.points)
)


def balance(conn: Connection, campaign_id: int, purse: int) -> int:
    """The purse's points. It is opened if this is the first anyone has asked."""
    points = _BALANCE.number(conn, campaign=campaign_id, owner=purse)
    if points is not None:
        return points
    conn.execute(purses.insert(), {"campaign_id": campaign_id, "purse": purse, "points": 0})
    return change(conn, campaign_id, PointChange(purse, STARTING_POINTS, "Starting points"))


def change(
    conn: Connection,
    campaign_id: int,
    change: PointChange,
    scene_id: int | None = None,
    step: int | None = None,
) -> int:
    """Change an open purse, and return its new balance."""
    purse = {"campaign": campaign_id, "owner": change.purse}
    points: int = conn.execute(_CHANGE, {**purse, "amount": change.amount}).scalar_one()
    entry = {"purse": change.purse, "amount": change.amount, "reason": change.reason, "balance": points}
    conn.execute(ledger.insert(), {"campaign_id": campaign_id, "scene_id": scene_id, "step": step, **entry})
    return points


def balances(conn: Connection, campaign_id: int) -> Sequence[RowMapping]:
    return _with_names(conn, purses, campaign_id, order=members.c.name.nulls_first())


def latest_entries(conn: Connection, campaign_id: int, limit: int) -> Sequence[RowMapping]:
    return _with_names(conn, ledger, campaign_id, order=ledger.c.id.desc(), limit=limit)


def _with_names(
    conn: Connection, table: Table, campaign_id: int, order: ColumnElement[Any], limit: int | None = None
) -> Sequence[RowMapping]:
    owner = and_(members.c.campaign_id == table.c.campaign_id, members.c.user_id == table.c.purse)
    query = select(table, members.c.name).outerjoin_from(table, members, owner)
    return conn.execute(query.where(table.c.campaign_id == campaign_id).order_by(order).limit(limit)).mappings().all()

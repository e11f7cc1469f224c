"""Reading and writing much of a campaign at once, in a few statements."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, RowMapping, Table, bindparam, select

from engine.store.tables import characters, ledger, members, purses, scenes, seats, sheets

Rows = Sequence[Mapping[str, Any]]


def members_of(conn: Connection, campaign_id: int) -> Sequence[RowMapping]:
    query = select(members).filter_by(campaign_id=campaign_id).order_by(members.c.user_id)
    return conn.execute(query).mappings().all()


def sheets_in(conn: Connection, campaign_id: int) -> dict[int, dict[str, Any]]:
    """By character, and then by game."""
    found: dict[int, dict[str, Any]] = {}
    query = select(sheets).join(characters).where(characters.c.campaign_id == campaign_id).order_by(sheets.c.game)
    for row in conn.execute(query):
        found.setdefault(row.character_id, {})[row.game] = row.data
    return found


def seated_characters(conn: Connection, campaign_id: int) -> Collection[int | None]:
    """In live scenes."""
    live = select(seats.c.character_id).join(scenes).where(scenes.c.live_channel_id.is_not(None))
    return set(conn.scalars(live.where(scenes.c.campaign_id == campaign_id)))


def add_members(conn: Connection, campaign_id: int, rows: Rows) -> None:
    _add(conn, members, campaign_id, rows)


def add_characters(conn: Connection, campaign_id: int, rows: Rows) -> None:
    _add(conn, characters, campaign_id, rows)


def open_purses(conn: Connection, campaign_id: int, rows: Rows, entries: Rows) -> None:
    _add(conn, purses, campaign_id, rows)
    _add(conn, ledger, campaign_id, entries)


def replace_sheets(conn: Connection, rows: Rows) -> None:
    if rows:
        same = sheets.delete().filter_by(character_id=bindparam("character_id"), game=bindparam("game"))
        conn.execute(same, [{"character_id": row["character_id"], "game": row["game"]} for row in rows])
        conn.execute(sheets.insert(), rows)


def _add(conn: Connection, table: Table, campaign_id: int, rows: Rows) -> None:
    if rows:
        conn.execute(table.insert(), [{"campaign_id": campaign_id, **row} for row in rows])

"""Many characters at once, in a few statements."""

from collections.abc import Iterable, Sequence

from sqlalchemy import Connection, RowMapping, and_, select

from engine.store.tables import characters, members, scenes, seats, sheets
from engine.text import name_key


def with_sheets(conn: Connection, campaign_id: int, game: str) -> Sequence[RowMapping]:
    its_sheet = and_(sheets.c.character_id == characters.c.id, sheets.c.game == game)
    query = select(characters, sheets.c.data).select_from(characters.outerjoin(sheets, its_sheet))
    in_order = query.where(characters.c.campaign_id == campaign_id).order_by(characters.c.name_key)
    return conn.execute(in_order).mappings().all()


def members_of(conn: Connection, campaign_id: int) -> Sequence[RowMapping]:
    return conn.execute(select(members).where(members.c.campaign_id == campaign_id)).mappings().all()


def seated(conn: Connection, campaign_id: int) -> frozenset[int]:
    live = and_(scenes.c.campaign_id == campaign_id, scenes.c.live_channel_id.is_not(None))
    query = select(seats.c.character_id).join_from(seats, scenes).where(live, seats.c.character_id.is_not(None))
    return frozenset(conn.scalars(query))


def create(conn: Connection, campaign_id: int, owned: Iterable[tuple[str, int | None]]) -> dict[str, int]:
    """Returns their ids, by name."""
    rows = [
        {"campaign_id": campaign_id, "owner_id": owner_id, "name": name, "name_key": name_key(name)}
        for name, owner_id in owned
    ]
    insert = characters.insert().returning(characters.c.name, characters.c.id)
    return {row.name: row.id for row in conn.execute(insert, rows)} if rows else {}


def hand_over(conn: Connection, character_id: int, owner_id: int | None) -> None:
    conn.execute(characters.update().where(characters.c.id == character_id), {"owner_id": owner_id})
    conn.execute(members.update().where(members.c.character_id == character_id), {"character_id": None})

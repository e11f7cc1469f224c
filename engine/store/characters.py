"""Characters and their sheets."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, RowMapping, select

from engine.store import campaigns, scenes
from engine.store.tables import characters, sheets
from engine.store.upsert import upsert
from engine.text import name_key


def in_campaign(conn: Connection, campaign_id: int) -> Sequence[RowMapping]:
    query = select(characters).where(characters.c.campaign_id == campaign_id).order_by(characters.c.name_key)
    return conn.execute(query).mappings().all()


def named(conn: Connection, campaign_id: int, name: str) -> RowMapping | None:
    query = select(characters).where(characters.c.campaign_id == campaign_id, characters.c.name_key == name_key(name))
    return conn.execute(query).mappings().first()


def by_id(conn: Connection, campaign_id: int, character_id: int) -> RowMapping | None:
    query = select(characters).where(characters.c.campaign_id == campaign_id, characters.c.id == character_id)
    return conn.execute(query).mappings().first()


def create(conn: Connection, campaign_id: int, owner_id: int | None, name: str) -> int:
    row = {"campaign_id": campaign_id, "owner_id": owner_id, "name": name, "name_key": name_key(name)}
    character_id: int = conn.execute(characters.insert().returning(characters.c.id), row).scalar_one()
    return character_id


def rename(conn: Connection, character_id: int, name: str) -> None:
    conn.execute(characters.update().where(characters.c.id == character_id), {"name": name, "name_key": name_key(name)})


def delete(conn: Connection, character_id: int) -> None:
    conn.execute(characters.delete().where(characters.c.id == character_id))


def play_as(conn: Connection, campaign_id: int, user_id: int, character_id: int, name: str) -> None:
    """Make it the character that its player joins scenes as, and give it the live seats they have without one."""
    campaigns.save_member(conn, campaign_id, user_id, character_id=character_id)
    scenes.give_character(conn, campaign_id, user_id, character_id, name)


def sheets_of(conn: Connection, character_id: int) -> dict[str, Any]:
    rows = conn.execute(select(sheets).where(sheets.c.character_id == character_id).order_by(sheets.c.game))
    return {row.game: row.data for row in rows}


def save_sheet(conn: Connection, character_id: int, game: str, data: object) -> None:
    upsert(conn, sheets, character_id=character_id, game=game, data=data)

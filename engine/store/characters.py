"""Characters and their sheets."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, RowMapping, Select, and_, bindparam, case, func, literal, select

from engine.store import campaigns, scenes
from engine.store.prepared import Prepared, Row
from engine.store.tables import characters, sheets
from engine.store.upsert import upsert
from engine.text import NAME_LIMIT, name_key

_IS_NPC, _KEY = characters.c.owner_id.is_(None), characters.c.name_key
_CANDIDATES = 25
_IN_CAMPAIGN = select(characters).where(characters.c.campaign_id == bindparam("campaign"))
_NAMED = Prepared(_IN_CAMPAIGN.where(bindparam("key") == _KEY))
_BY_ID = Prepared(_IN_CAMPAIGN.where(characters.c.id == bindparam("character")))
_SHEETS = Prepared(select(sheets).where(sheets.c.character_id == bindparam("character")).order_by(sheets.c.game))


def in_campaign(conn: Connection, campaign_id: int) -> Sequence[RowMapping]:
    query = select(characters).where(characters.c.campaign_id == campaign_id).order_by(characters.c.name_key)
    return conn.execute(query).mappings().all()


def names_like(
    conn: Connection, campaign_id: int, typed: str, limit: int, *, npcs: bool | None = None, owner_id: int | None = None
) -> list[str]:
    """Names that start with the text, which the index finds, and then those that have its words further in."""
    key, query = name_key(typed)[:NAME_LIMIT], _names(campaign_id, npcs).order_by(_KEY).limit(limit)
    if owner_id is not None:
        query = query.where(characters.c.owner_id == owner_id)
    starts = and_(_KEY.between(key, f"{key}\U0010ffff"), _KEY.startswith(key, autoescape=True))
    names = list(conn.scalars(query.where(starts) if key else query))
    if key and len(names) < limit:
        names += conn.scalars(query.where(*(_KEY.contains(word, autoescape=True) for word in key.split())))
    return list(dict.fromkeys(names))[:limit]


def names_near(conn: Connection, campaign_id: int, typed: str, *, npcs: bool | None = None) -> Sequence[str]:
    """The few names that share most pieces with the text. One that was mistyped will be among them."""
    key = name_key(typed)[:NAME_LIMIT]
    size = 1 + len(key) // 5
    pieces = (key[start : start + size] for start in range(0, len(key), size))
    shared = sum((case((_KEY.contains(piece, autoescape=True), 1), else_=0) for piece in pieces), literal(0) + 0)
    closest = (shared.desc(), func.abs(func.length(_KEY) - len(key)), _KEY)
    return conn.scalars(_names(campaign_id, npcs).order_by(*closest).limit(_CANDIDATES)).all()


def _names(campaign_id: int, npcs: bool | None) -> Select[Any]:
    query = select(characters.c.name).where(characters.c.campaign_id == campaign_id)
    return query if npcs is None else query.where(_IS_NPC if npcs else ~_IS_NPC)


def counts_by_owner(conn: Connection, campaign_id: int) -> dict[int | None, int]:
    query = select(characters.c.owner_id, func.count()).where(characters.c.campaign_id == campaign_id)
    return {row[0]: row[1] for row in conn.execute(query.group_by(characters.c.owner_id))}


def named(conn: Connection, campaign_id: int, name: str) -> Row | None:
    return _NAMED.first(conn, campaign=campaign_id, key=name_key(name))


def by_id(conn: Connection, campaign_id: int, character_id: int) -> Row | None:
    return _BY_ID.first(conn, campaign=campaign_id, character=character_id)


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
    return {row["game"]: row["data"] for row in _SHEETS.rows(conn, character=character_id)}


def save_sheet(conn: Connection, character_id: int, game: str, data: object) -> None:
    upsert(conn, sheets, character_id=character_id, game=game, data=data)


def save_sheets(conn: Connection, game: str, by_character: Mapping[int, object]) -> None:
    conn.execute(sheets.delete().where(sheets.c.game == game, sheets.c.character_id.in_(by_character)))
    rows = [{"character_id": each, "game": game, "data": data} for each, data in by_character.items()]
    conn.execute(sheets.insert(), rows)

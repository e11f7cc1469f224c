"""Characters and their sheets."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import RowMapping, Select, and_, bindparam, case, func, literal, select

from engine.store import campaigns, scenes
from engine.store.tables import characters, members, sheets
from engine.store.transaction import AnyRow, Transaction
from engine.store.upsert import upserting
from engine.text import NAME_LIMIT, name_key

_IS_NPC, _KEY = characters.c.owner_id.is_(None), characters.c.name_key
_CANDIDATES = 25
_IN_CAMPAIGN = select(characters).where(characters.c.campaign_id == bindparam("campaign"))
_NAMED = _IN_CAMPAIGN.where(bindparam("wanted") == _KEY)
_BY_ID = _IN_CAMPAIGN.where(characters.c.id == bindparam("character"))
_SHEETS = select(sheets).where(sheets.c.character_id == bindparam("character")).order_by(sheets.c.game)
_PLAYED_BY = (
    select(characters.c.id, characters.c.name, sheets.c.data)
    .join_from(members, characters, members.c.character_id == characters.c.id)
    .outerjoin(sheets, and_(sheets.c.character_id == characters.c.id, sheets.c.game == bindparam("game")))
    .where(members.c.campaign_id == bindparam("campaign"), members.c.user_id == bindparam("user"))
)


def played_by(tx: Transaction, campaign_id: int, user_id: int, game: str) -> AnyRow | None:
    """The character that a user joins scenes as, with its sheet for the game."""
    return tx.execute(_PLAYED_BY, {"campaign": campaign_id, "user": user_id, "game": game}).first()


def in_campaign(tx: Transaction, campaign_id: int) -> Sequence[RowMapping]:
    query = select(characters).where(characters.c.campaign_id == campaign_id).order_by(characters.c.name_key)
    return tx.execute(query).mappings().all()


def names_like(
    tx: Transaction, campaign_id: int, typed: str, limit: int, *, npcs: bool | None = None, owner_id: int | None = None
) -> list[str]:
    """Names that start with the text, which the index finds, and then those that have its words further in."""
    key, query = name_key(typed)[:NAME_LIMIT], _names(campaign_id, npcs, owner_id).order_by(_KEY).limit(limit)
    starts = and_(_KEY.between(key, f"{key}\U0010ffff"), _KEY.startswith(key, autoescape=True))
    names = list(tx.scalars(query.where(starts) if key else query))
    if key and len(names) < limit:
        names += tx.scalars(query.where(*(_KEY.contains(word, autoescape=True) for word in key.split())))
    return list(dict.fromkeys(names))[:limit]


def names_near(
    tx: Transaction, campaign_id: int, typed: str, *, npcs: bool | None = None, owner_id: int | None = None
) -> Sequence[str]:
    """The few names that share most pieces with the text. One that was mistyped will be among them."""
    key = name_key(typed)[:NAME_LIMIT]
    size = 1 + len(key) // 5
    pieces = (key[start : start + size] for start in range(0, len(key), size))
    shared = sum((case((_KEY.contains(piece, autoescape=True), 1), else_=0) for piece in pieces), literal(0) + 0)
    closest = (shared.desc(), func.abs(func.length(_KEY) - len(key)), _KEY)
    return tx.scalars(_names(campaign_id, npcs, owner_id).order_by(*closest).limit(_CANDIDATES)).all()


def _names(campaign_id: int, npcs: bool | None, owner_id: int | None) -> Select[Any]:
    query = select(characters.c.name).where(characters.c.campaign_id == campaign_id)
    if owner_id is not None:
        query = query.where(characters.c.owner_id == owner_id)
    return query if npcs is None else query.where(_IS_NPC if npcs else ~_IS_NPC)


def npc_ids(tx: Transaction, campaign_id: int) -> dict[str, tuple[int, str]]:
    """Each NPC's id and name, by the key of its name."""
    query = select(_KEY, characters.c.id, characters.c.name).where(characters.c.campaign_id == campaign_id, _IS_NPC)
    return {key: (character_id, name) for key, character_id, name in tx.execute(query)}


def counts_by_owner(tx: Transaction, campaign_id: int) -> dict[int | None, int]:
    query = select(characters.c.owner_id, func.count()).where(characters.c.campaign_id == campaign_id)
    return {row[0]: row[1] for row in tx.execute(query.group_by(characters.c.owner_id))}


def named(tx: Transaction, campaign_id: int, name: str) -> RowMapping | None:
    return tx.execute(_NAMED, {"campaign": campaign_id, "wanted": name_key(name)}).mappings().first()


def by_id(tx: Transaction, campaign_id: int, character_id: int) -> RowMapping | None:
    return tx.execute(_BY_ID, {"campaign": campaign_id, "character": character_id}).mappings().first()


def create(tx: Transaction, campaign_id: int, owner_id: int | None, name: str) -> int:
    row = {"campaign_id": campaign_id, "owner_id": owner_id, "name": name, "name_key": name_key(name)}
    character_id: int = tx.execute(characters.insert().returning(characters.c.id), row).scalar_one()
    return character_id


def rename(tx: Transaction, character_id: int, name: str) -> None:
    tx.execute(characters.update().where(characters.c.id == character_id), {"name": name, "name_key": name_key(name)})


def delete(tx: Transaction, character_id: int) -> None:
    tx.execute(characters.delete().where(characters.c.id == character_id))


def play_as(tx: Transaction, campaign_id: int, user_id: int, character_id: int, name: str) -> None:
    """Make it the character that its player joins scenes as, and give it the live seats they have without one."""
    campaigns.update_member(tx, campaign_id, user_id, character_id=character_id)
    scenes.give_character(tx, campaign_id, user_id, character_id, name)


def sheets_of(tx: Transaction, character_id: int) -> dict[str, Any]:
    return {row.game: row.data for row in tx.execute(_SHEETS, {"character": character_id})}


def delete_sheet(tx: Transaction, character_id: int, game: str) -> None:
    tx.execute(sheets.delete().filter_by(character_id=character_id, game=game))


def save_sheet(tx: Transaction, character_id: int, game: str, data: object) -> None:
    """The caller must mark the scenes that the character sits in as changed."""
    tx.defer(upserting(tx, sheets, ["data"]), character_id=character_id, game=game, data=data)

"""Turning the people and NPCs that a user names into personas for seats."""

from rapidfuzz import fuzz, process
from sqlalchemy import Connection

from engine.d6.npcs import NpcRequest, parse_npcs
from engine.d6.sheet import GAME, Sheet
from engine.records import load
from engine.refusal import Refusal
from engine.scene.table import Persona
from engine.service.access import Member, Person, introduce
from engine.store import campaigns, characters
from engine.text import name_key, quoted

_NEAR_MISS = 80


def player(conn: Connection, campaign_id: int, person: Person) -> Persona:
    introduce(conn, campaign_id, person)
    member = campaigns.member(conn, campaign_id, person.id)
    row = characters.by_id(conn, campaign_id, member["character_id"]) if member else None
    if row is None:
        return Persona(person.name, person.id)
    return Persona(row["name"], person.id, character_id=row["id"], sheet=_sheet(conn, row["id"]))


def npcs(conn: Connection, gm: Member, typed: str) -> tuple[Persona, ...]:
    return tuple(persona for each in parse_npcs(typed) for persona in [_npc(conn, gm, each)] * each.count)


def _npc(conn: Connection, gm: Member, request: NpcRequest) -> Persona:
    """One of the campaign's NPCs or, for a new name or one with a pool, an NPC for this scene only."""
    if request.pool is not None:
        return Persona(request.name, gm.user_id, npc=True, sheet=Sheet(base=request.pool))
    kept = {row["name"]: row["id"] for row in characters.in_campaign(conn, gm.campaign.id) if row["owner_id"] is None}
    match = process.extractOne(request.name, list(kept), scorer=fuzz.ratio, processor=name_key, score_cutoff=_NEAR_MISS)
    if match is None:
        return Persona(request.name, gm.user_id, npc=True)
    name = match[0]
    if name_key(name) != name_key(request.name):
        raise Refusal(
            f"{quoted(request.name)} isn't one of your NPCs. Did you mean {name}? "
            f"For a new one, add its pool: {quoted(f'{request.name}: 6')}."
        )
    return Persona(name, gm.user_id, npc=True, character_id=kept[name], sheet=_sheet(conn, kept[name]))


def _sheet(conn: Connection, character_id: int) -> Sheet:
    return load(Sheet, characters.sheet(conn, character_id, GAME))

"""Battle maps: the ready ones, and those that a campaign keeps."""

from sqlalchemy import Connection

from engine.battle.map_text import parse_map
from engine.battle.maps import BattleMap
from engine.battle.ready_maps import IRON_TALON, READY_MAPS
from engine.battle.rules import BATTLE
from engine.records import dump, load, record
from engine.refusal import Refusal
from engine.service.access import Caller, Member, enter, enter_as_gm
from engine.store import maps
from engine.text import name_key, tidy, unknown

MAX_KEPT = 20  # with the ready ones, they fit one menu

_TASK = "prepare maps"


@record
class TypedMap:
    name: str
    segments: str
    enemy: str = "Enemy"
    foothold: bool = False

    def parse(self) -> BattleMap:
        return parse_map(self.name, self.segments, self.enemy, foothold=self.foothold)


def available(conn: Connection, caller: Caller) -> list[BattleMap]:
    """A campaign's own maps are for its GMs' eyes only."""
    return _available(conn, enter(conn, caller))


def to_edit(conn: Connection, caller: Caller, name: str | None) -> BattleMap | None:
    member = enter_as_gm(conn, caller, _TASK)
    return None if name is None else find(conn, member, name)


def save(conn: Connection, caller: Caller, typed: TypedMap) -> BattleMap:
    return keep(conn, enter_as_gm(conn, caller, _TASK), typed.parse())


def delete(conn: Connection, caller: Caller, name: str) -> BattleMap:
    member = enter_as_gm(conn, caller, _TASK)
    battle_map = find(conn, member, name)
    if battle_map in READY_MAPS:
        raise Refusal(f"{battle_map.name} is a ready map, and can't be deleted.")
    maps.delete(conn, member.campaign.id, BATTLE.kind, battle_map.name)
    return battle_map


def find(conn: Connection, member: Member, name: str) -> BattleMap:
    choices = _available(conn, member)
    by_key = {name_key("Iron Talon"): IRON_TALON} | {name_key(each.name): each for each in choices}
    if found := by_key.get(name_key(name)):
        return found
    raise unknown(tidy(name), "a map here", (each.name for each in choices), "/battle maps lists them.")


def keep(conn: Connection, member: Member, battle_map: BattleMap) -> BattleMap:
    key = name_key(battle_map.name)
    if any(key == name_key(each.name) for each in READY_MAPS):
        raise Refusal(f"{battle_map.name} is a ready map. Give yours another name.")
    if len({key, *(name_key(each.name) for each in _kept(conn, member))}) > MAX_KEPT:
        raise Refusal(f"A campaign can keep at most {MAX_KEPT} maps. Make room with /battle delete-map.")
    maps.save(conn, member.campaign.id, BATTLE.kind, battle_map.name, dump(battle_map))
    return battle_map


def _kept(conn: Connection, member: Member) -> list[BattleMap]:
    return [load(BattleMap, data) for data in maps.in_campaign(conn, member.campaign.id, BATTLE.kind)]


def _available(conn: Connection, member: Member) -> list[BattleMap]:
    return [*(_kept(conn, member) if member.is_gm else ()), *READY_MAPS]

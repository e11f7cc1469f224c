"""Starting pursuits and battles."""

import re

from engine.armournaut.battle.map_text import map_text, parse_map
from engine.armournaut.battle.maps import PLAYERS, BattleMap
from engine.armournaut.battle.moves import UseMap
from engine.armournaut.battle.ready_maps import DEFAULT_MAP, IRON_TALON, READY_MAPS
from engine.armournaut.battle.rules import BATTLE, COMMANDER
from engine.armournaut.battle.state import MAX_TURN_LIMIT, Battle, Victory
from engine.armournaut.battle.victory import VICTORIES
from engine.armournaut.contest import MAX_TEAM
from engine.armournaut.pursuit.rules import PURSUIT
from engine.armournaut.pursuit.state import PURSUED, Pursuit
from engine.armournaut.sheet import ARMOURNAUT
from engine.armournaut.sides import Side
from engine.armournaut.skills import SKILLS, Skill
from engine.campaign.house_rules import MAX_TIER
from engine.records import record
from engine.refusal import Refusal, Remedy, within
from engine.scene.names import Name
from engine.scene.table import Persona
from engine.service import casting
from engine.service.access import Member, Person
from engine.service.consent import require_seen
from engine.service.fields import Fields, Resolvers, read
from engine.service.maps import MapLibrary
from engine.service.scenes import Scene
from engine.service.starting import Arrangement, Starter
from engine.store.transaction import Transaction

BATTLE_MAPS = MapLibrary(
    BATTLE.kind,
    BattleMap,
    map_text,
    READY_MAPS,
    Remedy.LIST_BATTLE_MAPS,
    Remedy.DELETE_BATTLE_MAP,
    {"Iron Talon": IRON_TALON},
)


@record
class TypedMap:
    name: str
    segments: str
    enemy: str = "Enemy"
    foothold: bool = False

    def parse(self) -> BattleMap:
        return parse_map(self.name, self.segments, self.enemy, foothold=self.foothold)


@record
class PursuitOptions:
    player: Person | None = None
    side: Side = PURSUED  # the player's; everyone else named is on the other
    opponent: Person | None = None
    npcs: str = ""
    tier: int | None = None
    skill: str | None = None
    against: str | None = None
    autopilot: bool = False
    party: bool = False


@record
class BattleOptions:
    player: Person | None = None
    map: str | None = None
    commanders: int | None = None
    npcs: str = ""
    tier: int | None = None
    victory: str | None = None
    turns: int = 5  # 0 for no limit
    autopilot: bool = False
    party: bool = False


def _arrange_pursuit(tx: Transaction, gm: Member, options: PursuitOptions) -> Arrangement:
    state = Pursuit(
        tier=_tier(gm, options.tier),
        answering=gm.campaign.house.answering,
        skill=SKILLS[options.skill] if options.skill else Skill.PILOTING,
        against=SKILLS[options.against] if options.against else None,
    )
    rivals = (
        *casting.players(tx, gm.campaign.id, ARMOURNAUT, options.opponent),
        *casting.npcs(tx, gm, ARMOURNAUT, options.npcs),
    )
    return Arrangement(state, options.side, rivals)


def _arrange_battle(tx: Transaction, gm: Member, options: BattleOptions) -> Arrangement:
    battle_map = BATTLE_MAPS.find(tx, gm, options.map) if options.map else DEFAULT_MAP
    victories = _victories(options.victory) if options.victory else None
    if victories == (Victory.KEY,) and not battle_map.has_key:
        raise Refusal(f"{battle_map.name} has no key segment, so nobody could win that way.")
    state = Battle(
        tier=_tier(gm, options.tier),
        answering=gm.campaign.house.answering,
        defending=gm.campaign.house.defending,
        map=battle_map,
        holders=battle_map.holders,
        chosen_victories=victories,
        turn_limit=within(options.turns, 0, MAX_TURN_LIMIT, "The turn limit") or None,
    )
    commanders = casting.npcs(tx, gm, ARMOURNAUT, options.npcs)
    if options.commanders is not None:
        unnamed = within(options.commanders, 1, MAX_TEAM, "The number of commanders") - len(commanders)
        if unnamed < 0:
            raise Refusal(f"That names {len(commanders)} NPCs, but asks for only {options.commanders} commanders.")
        commanders += (Persona(Name(COMMANDER), gm.user_id, npc=True),) * unnamed
    return Arrangement(state, PLAYERS, commanders)


start_pursuit = Starter(PURSUIT, PursuitOptions, _arrange_pursuit)
start_battle = Starter(BATTLE, BattleOptions, _arrange_battle)


def _tier(gm: Member, tier: int | None) -> int:
    return gm.campaign.house.tier if tier is None else within(tier, 1, MAX_TIER, "The Tier")


def _victories(typed: str) -> tuple[Victory, ...]:
    if typed.strip().casefold() in ("all", "all four"):
        return tuple(Victory)
    words = re.findall(r"key\W*segment|\w+", typed, re.IGNORECASE)
    return tuple(VICTORIES[word] for word in words or [typed] if word.casefold() not in ("and", "or"))


def _use_map(tx: Transaction, _: Scene, gm: Member, fields: Fields) -> UseMap:
    if "kept" in fields:
        return UseMap(BATTLE_MAPS.find(tx, gm, fields["kept"]))
    battle_map = read(TypedMap, fields).parse()
    require_seen(gm.caller, battle_map)
    return UseMap(BATTLE_MAPS.keep(tx, gm, battle_map) if fields.get("keep") else battle_map)


RESOLVERS: Resolvers = {UseMap: _use_map}

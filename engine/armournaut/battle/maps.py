"""What a battlefield is made of."""

from enum import StrEnum

from engine.armournaut.sides import Side
from engine.armournaut.skills import Skill
from engine.records import record
from engine.refusal import Refusal
from engine.scene.names import Prose

PLAYERS, ENEMY = Side.LEFT, Side.RIGHT
MIN_SEGMENTS, MAX_SEGMENTS = 3, 12
MAX_BOONS, MAX_NOTE = 5, 100  # of one segment: skills with dice of their own, and characters of text

Holders = tuple[Side | None, ...]


class Terrain(StrEnum):
    HIGH_GROUND = "High Ground"
    FLANKING = "Flanking Position"
    BLIND_ZONE = "Sensor Blind Zone"
    DEPOT = "Supply Depot"
    RELAY = "Command Relay"
    KILLBOX = "Killbox"


@record
class Boon:
    """Dice that a segment's holder gains in it or launched from it, or loses if they are negative."""

    skill: Skill
    dice: int


@record
class Segment:
    name: str
    terrain: Terrain | None = None
    key: bool = False
    holder: Side | None = None  # as the battle begins
    skill: Skill | None = None  # only a suggestion
    behind: tuple[int, ...] = ()  # the Killboxes that cover it
    boons: tuple[Boon, ...] = ()
    note: Prose | None = None  # a benefit that the table applies by itself


@record
class BattleMap:
    name: str
    segments: tuple[Segment, ...]
    enemy: str = "Enemy"
    foothold: bool = False  # key segments can be attacked only from a segment held since the turn began

    @property
    def holders(self) -> Holders:
        return tuple(segment.holder for segment in self.segments)

    @property
    def has_key(self) -> bool:
        return any(segment.key for segment in self.segments)

    def side_name(self, side: Side) -> str:
        return "Players" if side is PLAYERS else self.enemy


def require_playable(battle_map: BattleMap) -> BattleMap:
    if battle_map.foothold and all(segment.key for segment in battle_map.segments):
        raise Refusal("With footholds, at least one segment must not be a key, or nobody could gain one.")
    return battle_map

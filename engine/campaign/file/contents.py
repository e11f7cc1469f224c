"""What a campaign's file carries, once it has been read and checked."""

from collections.abc import Mapping
from datetime import datetime

from engine.armournaut.battle.maps import BattleMap
from engine.c22.encounter.maps import EncounterMap
from engine.campaign.house_rules import HouseRules
from engine.campaign.prepared import Prepared
from engine.records import record


@record
class Player:
    id: int
    name: str
    plays: str | None  # the character that they join scenes as


@record
class KeptCharacter:
    name: str
    owner_id: int | None
    sheets: Mapping[str, object]  # by game, in their stored form


@record
class Entry:
    amount: int
    reason: str
    at: datetime


@record
class Purse:
    points: int
    ledger: tuple[Entry, ...]  # it adds up to the points, or is empty


@record
class Contents:
    house: HouseRules
    players: tuple[Player, ...]
    characters: tuple[KeptCharacter, ...]
    battle_maps: tuple[BattleMap, ...]
    encounter_maps: tuple[EncounterMap, ...]
    purses: Mapping[int, Purse]
    prepared: tuple[Prepared, ...] = ()

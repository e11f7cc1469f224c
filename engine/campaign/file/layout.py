"""The layout of a campaign's file. Every later release must read it, so a change that isn't a new optional field
needs a new version beside this one.

Sheets and maps are the text that a user would type. So they pass the same checks, and outlast any change to how
they are stored.
"""

from typing import Annotated, Any, TypeVar

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

T = TypeVar("T")

FORMAT = "setpiece-campaign"
VERSION = 1

MAX_BYTES = 20_000_000
MAX_PLAYERS = 5000
MAX_ENTRIES = 10_000  # of all purses together
MAX_BALANCE = 1_000_000_000

# As text, because many programs round a number as long as a Discord id.
UserId = Annotated[str, Field(pattern=r"^[1-9][0-9]{0,18}$")]
Several = Annotated[list[T], Field(fail_fast=True)]
Lines = Annotated[Several[str], Field(max_length=100)]


class _Part(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", hide_input_in_errors=True)


class EntryPart(_Part):
    amount: int
    reason: str
    at: Annotated[AwareDatetime, Field(strict=False)]


class PursePart(_Part):
    points: int
    ledger: Several[EntryPart] = []


class PlayerPart(_Part):
    id: UserId
    name: str
    plays: str | None = None
    purse: PursePart | None = None


class CharacterPart(_Part):
    name: str
    player: UserId | None = None
    sheets: dict[str, Lines] = {}
    discards: str = ""
    face_cards: str = ""


class BattleMapPart(_Part):
    name: str
    segments: Lines
    enemy: str = "Enemy"
    foothold: bool = False


class EncounterMapPart(_Part):
    name: str
    layout: Lines


class CampaignFile(_Part):
    format: str
    version: int
    settings: dict[str, Any] = {}
    gm_purse: PursePart | None = None
    players: Several[PlayerPart] = []
    characters: Several[CharacterPart] = []
    battle_maps: Several[BattleMapPart] = []
    encounter_maps: Several[EncounterMapPart] = []

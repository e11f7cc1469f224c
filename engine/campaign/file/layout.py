"""The layout of a campaign's file. Every later release must read it, so a change that isn't a new optional field
needs a new version beside this one.

Sheets, maps and prepared scenes are what a user would type. So they pass the same checks, and outlast any change to how
they are stored.
"""

from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field

from engine.cofd.sheet import NOTES_LIMIT
from engine.text import DESCRIPTION_LIMIT, LIST_LIMIT, tidy

T = TypeVar("T")

FORMAT = "setpiece-campaign"
VERSION = 1

MAX_BYTES = 20_000_000
MAX_MAPS = 20  # of each kind
MAX_PLAYERS = 5000
MAX_ENTRIES = 10_000  # of all purses together
MAX_VALUES = 200_000  # of any kind; a file at every other limit has fewer
MAX_FIELDS = 20  # of one object
MAX_TYPED = 20_000  # characters of sheets that are not as an export writes them
MAX_BALANCE = 1_000_000_000

# As text, because many programs round a number as long as a Discord id.
UserId = Annotated[str, Field(pattern=r"^[1-9][0-9]{0,18}$")]
Several = Annotated[list[T], Field(fail_fast=True)]
Text = Annotated[str, Field(max_length=LIST_LIMIT)]
Short = Annotated[str, Field(max_length=DESCRIPTION_LIMIT), AfterValidator(tidy)]  # checked again as a name
Lines = Annotated[Several[Text], Field(max_length=100)]
Answer = Text | bool | int | None | Annotated[Several[Text], Field(max_length=25)]  # to one field of a form
Seat = Annotated[int, Field(ge=0, le=10_000)]


class _Part(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", hide_input_in_errors=True)


class EntryPart(_Part):
    amount: int
    reason: Text
    at: Annotated[AwareDatetime, Field(strict=False)]


class PursePart(_Part):
    points: int
    ledger: Several[EntryPart] = []


class PlayerPart(_Part):
    id: UserId
    name: Short
    plays: Short | None = None
    purse: PursePart | None = None


class CharacterPart(_Part):
    name: Short
    player: UserId | None = None
    sheets: dict[str, Lines] = {}
    discards: Text = ""
    face_cards: Text = ""
    notes: Annotated[str, Field(max_length=NOTES_LIMIT)] = ""


class BattleMapPart(_Part):
    name: Short
    segments: Lines
    enemy: Short = "Enemy"
    foothold: bool = False


class EncounterMapPart(_Part):
    name: Short
    layout: Lines


class ChoicePart(_Part):
    move: Short
    fields: dict[Short, Answer] = {}
    first_seat: Seat = 0


class PreparedPart(_Part):
    name: Short
    kind: Short
    options: dict[Short, Answer | dict[Short, Answer]] = {}
    choices: Several[ChoicePart] = []
    first_seat: Seat = 0
    kept_npcs: Annotated[Several[Short], Field(max_length=100)] = []


class CampaignFile(_Part):
    format: str
    version: int
    settings: dict[str, Any] = {}
    gm_purse: PursePart | None = None
    players: Several[PlayerPart] = []
    characters: Several[CharacterPart] = []
    battle_maps: Several[BattleMapPart] = []
    encounter_maps: Several[EncounterMapPart] = []
    prepared_scenes: Several[PreparedPart] = []

"""A campaign's characters, as they are shown."""

from collections.abc import Mapping

from engine.records import record


@record
class Character:
    id: int
    campaign_id: int
    name: str
    owner_id: int | None  # None for an NPC
    sheets: Mapping[str, object]  # by the key of the game


@record
class Listing:
    name: str
    owner_id: int | None
    editable: bool
    playing: bool  # whoever asked joins scenes as this one

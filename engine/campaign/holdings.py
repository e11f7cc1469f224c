"""How much a campaign holds."""

from engine.records import dump, record
from engine.sheets.editing import digest


@record
class Holdings:
    campaign_id: int
    channel_ids: tuple[int, ...]
    characters: int
    maps: int
    scenes: int

    @property
    def stamp(self) -> str:
        return digest(dump(self))

"""A campaign's characters, as they are shown, and how many it can hold."""

from collections.abc import Mapping

from engine.records import record
from engine.ref import Ref
from engine.refusal import Refusal, Remedy

MAX_CHARACTERS, MAX_PER_PLAYER = 1000, 25


@record
class Character:
    id: int
    campaign_id: int
    name: str
    owner_id: int | None  # None for an NPC
    sheets: Mapping[str, object]  # by the key of the game
    key: str = ""

    @property
    def ref(self) -> Ref:
        return Ref(self.id, self.key)


@record
class Listing:
    name: str
    owner_id: int | None
    playing: bool  # whoever asked joins scenes as this one


def require_room(held: Mapping[int | None, int], added: Mapping[int | None, int], names: Mapping[int, str]) -> None:
    """The counts are by owner, and `names` has each player who gains any."""
    total = sum(held.values()) + (more := sum(added.values()))
    if more > 0 and total > MAX_CHARACTERS:
        raise Refusal(
            f"A campaign holds at most {MAX_CHARACTERS:,} characters and NPCs, and this would make {total:,}.",
            Remedy.DELETE_CHARACTER,
        )
    for owner, more in added.items():
        if owner is not None and more > 0 and (total := held.get(owner, 0) + more) > MAX_PER_PLAYER:
            raise Refusal(
                f"A player can have at most {MAX_PER_PLAYER} characters in a campaign, and {names[owner]} would have "
                f"{total}.",
                Remedy.DELETE_CHARACTER,
            )

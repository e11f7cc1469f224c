"""An NPC's health as players are told it, in any game."""

from engine.campaign.house_rules import NpcHealth
from engine.scene.table import Table

# Each word holds while more than this many quarters of full health are left.
_WOUNDS = (("hurt", 2), ("badly hurt", 1), ("barely standing", 0))


def is_veiled(table: Table, seat: int) -> bool:
    """Whether the numbers of this seat's health are for the GMs alone."""
    return table.cast[seat].npc and table.house.npc_health is NpcHealth.WORDS


def health_in_words(left: int, full: int) -> str:
    if left >= full:
        return "unhurt"
    return next((word for word, quarters in _WOUNDS if 4 * left > quarters * full), "down")

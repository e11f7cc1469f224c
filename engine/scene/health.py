"""An NPC's health as players are told it, in any game."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from engine.campaign.house_rules import NpcHealth
from engine.scene.table import Table

_WORDS = ("down", "barely standing", "badly hurt", "hurt", "unhurt")  # by the quarters that are left


def is_veiled(table: Table, seat: int) -> bool:
    """Whether the numbers of this seat's health are for the GMs alone."""
    return table.cast[seat].npc and table.house.npc_health is NpcHealth.WORDS


def veiled(table: Table, veil: Callable[[Any], object]) -> Table:
    """The table as all but the GMs see it."""
    cast = dict(table.cast)
    for seat, persona in table.cast.items():
        if persona.sheet and is_veiled(table, seat) and (sheet := veil(persona.sheet)) is not persona.sheet:
            cast[seat] = replace(persona, sheet=sheet)
    return table if all(cast[seat] is each for seat, each in table.cast.items()) else replace(table, cast=cast)


def roughly(left: int, full: int) -> tuple[int, int]:
    """What is left and the most, in quarters. It tells no more than the words do."""
    return 4 if left >= full else min(max(math.ceil(4 * left / full), 0), 3), 4


def health_in_words(left: int, full: int) -> str:
    return _WORDS[roughly(left, full)[0]]

"""A campaign's characters as a roster sees them, and writing them as one."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from engine.campaign.roster import spreadsheet
from engine.campaign.roster.headings import COLUMNS, NAME, PLAYER
from engine.campaign.roster.spreadsheet import as_text
from engine.records import load, record
from engine.refusal import Refusal
from engine.text import NAME_LIMIT, loose_key, name_key, quoted, unknown

NPC = "NPC"

# An id is exported inside text, because a spreadsheet would round it as a number.
_WITH_ID = re.compile(r"(.*?)[ (<@!]*(?<!\d)([1-9]\d{14,18})[)>]?")
_LARGEST_ID = 2**63 - 1


@record
class Kept:
    id: int
    name: str
    owner_id: int | None
    sheet: Any  # in its stored form, or None if it has none for this game


@record
class CampaignCast:
    """Everything here is for the engine's eyes: a player's cast holds the NPCs too."""

    campaign_id: int
    user_id: int
    is_gm: bool
    has_gm: bool
    kept: Mapping[str, Kept]  # by the key of its name
    players: Mapping[int, str]
    seated: frozenset[int]  # the characters in live scenes

    @cached_property
    def _by_loose_name(self) -> dict[str, list[int]]:
        named: dict[str, list[int]] = {}
        for user_id, name in self.players.items():
            named.setdefault(loose_key(name), []).append(user_id)
        return named

    def owner_text(self, owner_id: int | None) -> str:
        return NPC if owner_id is None else f"{self.players.get(owner_id, 'Player')} ({owner_id})"

    def read_owner(self, cell: str) -> tuple[int | None, str]:
        """Who a cell names, and what to call them."""
        if (given := _WITH_ID.fullmatch(cell[-100:])) and (user_id := int(given[2])) <= _LARGEST_ID:
            return user_id, self.players.get(user_id) or given[1][:NAME_LIMIT] or "Player"
        if name_key(cell) in ("npc", "gm"):
            return None, NPC
        keys = (name_key(cell), name_key(cell).removeprefix("@"))
        alike = self._by_loose_name.get(loose_key(cell)) or self._by_loose_name.get(loose_key(keys[1]), [])
        exact = [each for each in alike if name_key(self.players[each]) in keys]
        found = [self.user_id] if keys[0] == "me" else exact or alike
        if len(found) > 1:
            raise Refusal(
                f"{quoted(cell)} could be several people. Type one of: {', '.join(map(self.owner_text, found[:5]))}."
            )
        if not found:
            advice = "Have them use any of the bot's commands here, or type their name and user ID: Sam (1234…)."
            raise unknown(cell, "someone who has played in this campaign", self.players.values(), advice)
        return found[0], self.players[found[0]]


def write_roster(cast: CampaignCast, game: str) -> tuple[int, list[bytes]]:
    """How many characters with this game's sheet the user may change, and the files that hold them."""
    columns, rows = COLUMNS[game], []
    for kept in sorted(cast.kept.values(), key=lambda each: each.owner_id is None):
        if kept.sheet is not None and (cast.is_gm or kept.owner_id == cast.user_id):
            cells = columns.cells(load(columns.game.sheet_type, kept.sheet))
            traits = (cells.get(column, "") for column in columns.names)
            safe = (cell if re.fullmatch(r"-?\d*", cell) else as_text(cell) for cell in traits)
            rows.append([as_text(kept.name), as_text(cast.owner_text(kept.owner_id)), *safe])
    return len(rows), spreadsheet.write([NAME, PLAYER, *columns.names], rows)

"""A GM's typed list of NPCs: `Vex, Guard x3, Ace: 8`."""

import re

from engine.d6.contest import MAX_TEAM
from engine.d6.dice import MAX_POOL
from engine.records import record
from engine.refusal import within
from engine.text import clean, typed_lines

_COUNT = re.compile(r"(?:\s+x|\s*[×*])\s*(\d{1,9})\b|^(\d{1,9})\s*[x×]\s+", re.IGNORECASE)
_POOL = re.compile(r"\s*[:=(]\s*(\d{1,9})\)?$")


@record
class NpcRequest:
    name: str
    count: int
    pool: int | None


def parse_npcs(text: str) -> list[NpcRequest]:
    entries = (entry for _, line in typed_lines(text, "A list of NPCs") for entry in re.split("[,;]", line))
    return [_request(entry.strip()) for entry in entries if entry.strip()]


def _request(entry: str) -> NpcRequest:
    count, pool = 1, None
    if counted := _COUNT.search(entry):
        count = within(int(counted[1] or counted[2]), 1, MAX_TEAM, "The number of NPCs")
        entry = _COUNT.sub("", entry, 1)
    if pooled := _POOL.search(entry):
        pool = within(int(pooled[1]), 1, MAX_POOL, "A pool")
        entry = entry[: pooled.start()]
    return NpcRequest(clean(entry, "An NPC's name"), count, pool)

"""A GM's typed list of NPCs: `Vex, Guard x3, Ace: 8, Scout (Stealth 9, Detect 7)`."""

import re

from engine.records import record
from engine.refusal import within
from engine.text import clean, typed_lines

MAX_COPIES = 20

_ENTRY = re.compile(r"(?:[^,;(]|\([^()]*\)|\()+")
_COUNT = re.compile(r"(?:\s+x|\s*[×*])\s*(\d{1,9})\b|^(\d{1,9})\s*[x×]\s+", re.IGNORECASE)
_STATS = re.compile(r"[:=(](?=.*[\d●•])(.*?)\)?$")


@record
class NpcRequest:
    name: str
    count: int
    stats: str | None  # for the scene's game to read


def parse_npcs(text: str) -> list[NpcRequest]:
    entries = (entry for _, line in typed_lines(text, "A list of NPCs") for entry in _ENTRY.findall(line))
    return [_request(entry.strip()) for entry in entries if entry.strip()]


def _request(entry: str) -> NpcRequest:
    count, stats = 1, None
    if counted := _COUNT.search(entry):
        count = within(int(counted[1] or counted[2]), 1, MAX_COPIES, "The number of NPCs")
        entry = _COUNT.sub("", entry, 1)
    if given := _STATS.search(entry):
        entry, stats = entry[: given.start()], given[1].strip()
    return NpcRequest(clean(entry, "An NPC's name"), count, stats)

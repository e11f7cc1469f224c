"""A map as a GM types it: a segment a line, its name first and the rest in any order."""

import re
from dataclasses import replace
from typing import Any

from engine.battle.maps import (
    ENEMY,
    MAX_SEGMENTS,
    MIN_SEGMENTS,
    PLAYERS,
    BattleMap,
    Segment,
    Terrain,
    require_playable,
)
from engine.d6.skills import SKILL_WORDS
from engine.refusal import Refusal
from engine.text import Vocabulary, clean, name_key, quoted, typed_lines, unknown

_Meaning = tuple[str, Any] | None  # a field of Segment and its value, or a word that says nothing

_TERRAIN_WORDS = {
    **{terrain.value: terrain for terrain in Terrain},
    "Flanking": Terrain.FLANKING,
    "Flank": Terrain.FLANKING,
    "Blind Zone": Terrain.BLIND_ZONE,
    "Depot": Terrain.DEPOT,
    "Relay": Terrain.RELAY,
}
_WORDS: dict[str, _Meaning] = {
    **{word: ("terrain", terrain) for word, terrain in _TERRAIN_WORDS.items()},
    **{word: ("skill", skill) for word, skill in SKILL_WORDS.items()},
    **dict.fromkeys(("key", "key segment", "yes", "y", "true"), ("key", True)),
    **dict.fromkeys(("players", "player", "party", "PC", "PCs", "crew"), ("holder", PLAYERS)),
    **dict.fromkeys(("enemy", "enemies", "GM", "NPC", "NPCs"), ("holder", ENEMY)),
    **dict.fromkeys(("unheld", "neutral", "nobody", "no one"), ("holder", None)),
    **dict.fromkeys(("none", "no", "n", "false", "not key", "no type", "n/a", "")),
}
_ADVICE = f"After the name can come a type ({', '.join(Terrain)}), key, players, enemy, a skill, or behind a Killbox."
_FIELD_NAMES = {"terrain": "types", "skill": "skills", "holder": "holders"}
_SEPARATOR = re.compile(r"[,;|()\[\]]|:\s|\s[-–—/]\s")
_LABEL = re.compile(r"\b(behind|type|holder|skill|key)\s*[:=]\s*", re.IGNORECASE)
_FILLER = re.compile(r"^(?:held by|holder|type|skill)\s+(?:the\s+)?|^key\s+(?=yes|no)", re.IGNORECASE)
_HEADER = re.compile(r"(?:name|segment)\W+type\b", re.IGNORECASE)


def parse_map(name: str, text: str, enemy: str = "Enemy", *, foothold: bool = False) -> BattleMap:
    name, enemy = clean(name, "The map's name"), clean(enemy, "The enemy's name")
    if name_key(enemy) == "players":
        raise Refusal("The enemy needs a name other than Players.")
    words = Vocabulary[_Meaning]("something a segment can have", {enemy: ("holder", ENEMY), **_WORDS}, _ADVICE)
    typed = typed_lines(text.replace("\t", ","), "A map")
    lines = [(number, line.strip("| ")) for number, line in typed if line.strip("|,;:- ")]
    if lines and _HEADER.match(lines[0][1]):
        del lines[0]
    if not MIN_SEGMENTS <= len(lines) <= MAX_SEGMENTS:
        raise Refusal(
            f"A map needs from {MIN_SEGMENTS} to {MAX_SEGMENTS} segments, one on each line, and this has {len(lines)}."
        )
    segments: list[Segment] = []
    covers: list[list[str]] = []
    try:
        for number, line in lines:  # noqa: B007 - the refusal below names the line
            segment, behind = _segment(line, words)
            if any(name_key(segment.name) == name_key(other.name) for other in segments):
                raise Refusal(f"There is already a segment called {quoted(segment.name)}.")
            segments.append(segment)
            covers.append(behind)
        for index, (number, _) in enumerate(lines):  # noqa: B007
            killboxes = {_killbox(cover, segments) for cover in covers[index]} - {index}
            segments[index] = replace(segments[index], behind=tuple(sorted(killboxes)))
    except Refusal as refusal:
        raise Refusal(f"Line {number}: {refusal}") from None
    return require_playable(BattleMap(name, tuple(segments), enemy, foothold))


def _segment(line: str, words: Vocabulary[_Meaning]) -> tuple[Segment, list[str]]:
    name, *parts = (part.strip() for part in _SEPARATOR.split(_LABEL.sub(r"\1 ", line)))
    fields: dict[str, Any] = {}
    behind = []
    for part in parts:
        if part.lower().startswith("behind "):
            behind.append(part[len("behind ") :])
        elif meaning := words[_FILLER.sub("", part)]:
            field, value = meaning
            if fields.setdefault(field, value) != value:
                raise Refusal(f"{quoted(name)} has two {_FIELD_NAMES[field]}. Keep one.")
    return Segment(clean(name, "A segment's name"), **fields), behind


def _killbox(typed: str, segments: list[Segment]) -> int:
    killboxes = {each.name: index for index, each in enumerate(segments) if each.terrain is Terrain.KILLBOX}
    for name, index in killboxes.items():
        if name_key(typed) in (name_key(name), name_key(f"the {name}")):
            return index
    raise unknown(typed, "a Killbox on this map", killboxes, "Give that segment the type Killbox.")


def map_text(battle_map: BattleMap) -> str:
    """The segments as `parse_map` reads them."""
    holders = {PLAYERS: "players", ENEMY: "enemy", None: None}
    lines = []
    for each in battle_map.segments:
        behind = (f"behind {battle_map.segments[index].name}" for index in each.behind)
        parts = (
            each.name,
            each.terrain,
            "key" if each.key else None,
            holders[each.holder],
            each.skill,
            *behind,
        )
        lines.append(", ".join(filter(None, parts)))
    return "\n".join(lines)

"""A map as a GM types it: a segment a line, its name first and the rest in any order."""

import re
from dataclasses import replace
from typing import Any

from engine.armournaut.battle.maps import (
    ENEMY,
    MAX_SEGMENTS,
    MIN_SEGMENTS,
    PLAYERS,
    BattleMap,
    Segment,
    Terrain,
    require_playable,
)
from engine.armournaut.skills import SKILL_WORDS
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
    **dict.fromkeys(("none", "no", "n", "false", "not key", "no type", "")),
}
_ADVICE = f"After the name can come a type ({', '.join(Terrain)}), key, players, enemy, a skill, or behind a Killbox."
_TYPE_NAMES = {name_key(terrain) for terrain in Terrain}
_MOST_WORDS = 10  # in one part of a line
_FIELD_NAMES = {"terrain": "types", "skill": "skills", "holder": "holders"}
_SEPARATOR = re.compile(r"[,;:|/—·•()\[\]]|\s[-–]\s")
_COLUMNS = re.compile(r"(?<=[^\s.)•*-])(?:\t| {2,})")  # not the gap after a bullet
_FILLER = re.compile(r"^(?:held by|holder|type|skill)\b[\s=]*|[\s-]held$|★", re.IGNORECASE)
_HEADER = re.compile(r"(?:name|segment)\W+type\b", re.IGNORECASE)
_BEHIND = re.compile(r"\bbehind\b[\s:=]*", re.IGNORECASE)
_KEY_ANSWER = re.compile(r"(?<=[,;|(])\s*key\s*[:=]\s*(?=yes|no)", re.IGNORECASE)


def parse_map(name: str, text: str, enemy: str = "Enemy", *, foothold: bool = False) -> BattleMap:
    name, enemy = clean(name, "The map's name"), clean(enemy, "The enemy's name")
    if name_key(enemy) == "players":
        raise Refusal("The enemy needs a name other than Players.")
    the_enemy = dict.fromkeys((enemy, re.sub(r"(?i)^the ", "", enemy)), ("holder", ENEMY))
    words = Vocabulary[_Meaning]("something a segment can have", {**_WORDS, **the_enemy}, _ADVICE)
    typed = typed_lines(_COLUMNS.sub(", ", re.sub(r"(?i)\bn/a\b", "", text)), "A map")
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
            killboxes = {each for cover in covers[index] for each in _killboxes(cover, segments)} - {index}
            segments[index] = replace(segments[index], behind=tuple(sorted(killboxes)))
    except Refusal as refusal:
        raise refusal.at(f"Line {number}") from None
    return require_playable(BattleMap(name, tuple(segments), enemy, foothold))


def _segment(line: str, words: Vocabulary[_Meaning]) -> tuple[Segment, list[str]]:
    name, *parts = (part.strip() for part in _SEPARATOR.split(_BEHIND.sub("behind ", _KEY_ANSWER.sub("", line))))
    if not parts:
        _require_only_a_name(name, words)
    fields: dict[str, Any] = {}
    behind: list[str] = []
    for part in parts:
        if part.startswith("behind ") or (behind and part.isdecimal()):
            behind.append(part.removeprefix("behind "))
            continue
        for field, value in filter(None, _meanings(_FILLER.sub("", part), words)):
            if fields.setdefault(field, value) != value:
                raise Refusal(f"{quoted(name)} has two {_FIELD_NAMES[field]}. Keep one.")
    return Segment(clean(name, "A segment's name"), **fields), behind


def _meanings(text: str, words: Vocabulary[_Meaning]) -> list[_Meaning]:
    """One term, or several with only spaces between them."""
    text = re.sub(r"(?i)^the ", "", text.strip())
    pieces = text.split()
    sizes = range(len(pieces) - 1, 0, -1) if text not in words and len(pieces) <= _MOST_WORDS else ()
    for size in sizes:
        if (first := " ".join(pieces[:size])) in words:
            return [words[first], *_meanings(" ".join(pieces[size:]), words)]
    return [words[text]]


def _require_only_a_name(name: str, words: Vocabulary[_Meaning]) -> None:
    """`Ridge High Ground players` is a missing comma. One last word, as in `Coral Key`, may well be the name."""
    pieces = name.split()[:_MOST_WORDS]
    for size in range(1, len(pieces)):
        rest = " ".join(pieces[size:])
        try:
            meanings = [each for each in _meanings(rest, words) if each]
        except Refusal:
            continue
        if len(meanings) > 1 or any(field == "holder" or name_key(rest) in _TYPE_NAMES for field, _ in meanings):
            fixed = f"{' '.join(pieces[:size])}, {rest}"
            raise Refusal(f"Did you mean {quoted(fixed)}? If it is all one name, end the line with a comma.")


def _killboxes(typed: str, segments: list[Segment]) -> set[int]:
    """By name or by number, with `and` between several."""
    killboxes = {each.name: index for index, each in enumerate(segments) if each.terrain is Terrain.KILLBOX}
    for name, index in killboxes.items():
        if name_key(typed) in (name_key(name), name_key(f"the {name}"), str(index + 1)):
            return {index}
    if len(several := re.split(r"(?i) (?:and|&) ", typed, maxsplit=MAX_SEGMENTS)) > 1:
        return {index for each in several for index in _killboxes(each, segments)}
    raise unknown(typed, "a Killbox on this map", killboxes, "Give that segment the type Killbox.")


def map_text(battle_map: BattleMap) -> str:
    """The segments as `parse_map` reads them."""
    holders = {PLAYERS: "players", ENEMY: "enemy", None: None}
    lines = []
    for each in battle_map.segments:
        behind = (f"behind {battle_map.segments[index].name}" for index in each.behind)
        parts = (
            each.terrain,
            "key" if each.key else None,
            holders[each.holder],
            each.skill,
            *behind,
        )
        details = ", ".join(filter(None, parts))
        lines.append(f"{each.name}, {details}" if details else each.name + "," * (" " in each.name))
    return "\n".join(lines)

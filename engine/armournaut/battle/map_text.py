"""A map as a GM types it: a segment a line, its name first and the rest in any order."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

from engine.armournaut.battle.benefit_text import boons, boons_text, split_note
from engine.armournaut.battle.maps import (
    ENEMY,
    MAX_BOONS,
    MAX_SEGMENTS,
    MIN_SEGMENTS,
    PLAYERS,
    BattleMap,
    Boon,
    Segment,
    Terrain,
    require_playable,
)
from engine.armournaut.skills import SKILL_WORDS, Skill
from engine.refusal import Refusal, at
from engine.text import (
    NAME_LIMIT,
    Vocabulary,
    clean,
    find,
    items,
    name_key,
    quoted,
    quoted_name,
    slips,
    typed_lines,
    unknown,
)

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
    **dict.fromkeys(("key", "key segment", "★", "yes", "y", "true"), ("key", True)),
    **dict.fromkeys(("players", "player", "party", "PC", "PCs", "crew"), ("holder", PLAYERS)),
    **dict.fromkeys(("enemy", "enemies", "GM", "NPC", "NPCs"), ("holder", ENEMY)),
    **dict.fromkeys(("unheld", "neutral", "nobody", "no one"), ("holder", None)),
    **dict.fromkeys(("none", "no", "n", "false", "not key", "no type", "")),
}
_ADVICE = (
    f"After the name can come a type ({', '.join(Terrain)}), key, players, enemy, a skill, behind a Killbox, "
    "dice like +2 Engineering, or a sentence of your own in quotes."
)
_TYPE_NAMES = {name_key(terrain) for terrain in Terrain}
_MOST_WORDS = 10  # in one part of a line
_MOST_PARTS = 30  # of a line
_FIELD_NAMES = {"terrain": "types", "skill": "skills", "holder": "holders"}
_SEPARATOR = re.compile(r"[,;:|/—·•()\[\]]|\s[-–]\s")
_ENDS_A_NAME = ",;|"  # any other separator does so only before a term
_QUOTED = quoted_name(_SEPARATOR.pattern)
_COLUMNS = re.compile(r"(?<=[^\s.)•*-])(?:\t| {2,})")  # not the gap after a bullet
_FILLER = re.compile(r"^(?:held by|holder|type|skill)\b[\s=]*|[\s-]held$", re.IGNORECASE)
_HEADER = re.compile(r"(?:name|segment)\W+type\b", re.IGNORECASE)
_BEHIND = re.compile(r"(?<!behind )\bbehind\b[\s:=]*", re.IGNORECASE)
_KEY_ANSWER = re.compile(r"\bkey\s*[:=]\s*(?=yes|no)", re.IGNORECASE)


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
    named: dict[int, tuple[str, str]] = {}
    segments: dict[int, tuple[Segment, list[str]]] = {}
    for number, line in lines:
        with at(f"Line {number}"):
            own, rest = _name_and_rest(line, words)
            if name_key(own) in (name_key(other) for other, _ in named.values()):
                raise Refusal(f"There is already a segment called {quoted(own)}.")
            named[number] = own, rest
    unbroken = [own for own, _ in named.values() if _SEPARATOR.search(own)]
    for number, (own, rest) in named.items():
        with at(f"Line {number}"):
            terms, note = split_note(rest, partial(_are_terms, words), words.full_words, unbroken)
            segments[number] = _segment(own, _parts(terms, unbroken), words, note)
    killboxes = {each.name: i for i, (each, _) in enumerate(segments.values()) if each.terrain is Terrain.KILLBOX}
    covered = []
    for number, (segment, covers) in segments.items():
        with at(f"Line {number}"):
            behind = {each for cover in covers for each in _killboxes(cover, killboxes)}
            if killboxes.get(segment.name) in behind:
                raise Refusal(f"{quoted(segment.name)} can't be behind itself.")
            covered.append(replace(segment, behind=tuple(sorted(behind))))
    return require_playable(BattleMap(name, tuple(covered), enemy, foothold))


def _name_and_rest(line: str, words: Vocabulary[_Meaning]) -> tuple[str, str]:
    """Brackets, slashes and dashes belong to the name, as in `Cargo Bay (North)`, until a term follows one."""
    if (in_quotes := _QUOTED.match(line)) and ", behind " not in in_quotes[1]:
        return clean(in_quotes[1], "A segment's name"), line[in_quotes.end() :]
    end = len(line)
    for mark in _SEPARATOR.finditer(line, 0, 2 * NAME_LIMIT):
        following = _SEPARATOR.split(_KEY_ANSWER.sub("", line[mark.end() :]), maxsplit=1)[0].strip()
        if mark[0] in _ENDS_A_NAME or _is_terms(following, words):
            end = mark.end() if mark[0] in ")]" else mark.start()
            break
    name = line[:end].rstrip(" :/—·•")
    if end == len(line):
        _require_only_a_name(name, words)
    if name.count("(") != name.count(")") or (_SEPARATOR.search(name) and re.search('["“”]', name)):
        raise Refusal(f"It isn't clear where the name ends in {quoted(line)}. Put the name in quotes.")
    return clean(name, "A segment's name"), line[end:]


def _parts(rest: str, unbroken: list[str]) -> list[str]:
    return items(_BEHIND.sub("behind ", _KEY_ANSWER.sub("", rest)), _SEPARATOR.pattern, unbroken)


def _is_terms(text: str, words: Vocabulary[_Meaning]) -> bool:
    """Whether it is about the segment. A misspelt term is neither taken as one nor left in the name."""
    if len(text) < 2 and text != "★":  # a letter, as in Bay (N), is no answer to anything
        return False
    try:
        return bool(_BEHIND.match(text) or _meanings(_FILLER.sub("", text), words))
    except Refusal as refusal:
        if slips(text, words.full_words) or name_key(text).startswith(tuple(_TYPE_NAMES)):
            raise Refusal(f"{refusal} If it is part of the name, put the whole name in quotes.") from None
        return False


def _are_terms(words: Vocabulary[_Meaning], text: str) -> bool:
    try:
        return all(
            _BEHIND.match(part) or _meanings(_FILLER.sub("", part), words) for part in _parts(text, [])[:_MOST_PARTS]
        )
    except Refusal:
        return False


def _segment(name: str, parts: list[str], words: Vocabulary[_Meaning], note: str | None) -> tuple[Segment, list[str]]:
    if len(parts) > _MOST_PARTS:
        raise Refusal(f"A line can have at most {_MOST_PARTS} parts.")
    fields: dict[str, Any] = {}
    behind: list[str] = []
    dice: dict[Skill, Boon] = {}
    for part in parts:
        if part.startswith("behind ") or (behind and part.isdecimal()):
            behind.append(part.removeprefix("behind "))
            continue
        for field, value in filter(None, _meanings(_FILLER.sub("", part), words)):
            if field == "boon":
                if dice.setdefault(value.skill, value) != value:
                    raise Refusal(f"{quoted(name)} changes {value.skill} twice. Keep one.")
            elif fields.setdefault(field, value) != value:
                raise Refusal(f"{quoted(name)} has two {_FIELD_NAMES[field]}. Keep one.")
    if len(dice) > MAX_BOONS:
        raise Refusal(f"A segment can change the dice of at most {MAX_BOONS} skills.")
    own = sorted(dice.values(), key=lambda each: (-each.dice, each.skill))
    return Segment(name, **fields, boons=tuple(own), note=note), behind


def _meanings(text: str, words: Vocabulary[_Meaning]) -> list[_Meaning]:
    """One term, or several with only spaces between them."""
    text = re.sub(r"(?i)^the ", "", text.strip())
    if own := boons(text):
        return [("boon", each) for each in own]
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
        if len(meanings) > 1 or any(
            field in ("holder", "boon") or name_key(rest) in _TYPE_NAMES for field, _ in meanings
        ):
            fixed = f"{' '.join(pieces[:size])}, {rest}"
            raise Refusal(f"Did you mean {quoted(fixed)}? If it is all one name, end the line with a comma.")


def _killboxes(typed: str, killboxes: dict[str, int]) -> set[int]:
    """By name or by number, with `and` between several."""
    spellings = {str(index + 1): index for index in killboxes.values()}
    spellings |= {f"the {name}": index for name, index in killboxes.items()} | killboxes
    if found := find(typed, spellings) or find(typed.strip('"“”'), spellings):
        return {spellings[found]}
    if len(several := re.split(r"(?i) (?:and|&) ", typed, maxsplit=MAX_SEGMENTS)) > 1:
        if len(several) > MAX_SEGMENTS:
            raise Refusal("That is behind more segments than a map has.")
        return {index for each in several for index in _killboxes(each, killboxes)}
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
            *boons_text(each.boons),
            *behind,
            each.note and f'"{each.note}"',
        )
        details = ", ".join(filter(None, parts))
        name = f'"{each.name}"' if _SEPARATOR.search(each.name) else each.name
        lines.append(f"{name}, {details}" if details else name + "," * (" " in name))
    return "\n".join(lines)

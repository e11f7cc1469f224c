"""A map as the Dealer types it: chains of zones, a grid's size and blocked hexes, or a number of legs."""

import re
from collections.abc import Sequence
from dataclasses import replace

from engine.c22.encounter.grid import MAX_SIDE, Grid
from engine.c22.encounter.zone_text import LINK, parse_zones, written_zones, zones_text
from engine.c22.encounter.zones import MAX_ZONES, Link, Zones
from engine.records import record
from engine.refusal import Refusal, within
from engine.text import clean, folded, name_key, quoted, typed_lines

NO_MAP, UNNAMED = "No map", "Map"

_SIZE = re.compile(r"(?:(?:hex[a-z]*+|grid|size)\W*)*(\d{1,9}) ?(?:[x×*]|by) ?(\d{1,9})\b(?: ?(?:hex\w*|grid)\b)*")
_LEGS = re.compile(r"(?:(?:a )?journey(?: of)?\W*)?(\d{1,9})(?: ?legs?)?\.?")
_HEXES = re.compile(r"([a-z]\d+)(?: ?(?:-|to|\.\.) ?([a-z]\d+))?")
_FILLER = re.compile(r"\b(?:blocked|block|walls?|hexes|and|none)\b|[\s,;:.]")


@record
class EncounterMap:
    name: str
    layout: Grid | Zones


def parse_map(name: str, text: str) -> EncounterMap:
    lines = typed_lines(text, "A map")
    name = _name(name)
    whole = folded(" ".join(line for _, line in lines)).strip("; ")
    if size := _SIZE.match(whole):
        return EncounterMap(name, _grid(int(size[1]), int(size[2]), whole[size.end() :]))
    if legs := _LEGS.fullmatch(whole):
        return EncounterMap(name, _journey(within(int(legs[1]), 1, MAX_ZONES - 1, "The number of legs")))
    return EncounterMap(name, parse_zones(lines))


def exported_map(name: str, lines: Sequence[str]) -> EncounterMap:
    """Read a map from a file. If `map_text` wrote the lines, every zone's name is taken as it stands."""
    zones = written_zones(lines)
    return EncounterMap(_name(name), zones) if zones else parse_map(name, "\n".join(lines))


def _name(typed: str) -> str:
    name = clean(typed, "The map's name")
    if means_no_map(name):
        raise Refusal(f"{quoted(name)} means playing without a map. Give yours another name.")
    return name


def means_no_map(text: str) -> bool:
    return name_key(text) in (name_key(NO_MAP), "none")


def is_typed_map(text: str) -> bool:
    """Whether it reads as a layout, and not just as a map's name."""
    return bool(_SIZE.match(folded(text)) or _LEGS.fullmatch(folded(text)) or LINK.search(text))


def map_text(layout: Grid | Zones) -> str:
    """As `parse_map` reads it."""
    if isinstance(layout, Grid):
        return f"{layout.width} x {layout.height}\n{' '.join(map(layout.name, layout.blocked))}".strip()
    return zones_text(layout)


def _grid(width: int, height: int, typed: str) -> Grid:
    grid = Grid(within(width, 2, MAX_SIDE, "A grid's width"), within(height, 2, MAX_SIDE, "A grid's height"))
    if stray := _FILLER.sub(" ", _HEXES.sub(" ", typed)).split():
        raise Refusal(f"{quoted(stray[0])} isn't a hex. After the size come the blocked hexes, like C3 D4 F2-F6.")
    blocked: set[int] = set()
    for first, last in dict.fromkeys(_HEXES.findall(typed)):
        if not last:
            blocked.add(grid.find(first.upper()))
            continue
        (left, right), (top, bottom) = map(
            sorted, zip(*(grid.cell(grid.find(e.upper())) for e in (first, last)), strict=True)
        )
        for column in range(left, right + 1):
            blocked.update(range(grid.at(column, top), grid.at(column, bottom) + 1))
    if len(blocked) == width * height:
        raise Refusal("Every hex is blocked, so nobody could stand on this map.")
    return replace(grid, blocked=tuple(sorted(blocked)))


def _journey(legs: int) -> Zones:
    names = ("Start", *(f"Waypoint {number}" for number in range(1, legs)), "Destination")
    return Zones(names, tuple(Link(place, place + 1) for place in range(legs)))

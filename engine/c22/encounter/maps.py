"""A map as the Dealer types it: chains of zones, a grid's size and blocked hexes, or a number of legs."""

import re
from dataclasses import replace

from engine.c22.encounter.grid import MAX_SIDE, Grid
from engine.c22.encounter.zones import MAX_LENGTH, MAX_LINKS, MAX_ZONES, Link, Zones
from engine.c22.numbers import normal
from engine.records import record
from engine.refusal import Refusal, within
from engine.text import clean, name_key, quoted, typed_lines

NO_MAP = "No map"

_SIZE = re.compile(r"(?:(?:hex[a-z]*+|grid|size)\W*)*(\d{1,9}) ?(?:[x×*]|by) ?(\d{1,9})\b(?: ?(?:hex\w*|grid)\b)*")
_LEGS = re.compile(r"(?:(?:a )?journey(?: of)?\W*)?(\d{1,9})(?: ?legs?)?\.?")
_HEXES = re.compile(r"([a-z]\d+)(?: ?(?:-|to|\.\.) ?([a-z]\d+))?")
_FILLER = re.compile(r"\b(?:blocked|block|walls?|hexes|and|none)\b|[\s,;:.]")
# A hyphen needs a space beside it, so that Sick-bay is one zone. A number inside is the link's length.
_LINK = re.compile(r"\s*<?[-–—]+\s*\(?(\d+)\)?\s*[-–—]+>?\s+|\s*(?:<?[-–—]+>|[→↔–—]|--+)\s*|\s+[->]\s*|-\s+")


@record
class EncounterMap:
    name: str
    layout: Grid | Zones


def parse_map(name: str, text: str) -> EncounterMap:
    name = clean(name, "The map's name")
    if means_no_map(name):
        raise Refusal(f"{quoted(name)} means playing without a map. Give yours another name.")
    lines = typed_lines(text.replace(";", "\n"), "A map")
    whole = normal(" ".join(line for _, line in lines))
    if size := _SIZE.match(whole):
        return EncounterMap(name, _grid(int(size[1]), int(size[2]), whole[size.end() :]))
    if legs := _LEGS.fullmatch(whole):
        return EncounterMap(name, _journey(within(int(legs[1]), 1, MAX_ZONES - 1, "The number of legs")))
    return EncounterMap(name, _zones(lines))


def means_no_map(text: str) -> bool:
    return name_key(text) in (name_key(NO_MAP), "none")


def is_typed_map(text: str) -> bool:
    """Whether it reads as a layout, and not just as a map's name."""
    return bool(_SIZE.match(normal(text)) or _LEGS.fullmatch(normal(text)) or _LINK.search(text))


def map_text(layout: Grid | Zones) -> str:
    """As `parse_map` reads it."""
    if isinstance(layout, Grid):
        return f"{layout.width} x {layout.height}\n{' '.join(map(layout.name, layout.blocked))}".strip()
    lines: list[str] = []
    last, named = None, 0
    for link in layout.links:
        # Zones are numbered as they are first named, so one without links keeps its turn.
        while named < max(link.one, link.other) - (link.one >= named and link.other == link.one + 1):
            lines.append(layout.name(named))
            last, named = named, named + 1
        if link.one != last:
            lines.append(layout.name(link.one))
        lines[-1] += (f" -{link.length}- " if link.length > 1 else " - ") + layout.name(link.other)
        last, named = link.other, max(named, link.one + 1, link.other + 1)
    return "\n".join([*lines, *layout.names[named:]])


def _grid(width: int, height: int, typed: str) -> Grid:
    grid = Grid(within(width, 2, MAX_SIDE, "A grid's width"), within(height, 2, MAX_SIDE, "A grid's height"))
    if stray := _FILLER.sub(" ", _HEXES.sub(" ", typed)).split():
        raise Refusal(f"{quoted(stray[0])} isn't a hex. After the size come the blocked hexes, like C3 D4 F2-F6.")
    blocked = set()
    for first, last in _HEXES.findall(typed):
        corners = [grid.cell(grid.find(each.upper())) for each in (first, last or first)]
        columns, rows = (range(min(ends), max(ends) + 1) for ends in zip(*corners, strict=True))
        blocked |= {grid.at(column, row) for column in columns for row in rows}
    if len(blocked) == width * height:
        raise Refusal("Every hex is blocked, so nobody could stand on this map.")
    return replace(grid, blocked=tuple(sorted(blocked)))


def _journey(legs: int) -> Zones:
    names = ("Start", *(f"Waypoint {number}" for number in range(1, legs)), "Destination")
    return Zones(names, tuple(Link(place, place + 1) for place in range(legs)))


def _zones(lines: list[tuple[int, str]]) -> Zones:
    names: dict[str, str] = {}
    links: dict[frozenset[int], Link] = {}
    if not any(_LINK.search(line) for _, line in lines):  # then the bare hyphens must be the links
        lines = [(number, line.replace("-", " - ")) for number, line in lines]
    for number, line in lines:
        try:
            for link in _chain(line, names):
                if links.setdefault(frozenset((link.one, link.other)), link).length != link.length:
                    raise Refusal("That link is already given with another length. Keep one.")
        except Refusal as refusal:
            raise refusal.at(f"Line {number}") from None
    if not links:
        raise Refusal(
            "That isn't a map yet. Link zones like Bridge - Corridor - Hangar, give a grid's size like 12 x 10, "
            "or give a journey like 5 legs."
        )
    within(len(names), 2, MAX_ZONES, "The number of zones")
    within(len(links), 1, MAX_LINKS, "The number of links")
    return Zones(tuple(names.values()), tuple(links.values()))


def _chain(line: str, names: dict[str, str]) -> list[Link]:
    """The line's links. Its new zones are added to `names`."""
    pieces = _LINK.split(line)
    places = []
    for piece in pieces[::2]:
        name = clean(piece, "A zone's name")
        if name.isdecimal():
            raise Refusal(f"A number alone is read as a link's length. Give the zone a name, like Room {name}.")
        names.setdefault(name_key(name), name)
        places.append(list(names).index(name_key(name)))
    links = [
        Link(one, other, within(int(length or 1), 1, MAX_LENGTH, "A link's length"))
        for one, other, length in zip(places, places[1:], pieces[1::2], strict=False)
    ]
    if any(link.one == link.other for link in links):
        raise Refusal("A zone can't be linked to itself.")
    return links

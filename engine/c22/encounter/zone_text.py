"""Zones as the Dealer types them, in chains: `Hall - Kitchen - Pantry, Hall -2- Tower`."""

import re
from collections.abc import Container, Iterable, Sequence

from engine.c22.encounter.zones import MAX_LENGTH, MAX_LINKS, MAX_ZONES, Link, Zones
from engine.records import record
from engine.refusal import Refusal, at, within
from engine.text import NAME_LIMIT, clean, items, name_key, nearest, quoted, quoted_name

# A hyphen needs a space beside it, so that Sick-bay is one zone. A number inside is the link's length.
LINK = re.compile(r" ?<?[-–—]{1,9} ?\(?(\d{1,9})\)? ?[-–—]{1,9}>? | ?(?:<?[-–—]{1,9}>|[→↔–—]|--+) ?| [->] ?|- ")

_WRITTEN_LINK = re.compile(r" -(?:(\d)-)? ")
_BETWEEN_CHAINS = rf"[,;](?![^()]{{0,{NAME_LIMIT}}}\))"
_QUOTED = quoted_name("[-–—,;→↔>]")
_HIDDEN = re.compile("\0([0-9a-f]*)\0")
_MOST_MENTIONS = 4 * MAX_LINKS  # of zones: enough to give every link from both of its ends


@record
class _Chain:
    line: int
    pieces: Sequence[str]  # names, with each link's length or None between them

    @property
    def names(self) -> Sequence[str]:
        return self.pieces[::2]


def parse_zones(lines: Iterable[tuple[int, str]]) -> Zones:
    chains = [
        _Chain(number, LINK.split(chain)) for number, line in lines for chain in items(_hide(line), _BETWEEN_CHAINS)
    ]
    _require_few(chains)
    linked = [_shown(name) for chain in chains if len(chain.names) > 1 for name in chain.names]
    chains = [chain if len(chain.names) > 1 else _at_hyphens(chain, linked) for chain in chains]
    zones = _zones(chains)
    with_links = {chain.line for chain in chains if len(chain.names) > 1}
    known = {name_key(name): bool(zones.exits(place)) for place, name in enumerate(zones.names)}
    for chain in chains:
        with at(f"Line {chain.line}"):
            name = _shown(chain.names[0])
            if len(chain.names) == 1 and (chain.line in with_links or not known[name_key(name)]):
                raise _no_link(name, zones)
            for name in chain.names:
                if _is_like_a_chain(name, known):
                    raise Refusal(
                        f"Is {quoted(name)} one zone? If so, put it in quotes. "
                        f"If not, type {quoted(name.replace('-', ' - '))}."
                    )
    return zones


def written_zones(lines: Sequence[str]) -> Zones | None:
    """Read the lines that `zones_text` wrote, with every name as it stands. None if they are any others."""
    hidden = (_hide(line[:-1]) if line.endswith(";") else line.replace("\0", "") for line in lines)
    chains = [_Chain(number, _WRITTEN_LINK.split(line)) for number, line in enumerate(hidden, 1)]
    _require_few(chains)
    names = [name for chain in chains for name in chain.names]
    if len(names) == len(chains) or any(not name or ";" in name or LINK.search(name) for name in names):
        return None
    return _zones(chains)


def zones_text(zones: Zones) -> str:
    """As `parse_zones` reads it. A line that puts a name in quotes ends with `;`, as a name can hold quotes too."""
    keys = set(map(name_key, zones.names))
    names = [f'"{name}"' if _needs_quotes(name, keys) else name for name in zones.names]
    lines: list[str] = []
    last, named = None, 0
    for link in zones.links:
        # Zones are numbered as they are first named, so one without links keeps its turn.
        while named < max(link.one, link.other) - (link.one >= named and link.other == link.one + 1):
            lines.append(names[named])
            last, named = named, named + 1
        if link.one != last:
            lines.append(names[link.one])
        lines[-1] += (f" -{link.length}- " if link.length > 1 else " - ") + names[link.other]
        last, named = link.other, max(named, link.one + 1, link.other + 1)
    in_quotes = set(names) - set(zones.names)
    return "\n".join(line + ";" * any(name in line for name in in_quotes) for line in (*lines, *names[named:]))


def _is_like_a_chain(name: str, keys: Container[str]) -> bool:
    """Whether it is other zones' names with hyphens between them."""
    return "-" in name and all(name_key(part) in keys for part in name.split("-"))


def _needs_quotes(name: str, keys: Container[str]) -> bool:
    breaks = _is_like_a_chain(name, keys) or bool(re.search("[,;]", name) or LINK.search(f" {name} "))
    return breaks and _QUOTED.fullmatch(f'"{name}"') is not None


def _hide(line: str) -> str:
    """Spell each name in quotes in hexadecimal, where nothing can split it."""
    return _QUOTED.sub(lambda name: f"\0{name[1].encode(errors='ignore').hex()}\0", line.replace("\0", ""))


def _shown(piece: str) -> str:
    return _HIDDEN.sub(lambda name: bytes.fromhex(name[1]).decode(), piece)


def _require_few(chains: Sequence[_Chain]) -> None:
    if sum(len(chain.names) for chain in chains) > _MOST_MENTIONS:
        raise Refusal(f"That is too long. A map can have at most {MAX_ZONES} zones and {MAX_LINKS} links.")


def _at_hyphens(chain: _Chain, linked: Sequence[str]) -> _Chain:
    """Where nothing else links a chain, its hyphens do, apart from those in a name that is linked elsewhere."""
    names = items(chain.pieces[0], "-", (name for name in linked if "-" in name and len(name) <= NAME_LIMIT))
    return _Chain(chain.line, LINK.split(" - ".join(names)))


def _no_link(name: str, zones: Zones) -> Refusal:
    others = [each for each in zones.names if name_key(each) != name_key(name)]
    return Refusal(
        f"{quoted(name)} stands alone, with no link. Link it like {quoted(f'{others[0]} - {name}')}. "
        + (f"Or did you mean {guess}?" if (guess := nearest(name, others)) else "A name with a comma goes in quotes.")
    )


def _zones(chains: Sequence[_Chain]) -> Zones:
    _require_few(chains)
    places: dict[str, int] = {}
    names: list[str] = []
    links: dict[frozenset[int], Link] = {}
    for chain in chains:
        with at(f"Line {chain.line}"):
            along = []
            for name in (clean(_shown(piece), "A zone's name") for piece in chain.names):
                if name.isdecimal():
                    raise Refusal(f"A number alone is read as a link's length. Give the zone a name, like Room {name}.")
                along.append(places.setdefault(name_key(name), len(names)))
                names += [name] * (along[-1] == len(names))
            for one, other, length in zip(along, along[1:], chain.pieces[1::2], strict=False):
                link = Link(one, other, within(int(length or 1), 1, MAX_LENGTH, "A link's length"))
                if one == other:
                    raise Refusal("A zone can't be linked to itself.")
                if links.setdefault(frozenset((one, other)), link).length != link.length:
                    raise Refusal("That link is already given with another length. Keep one.")
    if not links:
        raise Refusal(
            "That isn't a map yet. Link zones like Bridge - Corridor - Hangar, give a grid's size like 12 x 10, "
            "or give a journey like 5 legs."
        )
    within(len(names), 2, MAX_ZONES, "The number of zones")
    within(len(links), 1, MAX_LINKS, "The number of links")
    return Zones(tuple(names), tuple(links.values()))

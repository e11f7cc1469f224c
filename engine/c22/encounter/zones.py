"""Named places, and the links between them."""

import heapq

from engine.records import record
from engine.text import find, name_key, tidy, unknown

MAX_ZONES, MAX_LINKS, MAX_LENGTH = 25, 60, 9


@record
class Link:
    one: int
    other: int
    length: int = 1  # in movements


@record
class Zones:
    """A place is a zone's index."""

    names: tuple[str, ...]
    links: tuple[Link, ...]

    @property
    def places(self) -> list[int]:
        return list(range(len(self.names)))

    def name(self, place: int) -> str:
        return self.names[place]

    def find(self, typed: str) -> int:
        """By its name, or by the number that the picture gives it."""
        numbers = [str(place + 1) for place in self.places]
        for known in (self.names, [f"the {each}" for each in self.names], numbers):
            for wanted in (typed, name_key(typed).removeprefix("zone ")):
                if found := find(wanted, known):
                    return known.index(found)
        raise unknown(tidy(typed), "a zone on this map", self.names, "The board's picture names them.")

    def exits(self, place: int) -> dict[int, int]:
        """Each linked zone, with the link's length."""
        return {
            link.other if link.one == place else link.one: link.length
            for link in self.links
            if place in (link.one, link.other)
        }

    def paths(self, start: int) -> dict[int, int]:
        """How many movements it is to each zone that can be reached."""
        found: dict[int, int] = {}
        edge = [(0, start)]
        while edge:
            distance, place = heapq.heappop(edge)
            if place not in found:
                found[place] = distance
                for other, length in self.exits(place).items():
                    heapq.heappush(edge, (distance + length, other))
        return found

    def apart(self, one: int, other: int) -> int | None:
        return self.paths(one).get(other)

    def distance_text(self, steps: int) -> str:
        return f"{steps} movement{'s' * (steps != 1)}"

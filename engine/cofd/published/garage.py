"""The vehicles on a published sheet. One with neither its numbers nor a ready-made one's name stays in the notes."""

import re
from contextlib import suppress

from engine.cofd.published.items import Item
from engine.cofd.published.outline import Part
from engine.cofd.vehicle_text import STATS, Stat, read_vehicle
from engine.cofd.vehicles import SAMPLE_VEHICLES, Vehicle
from engine.refusal import Refusal
from engine.text import find

_HAS_NUMBERS = re.compile(r"(?i)speed\W{0,3}\d")


def holds_a_vehicle(part: Part) -> bool:
    return {Stat.SPEED, Stat.STRUCTURE} <= {STATS[each.name] for each in part.items if _is_stat(each)}


def _is_stat(item: Item) -> bool:
    return len(item.ratings) == 1 and item.name in STATS


class Garage:
    def __init__(self) -> None:
        self.found: list[Vehicle] = []
        self._named: tuple[Part, Item] | None = None
        self._stats: list[Item] = []

    def read(self, part: Part) -> None:
        """A name starts a vehicle, and its numbers can follow on later lines."""
        for item in part.items:
            if _is_stat(item):
                self._stats.append(item)
            elif not (item.ratings and (self._stats or (self._named and self._named[0] is part))):
                self.finish()
                self._named = (part, item)

    def finish(self) -> None:
        named, used, self._named, self._stats = self._named, self._stats, None, []
        name, numbers = "", [f"{each.name} {each.ratings[0]}" for each in used]
        if named:
            part, item = named
            name = part.text(item).partition("(")[0].strip()
            numbers += (given := [each for each in item.asides if _HAS_NUMBERS.search(each)])
            used += [item] * (given == item.asides)
        if numbers or (name and find(name, [each.name for each in SAMPLE_VEHICLES])):
            with suppress(Refusal):
                self.found.append(read_vehicle(f"{name} ({', '.join(numbers)})" if numbers else name))
                for each in used:
                    each.is_used = True

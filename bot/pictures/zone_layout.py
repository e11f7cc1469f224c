"""Where each zone's box goes, so that linked zones sit side by side."""

import math
from functools import lru_cache

from engine.c22.encounter.zones import Zones

Cell = tuple[int, int]  # column and row

_PASSES = 6


@lru_cache(64)
def arrange(zones: Zones) -> tuple[Cell, ...]:
    """Start as a snake, which suits a journey, and swap boxes while that shortens the links."""
    total = len(zones.names)
    columns = 2 if total in (2, 4) else 3 if total <= 9 else 4 if total <= 16 else 5
    rows = math.ceil(total / columns)
    cells = [(columns - 1 - column if row % 2 else column, row) for row in range(rows) for column in range(columns)]
    linked = [list(zones.exits(zone)) for zone in range(len(cells))]  # a spare cell has no links

    def strain(*boxes: int) -> int:
        return sum(_length(cells[box], cells[other]) for box in boxes for other in linked[box])

    for _ in range(_PASSES):
        settled = True
        for one in range(total):
            for other in range(one + 1, len(cells)):
                before = strain(one, other)
                cells[one], cells[other] = cells[other], cells[one]
                if strain(one, other) < before:
                    settled = False
                else:
                    cells[one], cells[other] = cells[other], cells[one]
        if settled:
            break
    return tuple(cells[:total])


def touching(one: Cell, other: Cell) -> bool:
    return abs(one[0] - other[0]) <= 1 and abs(one[1] - other[1]) <= 1


@lru_cache(1024)
def _length(one: Cell, other: Cell) -> int:
    """A link that has to go round other boxes is much harder to follow."""
    return abs(one[0] - other[0]) + abs(one[1] - other[1]) + (0 if touching(one, other) else 4)

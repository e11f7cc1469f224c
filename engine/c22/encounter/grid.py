"""A grid of flat-topped hexes. Columns are letters, rows are numbers, and columns B, D, F… sit half a hex lower."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from string import ascii_uppercase

from engine.c22.skills import HEX_METRES
from engine.records import record
from engine.refusal import Refusal
from engine.text import folded, quoted

MAX_SIDE = 26
HEX_NAME = r"([a-z])[ ,-]?(\d{1,3})"


@record
class Grid:
    """A place is a hex's number, counted down each column in turn."""

    width: int
    height: int
    blocked: tuple[int, ...] = ()

    @property
    def places(self) -> list[int]:
        return sorted(set(range(self.width * self.height)) - set(self.blocked))

    def at(self, column: int, row: int) -> int:
        return column * self.height + row

    def cell(self, place: int) -> tuple[int, int]:
        return divmod(place, self.height)

    def name(self, place: int) -> str:
        column, row = self.cell(place)
        return f"{ascii_uppercase[column]}{row + 1}"

    def find(self, typed: str) -> int:
        named = re.fullmatch(HEX_NAME, folded(typed).strip(" ."))
        column, row = (ord(named[1]) - ord("a"), int(named[2]) - 1) if named else (-1, -1)
        if not (0 <= column < self.width and 0 <= row < self.height):
            last = self.name(self.width * self.height - 1)
            raise Refusal(f"{quoted(typed)} isn't a hex on this map, which runs from A1 to {last}.")
        return self.at(column, row)

    def around(self, place: int) -> Iterator[int]:
        column, row = self.cell(place)
        slant = 1 if column % 2 else -1
        for across, down in ((0, -1), (0, 1), (-1, 0), (1, 0), (-1, slant), (1, slant)):
            if 0 <= column + across < self.width and 0 <= row + down < self.height:
                yield self.at(column + across, row + down)

    def paths(self, start: int) -> Mapping[int, int]:
        """How many hexes it is to each place that can be walked to."""
        return _paths(self, start)

    def apart(self, one: int, other: int) -> int:
        """In a straight line."""
        (column, row), (other_column, other_row) = self.cell(one), self.cell(other)
        across, slanted = other_column - column, other_row - other_column // 2 - row + column // 2
        return max(abs(across), abs(slanted), abs(across + slanted))

    def distance_text(self, steps: int) -> str:
        return f"{steps} hex{'es' * (steps != 1)} ({steps * HEX_METRES} m)"


@lru_cache(32)  # a board asks once for each token that could be walked up to
def _paths(grid: Grid, start: int) -> Mapping[int, int]:
    beside, blocked = _neighbours(grid.width, grid.height), set(grid.blocked)
    found, edge = {start: 0}, [start]
    for place in edge:
        for other in beside[place]:
            if other not in found and other not in blocked:
                found[other] = found[place] + 1
                edge.append(other)
    return found


@lru_cache(16)
def _neighbours(width: int, height: int) -> tuple[tuple[int, ...], ...]:
    grid = Grid(width, height)
    return tuple(tuple(grid.around(place)) for place in grid.places)

"""What the largest pictures cost: python -m benchmarks.pictures [folder to save them in]"""

import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from types import FrameType

from bot.cards.card import Drawing
from bot.pictures.battlefield import Battlefield
from bot.pictures.hexes import hex_map
from bot.pictures.tokens import Token, labels
from bot.pictures.zones import zone_map
from engine.armournaut.battle.ready_maps import SIEGE_OF_HARROW_GATE
from engine.c22.encounter.grid import Grid
from engine.c22.encounter.maps import parse_map
from engine.c22.encounter.zones import Zones

_MOVES = 12
_NAMES = labels(dict(enumerate(["Kess", "Bram", "Ода", "城門", *(f"Guard {n}" for n in range(1, 17))])))
_GRID = Grid(26, 26, tuple(range(3, 676, 7)))


def _tokens(places: list[int], turn: int) -> tuple[Token, ...]:
    return tuple(Token(label, places[seat], seat > 3, seat == turn, seat == 19) for seat, label in _NAMES.items())


def _hexes(turn: int) -> Drawing:
    places = _GRID.places[190::11]
    reach = tuple(place for place, steps in _GRID.paths(places[turn]).items() if steps <= 3 and place not in places)
    return hex_map(_GRID, _tokens(places, turn), reach)


def _zones(turn: int) -> Drawing:
    names = [*(f"The Forward Observation Deck {n}" for n in range(12)), "城門", *(f"Hold {n}" for n in range(12))]
    links = (f"{names[n % 25]} - {names[(n + 3 + n // 25) % 25]}" for n in range(36))
    zones = parse_map("Map", "\n".join([" - ".join(names), *links])).layout
    assert isinstance(zones, Zones)
    places = [max(seat - 6, 0) for seat in _NAMES]
    return zone_map(zones, _tokens(places, turn), tuple(zones.exits(places[turn])))


_PICTURES: dict[str, Callable[[int], Drawing]] = {
    "12 segments": lambda turn: Battlefield(SIEGE_OF_HARROW_GATE, SIEGE_OF_HARROW_GATE.holders, ((turn, "Kess"),)),
    "26 x 26 hexes, 20 tokens": _hexes,
    "26 x 26 hexes, uncropped": lambda turn: hex_map(replace(_GRID, blocked=_GRID.blocked[turn:])),
    "25 zones, 60 links, 20 tokens": _zones,
}


def _cost(drawing: Drawing) -> float:
    began = time.thread_time()
    drawing.png()
    return time.thread_time() - began


def _longest_call(drawing: Drawing) -> float:
    """The longest call into C, which is the most that the GIL can be held for."""
    marks: list[float] = []

    def mark(_: FrameType, __: str, ___: object) -> None:
        marks.append(time.thread_time())

    sys.setprofile(mark)
    drawing.png()
    sys.setprofile(None)
    return max(after - before for before, after in pairwise(marks))


def main(folder: str | None = None) -> None:
    print("| Picture | First | Later moves | Longest call | Size |\n" + "|---" * 5 + "|")
    for name, make in _PICTURES.items():
        first, *later, last = map(make, range(_MOVES))
        costs = _cost(first), statistics.median(map(_cost, later)), _longest_call(last)
        print(f"| {name} | {' | '.join(f'{each * 1000:.0f} ms' for each in costs)} | {len(last.png()) // 1000} KB |")
        if folder:
            Path(folder, f"{name}.png").write_bytes(last.png())


if __name__ == "__main__":
    main(*sys.argv[1:])

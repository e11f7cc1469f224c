"""Where everyone stands, and the places that people name."""

import re
from dataclasses import replace
from functools import lru_cache

from engine.c22.encounter.events import MapChanged, Moved
from engine.c22.encounter.grid import HEX_NAME, Grid
from engine.c22.encounter.maps import EncounterMap
from engine.c22.encounter.moves import Place
from engine.c22.encounter.state import Encounter, Phase, Spot
from engine.refusal import Refusal, Remedy
from engine.scene.seating import require_seated
from engine.scene.table import Play, Table
from engine.text import find, name_key, tidy, unknown

NEXT_TO = "next to"

_BESIDE = re.compile(rf"(?:{NEXT_TO}|beside|near|adjacent to)\s+(.+)", re.IGNORECASE)
_APART = 3  # columns from the middle of a grid at which each side starts


def occupants(state: Encounter) -> dict[int, int]:
    return {spot.place: seat for seat, spot in state.spots.items()}


def seat_named(table: Table, typed: str) -> int:
    names = {str(persona.name): seat for seat, persona in table.cast.items()}
    for wanted in (typed, f"the {typed}", name_key(typed).removeprefix("the ")):
        if found := find(wanted, names):
            return names[found]
    raise unknown(tidy(typed), "in this encounter", names, "The board lists who is.")


def destination(state: Encounter, table: Table, seat: int, typed: str) -> int:
    """A free place, by its own name or as next to someone."""
    layout, typed = state.layout, tidy(typed)
    if layout is None:
        raise Refusal("This encounter has no map. Pick one first.", Remedy.GM_TOOLS)
    try:
        place = layout.find(typed)
    except Refusal:
        if beside := _BESIDE.fullmatch(typed):
            return next_to(state, table, seat, seat_named(table, beside[1]))
        if re.fullmatch(HEX_NAME, typed.lower()) or name_key(typed) not in (
            name_key(p.name) for p in table.cast.values()
        ):
            raise
        return next_to(state, table, seat, seat_named(table, typed))
    if isinstance(layout, Grid):
        if place in layout.blocked:
            raise Refusal(f"{layout.name(place)} is blocked.")
        if (other := occupants(state).get(place, seat)) != seat:
            raise Refusal(f"{table.name(other)} is on {layout.name(place)}. A move ends on a free hex.")
    return place


def next_to(state: Encounter, table: Table, seat: int, other: int) -> int:
    """Their zone, or the nearest hex beside them."""
    layout, theirs = state.layout, state.spots[other].place
    if seat == other:
        raise Refusal(f"Name someone other than {table.name(seat)}.")
    if not isinstance(layout, Grid):
        return theirs
    taken, paths = occupants(state), layout.paths(state.spots[seat].place)
    free = [each for each in layout.around(theirs) if each not in layout.blocked and taken.get(each, seat) == seat]
    if not free:
        raise Refusal(f"There is no free hex next to {table.name(other)}.")
    return min(free, key=lambda each: (each not in paths, paths.get(each), each))


def put(state: Encounter, table: Table, seat: int, spot: Spot) -> Encounter:
    crew = state.crew(table)
    return replace(state, spots={**state.spots, **dict.fromkeys(crew if seat in crew else (seat,), spot)})


def place(state: Encounter, move: Place, play: Play) -> Encounter:
    require_seated(play.table, move.seat)
    to = destination(state, play.table, move.seat, move.to)
    assert state.layout
    name = None if move.seat in state.crew(play.table) else play.table.name(move.seat)
    play.tell(Moved(name, state.layout.name(to), placed=True))
    return put(state, play.table, move.seat, Spot(to))


def change_map(state: Encounter, new: EncounterMap | None, play: Play) -> Encounter:
    if new and isinstance(new.layout, Grid) and not state.rules.brief:
        raise Refusal(f"{new.name} is a grid, and the {state.scale} scale is played on zones.")
    if state.phase is Phase.PLAYING:
        play.tell(MapChanged(new.name if new else None))
    if state.turn:
        state = state.with_turn(strides=(), moved_at=play.step)
    return set_out(replace(state, map=new, spots={}, crew_spot=None), play.table)


def set_out(state: Encounter, table: Table) -> Encounter:
    """Give a place to everyone who has none: players on one side of the map, and NPCs on the other."""
    layout = state.layout
    if layout is None:
        return state
    for seat in (each for each in state.order if each not in state.spots):
        npc, crew = table.cast[seat].npc, state.crew(table)
        if isinstance(layout, Grid):
            spot = Spot(_starting_hex(state, layout, npc=npc))
        else:
            with_crew = (state.spots[each] for each in crew if seat in crew and each in state.spots)
            spot = next(with_crew, Spot(layout.places[-1]) if npc else state.crew_spot or Spot(layout.places[0]))
        state = replace(state, spots={**state.spots, seat: spot})
    return state


def _starting_hex(state: Encounter, grid: Grid, *, npc: bool) -> int:
    taken = occupants(state)
    if taken.keys() >= set(grid.places):
        raise Refusal(
            f"The map has only {len(grid.places)} open hexes, and {len(state.order)} characters need one each."
        )
    column = grid.width // 2 + _APART - 1 if npc else grid.width // 2 - _APART
    nearest = _nearest_first(grid, grid.at(min(max(column, 0), grid.width - 1), grid.height // 2))
    # Nobody starts walled off from those already there, while there is room beside them.
    joined = grid.paths(next(iter(taken))) if taken else ()
    return min((each for each in nearest if each not in taken), key=lambda each: each not in joined)


@lru_cache(4)
def _nearest_first(grid: Grid, anchor: int) -> list[int]:
    return sorted(grid.places, key=lambda each: grid.apart(each, anchor))

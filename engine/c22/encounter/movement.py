"""Moving with an action: how far it goes, and what it spends."""

from contextlib import suppress
from dataclasses import replace

from engine.c22.encounter import goals, tokens
from engine.c22.encounter.events import Milestone, Moved
from engine.c22.encounter.grid import Grid
from engine.c22.encounter.moves import Move
from engine.c22.encounter.scales import Scale
from engine.c22.encounter.state import Encounter, Spot
from engine.c22.encounter.zones import Zones
from engine.c22.sheet import Sheet, sheet_at
from engine.c22.skills import HEX_METRES, Skill
from engine.refusal import Refusal
from engine.scene.table import Play, Table


def strides(state: Encounter, sheet: Sheet, skill: Skill) -> tuple[int, ...]:
    """The moves that a movement skill earns."""
    if isinstance(state.layout, Grid):
        return (max((skill.metres or sheet.metres // 2) // HEX_METRES, 1),)
    return (1,) * (skill.links or 1) if state.layout else ()


def distance(state: Encounter, seat: int, other: int) -> str | None:
    if state.layout is None or seat == other:
        return None
    steps = state.layout.apart(state.spots[seat].place, state.spots[other].place)
    if steps is None:
        return "no way there"
    return f"{state.layout.distance_text(steps)} away" if steps else "same zone"


def can_walk(state: Encounter, table: Table) -> bool:
    """With a movement action or, in a search, with the main action in its place."""
    return state.movements_left > 0 or (state.scale is Scale.SEARCHING and state.main_left(table) > 0)


def reach(state: Encounter, table: Table) -> dict[int, int]:
    """Where the next move can go, with the hexes or the movements that it takes to arrive."""
    layout, acting, limit = state.layout, state.acting(table), _longest(state, table)
    if layout is None or not limit:
        return {}
    spot = state.spots[acting[0]]
    if isinstance(layout, Zones):
        return {to: length - spot.travelled * (to == spot.toward) for to, length in layout.exits(spot.place).items()}
    taken = tokens.occupants(state)
    return dict(sorted(each for each in layout.paths(spot.place).items() if each[1] <= limit and each[0] not in taken))


def neighbours(state: Encounter, table: Table) -> dict[int, int]:
    """Those whom the next move can end beside, and where that would be."""
    places, acting, found = reach(state, table), state.acting(table), {}
    for other in state.order if places else ():
        with suppress(Refusal):
            if (place := tokens.next_to(state, table, acting[0], other)) in places:
                found[other] = place
    return found


def move(state: Encounter, asked: Move, play: Play) -> Encounter:
    assert state.turn
    table, layout, seat = play.table, state.layout, play.seats[0]
    name = None if state.turn.seat is None else table.name(seat)
    if not _longest(state, table):
        raise Refusal(f"{name or 'The crew'} has no movement left this turn.")
    state = state.with_turn(moved_at=play.step)
    if layout is None:
        if asked.to is not None:
            raise Refusal("This encounter has no map, so a movement is spent without naming a place.")
        play.tell(Moved(name, None))
        return _spend(state, 1)
    to = tokens.destination(state, table, seat, asked.to or "")
    steps = reach(state, table).get(to)
    if steps is None:
        raise _out_of_reach(state, table, seat, to)
    if isinstance(layout, Grid):
        state, steps = _spend(state, steps, _walk(state, table)), 0
    else:
        # A long link takes what movement there is, and the rest in a later turn.
        state, steps = _spend(state, 1), steps - 1
        while steps and state.turn and (state.movements_left or state.turn.strides):
            state, steps = _spend(state, 1), steps - 1
    play.tell(Moved(name, layout.name(to), steps))
    start = state.spots[seat].place
    on_the_way = steps and isinstance(layout, Zones) and Spot(start, to, layout.exits(start)[to] - steps)
    if to == state.journeys_end and not on_the_way:
        state = goals.reach(state, Milestone.ARRIVED, play)
    return tokens.put(state, table, seat, on_the_way or Spot(to))


def _longest(state: Encounter, table: Table) -> int:
    acting = state.acting(table)
    if state.turn is None or state.turn.ending or not acting or sheet_at(table, acting[0]).down:
        return 0
    return max((_walk(state, table), *state.turn.strides))


def _walk(state: Encounter, table: Table) -> int:
    return sheet_at(table, state.acting(table)[0]).metres // HEX_METRES if can_walk(state, table) else 0


def _spend(state: Encounter, steps: int, walk: int = 0) -> Encounter:
    """The shortest move that is long enough. A skill's goes before an equal `walk`, being good for nothing else."""
    assert state.turn
    turn = state.turn
    if enough := [stride for stride in turn.strides if stride >= steps and not steps <= walk < stride]:
        left = list(turn.strides)
        left.remove(min(enough))
        return replace(state, turn=replace(turn, strides=tuple(left)))
    if state.movements_left:
        return state.with_turn(movements_used=turn.movements_used + 1)
    return state.with_turn(main_used=turn.main_used + 1)


def _out_of_reach(state: Encounter, table: Table, seat: int, to: int) -> Refusal:
    layout = state.layout
    assert layout
    steps, place = layout.paths(state.spots[seat].place).get(to), layout.name(to)
    if steps is None:
        return Refusal(f"There is no way to {place} from where {table.name(seat)} is.")
    if not steps:
        return Refusal(f"{table.name(seat)} is already at {place}.")
    limit = layout.distance_text(_longest(state, table)) if isinstance(layout, Grid) else "one link"
    return Refusal(f"{place} is {layout.distance_text(steps)} away, and this move can go {limit} at most.")

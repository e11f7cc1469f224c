"""The four ways to win."""

from dataclasses import replace

from engine.armournaut.battle.maps import BattleMap
from engine.armournaut.battle.state import Battle, Result, Victory
from engine.armournaut.sides import Side, higher, with_side
from engine.text import Vocabulary

MORALE_SEGMENTS = 3
HOLDING_SEGMENTS = 3
HOLDING_TURNS = 3

VICTORIES = Vocabulary(
    "a victory condition",
    {**{each.value: each for each in Victory}, "Key": Victory.KEY},
    "They are Majority, Key segment, Morale and Holding.",
)


def in_force(state: Battle) -> tuple[Victory, ...]:
    chosen = state.chosen_victories
    if chosen is None:
        head_start = any(state.map.holders.count(side) >= HOLDING_SEGMENTS for side in Side)
        chosen = tuple(each for each in Victory if not (each is Victory.HOLDING and head_start))
    return tuple(each for each in Victory if each in chosen and (each is not Victory.KEY or state.map.has_key))


def on_map(state: Battle, battle_map: BattleMap) -> Battle:
    """Move to another map. The GM's own choices go along, and the old map's defaults don't."""
    moved = replace(state, map=battle_map, holders=battle_map.holders, chosen_victories=None)
    chosen, usual = set(in_force(state)), set(in_force(replace(state, chosen_victories=None)))
    if chosen == usual:
        return moved
    return replace(moved, chosen_victories=tuple(sorted(set(in_force(moved)) - (usual - chosen) | (chosen - usual))))


def has_key(state: Battle, side: Side) -> bool:
    return any(taker is side for taker, _ in state.keys_taken)


def majority(state: Battle) -> int:
    return len(state.holders) // 2 + 1


def keys_to_take(state: Battle, side: Side) -> list[int]:
    return [index for index, each in enumerate(state.map.segments) if each.key and each.holder is not side]


def note_capture(state: Battle, side: Side, segment: int) -> Battle:
    """Count a segment that has just been taken towards the Key and Morale victories."""
    if Victory.KEY in in_force(state) and segment in keys_to_take(state, side):
        state = replace(state, keys_taken=(*state.keys_taken, (side, segment)))
    was_theirs = side.other in (state.map.segments[segment].holder, state.turn_holders[segment])
    if was_theirs and segment not in state.taken[side]:
        state = replace(state, taken=with_side(state.taken, side, (*state.taken[side], segment)))
    return state


def count_streaks(state: Battle) -> Battle:
    left, right = (state.streak[side] + 1 if len(state.held(side)) >= HOLDING_SEGMENTS else 0 for side in Side)
    return replace(state, streak=(left, right))


def at_once(state: Battle) -> Result | None:
    return _check(state, Victory.KEY, Victory.MORALE)


def wins_by_taking(state: Battle, side: Side, segment: int) -> bool:
    """Whether that one capture would win the battle at once."""
    after = note_capture(state, side, segment)
    return state.holders[segment] is not side and any(
        _met(after, side, way) and not _met(state, side, way)
        for way in in_force(state)
        if way in (Victory.KEY, Victory.MORALE)
    )


def at_end_of_turn(state: Battle) -> Result | None:
    if state.turn_limit is not None and state.period >= state.turn_limit:
        return _check(state, Victory.MAJORITY, Victory.HOLDING) or Result(None)
    return _check(state, Victory.HOLDING)


def when_called(state: Battle) -> Result:
    """A victory can be waiting for the rest of a simultaneous turn's attacks, and it comes before the count."""
    return replace(at_once(state) or _check(state, Victory.MAJORITY) or Result(None), declared=True)


def _met(state: Battle, side: Side, victory: Victory) -> bool:
    match victory:
        case Victory.MAJORITY:
            return len(state.held(side)) >= majority(state)
        case Victory.KEY:
            return has_key(state, side)
        case Victory.MORALE:
            return len(state.taken[side]) >= MORALE_SEGMENTS
        case Victory.HOLDING:
            return state.streak[side] >= HOLDING_TURNS


def _check(state: Battle, *victories: Victory) -> Result | None:
    checked = [each for each in in_force(state) if each in victories]
    met = [tuple(each for each in checked if _met(state, side, each)) for side in Side]
    if not any(met):
        return None
    winner = higher((len(state.held(Side.LEFT)), len(state.held(Side.RIGHT)))) if all(met) else Side(not met[0])
    return Result(winner, tuple(dict.fromkeys(met[0] + met[1])) if winner is None else met[winner])

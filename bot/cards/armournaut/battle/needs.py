"""Who is ahead in a battle and what each side needs, in words and names."""

from collections.abc import Iterator

from bot.cards.armournaut.exchanges import MARKS
from bot.cards.text import bold, count, lines, plain
from engine.armournaut.battle import ground, victory
from engine.armournaut.battle.state import Battle, Victory
from engine.armournaut.sides import Side
from engine.text import listed


def lead_text(state: Battle) -> str:
    fewer, more = sorted(len(state.held(side)) for side in Side)
    if state.leader is None:
        return f"Level at {more}–{fewer}"
    return f"{plain(state.map.side_name(state.leader))} ahead, {more}–{fewer}"


def needs_text(state: Battle, *, nearest: bool = False) -> str:
    """Each side's ways to win, the nearest first, or only that one."""
    ways = [[way for _, way in sorted(_ways(state, side))] for side in Side]
    needs = [listed(each[:1] if nearest else each, "or") or "the GM's word" for each in ways]
    lead = "nearest win" if nearest and any(each[1:] for each in ways) else "to win"
    if needs[0] == needs[1]:
        return f"-# {lead.capitalize()}: {needs[0]}."
    return lines(*(f"-# {MARKS[side]} {_side(state, side)}, {lead}: {needs[side]}." for side in Side))


def warnings(state: Battle) -> str:
    """What would end the battle, and why a key segment is out of reach."""
    winning = [
        [each for each in ground.targets(state, side) if victory.wins_by_taking(state, side, each)] for side in Side
    ]
    by = (
        {"either side": winning[0]}
        if winning[0] == winning[1]
        else {_side(state, side): winning[side] for side in Side}
    )
    told = [f"-# ⚠️ One more capture wins it for {who}: {_segments(state, each)}." for who, each in by.items() if each]
    locked = {side: [each for each in _keys(state, side) if not ground.origins(state, side, each)] for side in Side}
    if keys := sorted({each for side in Side for each in locked[side]}):
        who = "Nobody can" if all(locked.values()) else f"{_side(state, Side(not locked[Side.LEFT]))} can't"
        told.append(f"-# 🔒 {who} attack {_segments(state, keys)} without a segment held since the turn began.")
    return lines(*told)


def stakes(state: Battle, segment: int) -> str | None:
    """A warning if whoever loses the fight for the segment may lose the battle with it. It is not yet escaped."""
    losers = [side.other for side in Side if victory.wins_by_taking(state, side, segment)]
    if not losers:
        return None
    if len(losers) == len(Side):
        return "Whoever loses this loses the battle"
    return f"Losing this loses the battle for {state.map.side_name(losers[0])}"


def _ways(state: Battle, side: Side) -> Iterator[tuple[int, str]]:
    """Each way that is still open, after a rough count of the captures and turns that it takes."""
    ways, held = victory.in_force(state), len(state.held(side))
    turns_left = state.turn_limit - max(state.period, 1) + 1 if state.turn_limit else None
    if Victory.KEY in ways and (keys := victory.keys_to_take(state, side)):
        yield 1, "keep the key that was taken" if victory.has_key(state, side) else f"take {_segments(state, keys)}"
    if Victory.MORALE in ways:
        taken = len(state.taken[side])
        more = max(1, victory.MORALE_SEGMENTS - taken)
        enemy_segments = count(more, f"{'more ' * bool(taken)}enemy segment")
        yield (
            more + 3 * max(0, more - len(state.held(side.other))),
            f"take {enemy_segments} {'this' if taken else 'in one'} turn",
        )
    turns = victory.HOLDING_TURNS - state.streak[side]
    if Victory.HOLDING in ways and (turns_left is None or turns <= turns_left):
        lasting = "to the end of this turn" if turns == 1 else f"for {turns} {'more ' * bool(state.streak[side])}turns"
        yield turns + max(0, victory.HOLDING_SEGMENTS - held), f"hold {victory.HOLDING_SEGMENTS} segments {lasting}"
    if Victory.MAJORITY in ways:
        when = f"after turn {state.turn_limit}" if state.turn_limit else "when the GM calls time"
        yield (
            (turns_left or 9) + max(0, victory.majority(state) - held),
            f"hold {victory.majority(state)} segments {when}",
        )


def _keys(state: Battle, side: Side) -> list[int]:
    return [index for index, each in enumerate(state.map.segments) if each.key and state.holders[index] is not side]


def _segments(state: Battle, indexes: list[int]) -> str:
    names = [bold(state.map.segments[index].name) for index in indexes]
    return listed(names if len(names) <= 3 else [*names[:2], f"one of {len(names) - 2} others"], "or")


def _side(state: Battle, side: Side) -> str:
    return bold(state.map.side_name(side))

"""What the ground allows and gives: targets, launch points, benefits and defences."""

from collections.abc import Collection
from dataclasses import replace

from engine.armournaut.battle.maps import Holders, Terrain
from engine.armournaut.battle.moves import NOWHERE, Attack
from engine.armournaut.battle.state import Assault, AttackPlan, Battle, Bonus
from engine.armournaut.dice import MAX_POOL, Modifier, Roller
from engine.armournaut.sides import Pair, Side, pair
from engine.armournaut.skills import TACTICS, Skill
from engine.campaign.house_rules import Defending
from engine.records import record
from engine.refusal import Refusal
from engine.scene.table import Table

DEPOT_POINTS = 1
EXTRA_DICE: dict[tuple[Terrain | None, Skill], int] = {
    (Terrain.HIGH_GROUND, Skill.GUNNERY): 1,
    (Terrain.HIGH_GROUND, Skill.DETECT): 1,
    (Terrain.HIGH_GROUND, Skill.SMALL_ARMS): 1,
    (Terrain.BLIND_ZONE, Skill.STEALTH): 2,
}


@record
class Defence:
    roller: Roller
    certain: bool  # Interfacing in the side's own Command Relay


def terrain_at(state: Battle, segment: int | None) -> Terrain | None:
    return None if segment is None else state.map.segments[segment].terrain


def origins(state: Battle, side: Side, target: int) -> list[int | None]:
    """Where an attack on the target can be launched from. None is no segment at all."""
    if state.map.foothold and state.map.segments[target].key:
        return [index for index in state.held(side) if index not in state.changed_hands]
    return [None, *state.held(side)]


def targets(state: Battle, side: Side, bonus: Bonus | None = None) -> list[int]:
    """What a side can attack now, with an action or with the bonus attack."""
    closed = state.under_attack | ({bonus.won} if bonus else set())
    unheld = (index for index, holder in enumerate(state.holders) if holder is not side and index not in closed)
    return [index for index in unheld if origins(state, side, index)]


def boosted(state: Battle, roller: Roller, index: int | None) -> Roller:
    """A roller with the dice of a segment that their side holds. No pool goes below 1 or above the largest."""
    if index is None:
        return roller
    segment = state.map.segments[index]
    own = ((segment.name, each.dice) for each in segment.boons if each.skill is roller.skill)
    for source, dice in ((segment.terrain, EXTRA_DICE.get((segment.terrain, roller.skill), 0)), *own):
        if extra := dice and max(1 - roller.pool, min(dice, MAX_POOL - roller.pool)):
            roller = replace(roller, modifiers=(*roller.modifiers, Modifier(str(source), extra)))
    return roller


def _flanked(roller: Roller, attack_from: Terrain | None) -> Roller:
    if attack_from is not Terrain.FLANKING or roller.pool == 1:
        return roller
    return replace(roller, modifiers=(*roller.modifiers, Modifier("flanked", -(roller.pool // 2))))


def require_target(
    state: Battle, side: Side, target: int, bonus: Bonus | None = None, sealed: Collection[int] = ()
) -> None:
    """`sealed` holds the targets that the side has sealed already."""
    name = segment_name(state, target)
    if state.holders[target] is side:
        raise Refusal(f"Your side already holds {name}.")
    if assaults := state.assaults_on(target):
        raise Refusal(f"{assaults[0].name} is already attacking {name}. Choose another target, or wait for the result.")
    if target in sealed:
        raise Refusal(f"Your side has already sealed an attack on {name}. Choose another target.")
    if bonus and target == bonus.won:
        raise Refusal(f"A bonus attack must be on a segment other than {name}.")


def plan_attack(state: Battle, table: Table, seats: tuple[int, ...], move: Attack) -> tuple[int, AttackPlan]:
    """Check how one of `seats` attacks, and fill in the best attacker and origin where none is named."""
    side = state.side_of(seats[0])
    if move.skill not in TACTICS:
        raise Refusal(f"{move.skill} has no tactic. Choose one of the 20 skills.")
    if move.seat not in (None, *seats):
        raise Refusal("That character isn't yours, or has no action left.")
    name = segment_name(state, move.target)
    allowed = origins(state, side, move.target)
    if move.origin is not None:
        allowed = [origin for origin in allowed if origin == (None if move.origin == NOWHERE else move.origin)]
    if not allowed and state.map.foothold and state.map.segments[move.target].key:
        raise Refusal(f"{name} is a key segment: launch from one that your side has held since the turn began.")
    if not allowed:
        raise Refusal("An attack can be launched only from a segment that your side holds.")

    def strength(option: tuple[int, int | None]) -> int:
        pool = boosted(state, state.roller(table, option[0], move.skill), option[1]).pool
        return 2 * pool if terrain_at(state, option[1]) is Terrain.FLANKING else pool

    attackers = seats if move.seat is None else (move.seat,)
    seat, origin = max(((seat, origin) for seat in attackers for origin in allowed), key=strength)
    return seat, AttackPlan(move.target, move.skill, origin)


def segment_name(state: Battle, segment: int | None) -> str:
    if segment is None or segment not in range(len(state.holders)):
        raise Refusal("Choose one of this map's segments.")
    return state.map.segments[segment].name


def attacker(state: Battle, table: Table, seat: int, plan: AttackPlan) -> Roller:
    return boosted(state, state.roller(table, seat, plan.skill), plan.origin)


def clash_rollers(state: Battle, table: Table, first: Assault, second: Assault) -> Pair[Roller]:
    def roller(own: Assault, other: Assault) -> Roller:
        return _flanked(attacker(state, table, own.seat, own.plan), terrain_at(state, other.plan.origin))

    return pair(first.side, roller(first, second), roller(second, first))


def stand(state: Battle, holders: Holders, segment: int, roller: Roller) -> Defence:
    """A roller in a segment, with its benefit if their side holds it."""
    held = segment if holders[segment] is state.side_of(roller.seat) else None
    return Defence(
        boosted(state, roller, held), terrain_at(state, held) is Terrain.RELAY and roller.skill is Skill.INTERFACING
    )


def defence(state: Battle, table: Table, holders: Holders, plan: AttackPlan, seat: int, skill: Skill) -> Defence:
    held = stand(state, holders, plan.target, state.roller(table, seat, skill))
    return Defence(_flanked(held.roller, terrain_at(state, plan.origin)), held.certain)


def opposing_skills(state: Battle, skill: Skill) -> tuple[Skill, ...]:
    """Those that may meet a tactic, the usual one first."""
    usual = TACTICS[skill].opposed_by
    return tuple(dict.fromkeys((*usual, *Skill))) if state.defending is Defending.ANY_SKILL else usual


def defences(state: Battle, table: Table, side: Side, holders: Holders, plan: AttackPlan) -> list[Defence]:
    """The ways for `side` to meet an attack, the best first. Those with the same user and the same pool are one."""
    distinct: dict[tuple[int, int | None], Defence] = {}
    for skill in opposing_skills(state, plan.skill):
        for seat in state.present(side):
            option = defence(state, table, holders, plan, seat, skill)
            distinct.setdefault((table.cast[seat].user_id, None if option.certain else option.roller.pool), option)
    return sorted(distinct.values(), key=lambda option: (not option.certain, -option.roller.pool))


def open_defences(state: Battle, table: Table, assault: Assault) -> list[Defence]:
    return defences(state, table, assault.side.other, assault.holders, assault.plan)


def killboxes(state: Battle, side: Side, holders: Holders, target: int) -> list[int]:
    """The hostile Killboxes that an attack by `side` must pass."""
    on_the_way = (*state.map.segments[target].behind, target)
    return [each for each in on_the_way if terrain_at(state, each) is Terrain.KILLBOX and holders[each] is side.other]


def crisis_segments(state: Battle, side: Side) -> list[int]:
    return [index for index in state.held(side) if index not in state.under_attack]

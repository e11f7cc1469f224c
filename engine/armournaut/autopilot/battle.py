"""A battle's choices outside the exchange. Worth is counted in plain segments."""

import math
from random import Random

from engine.armournaut.autopilot import hazards
from engine.armournaut.autopilot.bluff import win_chance
from engine.armournaut.battle import ground, victory
from engine.armournaut.battle.maps import Terrain
from engine.armournaut.battle.moves import NOWHERE, Attack, ChooseOrder, Defend, Pass
from engine.armournaut.battle.state import Assault, AttackPlan, Battle, Victory
from engine.armournaut.contest import Spend, best
from engine.armournaut.dice import Roller
from engine.armournaut.sides import Side
from engine.armournaut.skills import TACTICS, Skill
from engine.scene.table import Table

_VICTORY = 10.0
_TERRAIN: dict[Terrain | None, float] = {
    Terrain.FLANKING: 0.8,
    Terrain.BLIND_ZONE: 0.4,
    Terrain.KILLBOX: 0.3,
    Terrain.HIGH_GROUND: 0.2,
    Terrain.DEPOT: 0.1,
}
_A_DIE, _A_NOTE = 0.2, 0.2  # of a GM's own benefits; a note is taken to be a small gain
_HELPED_BY_GROUND = (Skill.STEALTH, Skill.GUNNERY, Skill.DETECT, Skill.SMALL_ARMS)
_TACTICS_WEIGHED = 3
_KEENNESS = 0.05

Champions = dict[Skill, Roller]


def order(state: Battle, side: Side) -> ChooseOrder:
    """First if someone could win outright this turn. Otherwise second, for the last word on what is held."""
    sudden = any(_prize(state, each, target) >= _VICTORY / 3 for each in Side for target in ground.targets(state, each))
    return ChooseOrder(side if sudden else side.other)


def attack(state: Battle, table: Table, seats: tuple[int, ...], targets: list[int], rng: Random) -> Attack | Pass:
    if not targets:
        return Pass()
    side = state.side_of(seats[0])
    own, theirs = _champions(state, table, seats), _champions(state, table, state.teams[side.other])

    def edge(skill: Skill) -> tuple[float, float]:
        return win_chance(
            own[skill].pool, max(theirs[each].pool for each in ground.opposing_skills(state, skill))
        ), rng.random()

    # Weighing every tactic against every target would hold up other tables' moves.
    boons = sorted(
        (each for index in state.held(side) for each in state.map.segments[index].boons), key=lambda b: b.dice
    )
    helped = [each.skill for each in boons if each.dice > 0 and each.skill in TACTICS][-_TACTICS_WEIGHED:]
    skills = dict.fromkeys([*sorted(TACTICS, key=edge)[-_TACTICS_WEIGHED:], *_HELPED_BY_GROUND, *helped])
    options = []
    for target in targets:
        prize = _prize(state, side, target)
        # A defender who wins takes an unheld segment, but gains nothing where it holds one already.
        price = _prize(state, side.other, target) if state.holders[target] is None else 0
        # An even fight for open ground beats sitting still, but only a side that is behind stakes the battle on one.
        keenness = _KEENNESS * prize if price < _VICTORY or state.leader is side.other else 0
        for skill in skills:
            seat, plan = ground.plan_attack(state, table, seats, Attack(target, skill, own[skill].seat))
            wins = _attack_chance(state, table, seat, plan, theirs)
            gain = (wins * (prize + keenness) - (1 - wins) * price) * _past_killboxes(state, table, seat, plan, theirs)
            options.append((gain, rng.random(), seat, plan))
    gain, _, seat, plan = max(options, key=lambda option: option[:2])
    if gain <= 0 and state.leader is not side.other:
        return Pass()
    return Attack(plan.target, plan.skill, seat, NOWHERE if plan.origin is None else plan.origin)


def defend(state: Battle, table: Table, assault: Assault) -> Defend:
    chosen = ground.open_defences(state, table, assault)[0].roller
    return Defend(chosen.seat, chosen.skill)


def crisis(state: Battle, table: Table, side: Side, rng: Random) -> Spend | None:
    """Points are kept for when the other side is level or ahead, or is on its way to a win by Holding."""
    segments = ground.crisis_segments(state, side.other)
    if not segments or (state.leader is side and not state.streak[side.other]):
        return None
    segment = max(segments, key=lambda each: _worth(state, each))
    rollers = _champions(state, table, state.teams[side.other])
    stands = (ground.stand(state, state.holders, segment, rollers[skill]) for skill in hazards.SKILLS)
    pools = {each.roller.skill: each.roller.pool for each in stands if not each.certain}
    return hazards.hardest(pools, state.difficulty, segment, rng)


def _champions(state: Battle, table: Table, seats: tuple[int, ...]) -> Champions:
    return {skill: best(state.roller(table, seat, skill) for seat in seats) for skill in Skill}


def _under_way(state: Battle, side: Side) -> int:
    """The side's open attacks and unmade bonus attacks."""
    return sum(each.side is side for each in state.assaults) + sum(
        state.side_of(each.seat) is side for each in state.bonuses
    )


def _attack_chance(state: Battle, table: Table, seat: int, plan: AttackPlan, theirs: Champions) -> float:
    defences = [
        ground.defence(state, table, state.holders, plan, theirs[skill].seat, skill)
        for skill in ground.opposing_skills(state, plan.skill)
    ]
    if any(each.certain for each in defences):
        return 0
    return win_chance(ground.attacker(state, table, seat, plan).pool, max(each.roller.pool for each in defences))


def _past_killboxes(state: Battle, table: Table, seat: int, plan: AttackPlan, theirs: Champions) -> float:
    killboxes = ground.killboxes(state, state.side_of(seat), state.holders, plan.target)
    # The pilot wins ties, which is worth about a die.
    pilot = state.roller(table, seat, Skill.PILOTING).pool + 1
    return math.prod(win_chance(pilot, ground.boosted(state, theirs[Skill.GUNNERY], each).pool) for each in killboxes)


def _worth(state: Battle, segment: int) -> float:
    """An attacker picks the skill, so only a segment's best boon counts, and a loss only if it has no gain."""
    place = state.map.segments[segment]
    dice = max((each.dice for each in place.boons), default=0)
    return 1 + _TERRAIN.get(place.terrain, 0) + _A_DIE * max(dice, -2) + _A_NOTE * bool(place.note)


def _prize(state: Battle, side: Side, target: int) -> float:
    """What taking a segment does for a side: the ground, the other side's loss, and each way of winning."""
    ways, theirs = victory.in_force(state), state.holders[target] is side.other
    prize = _worth(state, target) * (1 + theirs)
    after = victory.note_capture(state, side, target)
    if victory.has_key(after, side):
        return prize + _VICTORY
    if Victory.MORALE in ways and len(after.taken[side]) > len(state.taken[side]):
        further = victory.MORALE_SEGMENTS - len(after.taken[side])
        actions = len(state.ready(side)) + _under_way(state, side)
        if further < min(actions, len(state.held(side.other)) + (not theirs)):
            prize += _VICTORY / (1 + max(0, further))
    if Victory.HOLDING in ways:
        if len(state.held(side)) == victory.HOLDING_SEGMENTS - 1:
            prize += 1 + state.streak[side]
        if theirs and len(state.held(side.other)) >= victory.HOLDING_SEGMENTS:
            prize += 1 + state.streak[side.other]
    if Victory.MAJORITY in ways and state.period == state.turn_limit:
        makes = len(state.held(side)) + 1 == victory.majority(state)
        breaks = theirs and len(state.held(side.other)) == victory.majority(state)
        prize += _VICTORY / 4 * (makes + breaks)
    return prize

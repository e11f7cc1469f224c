"""A pursuit's choices outside the exchange."""

from random import Random

from engine.armournaut.autopilot import hazards
from engine.armournaut.autopilot.bluff import win_chance
from engine.armournaut.contest import Roll, Spend
from engine.armournaut.pursuit.state import PickSkill, Pursuit
from engine.armournaut.sides import Side
from engine.armournaut.skills import Skill
from engine.scene.table import Table


def start_round(state: Pursuit, table: Table) -> PickSkill | Roll:
    """Rolls the test that is shown, unless another is better."""

    def prospects(skill: Skill | None) -> float:
        own, theirs = state.rollers(table, skill)
        return win_chance(own.pool, theirs.pool)

    best = max(Skill, key=prospects)
    return PickSkill(best) if prospects(best) > prospects(None) else Roll()


def obstacle(state: Pursuit, table: Table, side: Side, rng: Random) -> Spend | None:
    """Points are kept for when the other side has won something and is level or ahead."""
    if not state.score[side.other] or state.leader is side:
        return None
    roller = state.teams[side.other][0]
    pools = {skill: state.roller(table, roller, skill).pool for skill in hazards.SKILLS}
    return hazards.hardest(pools, state.difficulty, None, rng)

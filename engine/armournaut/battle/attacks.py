"""An attack, from being shown to the segment it decides."""

from dataclasses import replace

from engine.armournaut.battle import ground, victory
from engine.armournaut.battle.events import (
    AttackLapsed,
    AttackShown,
    BonusEarned,
    KillboxFired,
    Passed,
    RelayHeld,
    SegmentDecided,
)
from engine.armournaut.battle.ground import Defence
from engine.armournaut.battle.maps import ENEMY
from engine.armournaut.battle.state import MAX_BONUS_CHAIN, Assault, AttackPlan, Battle, Bonus, SealedAction
from engine.armournaut.dice import roll_openly
from engine.armournaut.exchange import Verdict
from engine.armournaut.rules import throw_dice
from engine.armournaut.sides import Side, pair
from engine.armournaut.skills import Skill
from engine.campaign.house_rules import Defending
from engine.scene.secrets import SecretId
from engine.scene.table import Play


def show(state: Battle, seat: int, plan: AttackPlan, play: Play, chain: int = 0) -> Battle:
    assault = Assault(state.side_of(seat), seat, play.table.name(seat), plan, state.holders, chain)
    play.tell(AttackShown(assault))
    return replace(state, assaults=(*state.assaults, assault), spent=state.spent + (() if chain else (seat,)))


def give_up(state: Battle, seats: tuple[int, ...], play: Play) -> Battle:
    play.tell(Passed(tuple(map(play.table.name, seats))))
    return replace(state, spent=state.spent + seats)


def seal(state: Battle, seat: int, plan: AttackPlan | None, play: Play) -> Battle:
    play.secrets[SecretId(seat)] = SealedAction(plan)
    return replace(state, sealed=(*state.sealed, state.side_of(seat)))


def unseal(state: Battle, play: Play) -> Battle:
    """Show both sealed actions, the players' first. A crisis may have taken a launch point meanwhile."""
    for seat in sorted((whose.seat for whose in play.secrets), key=state.side_of):
        action, side = play.secrets.pop(SecretId(seat)), state.side_of(seat)
        assert isinstance(action, SealedAction)
        if (plan := action.plan) is None:
            state = give_up(state, (seat,), play)
            continue
        origins = ground.origins(state, side, plan.target)
        if origins and state.holders[plan.target] is not side:
            state = show(state, seat, plan if plan.origin in origins else replace(plan, origin=origins[0]), play)
        else:
            play.tell(AttackLapsed(play.table.name(seat), plan.target))
    return replace(state, sealed=())


def press(state: Battle, play: Play) -> Battle | None:
    """Take the first attack one stage further. None means that the defenders must be asked."""
    for assault in state.assaults[: 2 if state.clash else 1]:
        if assault.seat not in state.seats or state.holders[assault.plan.target] is assault.side:
            play.tell(AttackLapsed(assault.name, assault.plan.target))
            return _without(state, assault)
        if not assault.past_killboxes:
            return _run_killboxes(state, assault, play)
    if state.clash:
        return throw_dice(state, ground.clash_rollers(state, play.table), ENEMY, play)
    options = ground.open_defences(state, play.table)
    if state.defending is Defending.BEST or (state.defending is Defending.ASK and len(options) == 1):
        return defend(state, options[0], play)
    return None


def defend(state: Battle, defence: Defence, play: Play) -> Battle:
    assault = state.assaults[0]
    if defence.certain:
        play.tell(RelayHeld(assault.plan.target, defence.roller.name))
        return _without(state, assault)
    attacker = ground.attacker(state, play.table, assault.seat, assault.plan)
    return throw_dice(state, pair(assault.side, attacker, defence.roller), assault.side.other, play)


def decide(state: Battle, winner: Side | None, verdict: Verdict | None, play: Play) -> Battle:
    assault = state.assaults[0]
    segment = assault.plan.target
    state = replace(state, assaults=state.assaults[2 if state.clash else 1 :])
    changed = winner is not None and state.holders[segment] is not winner
    play.tell(SegmentDecided(segment, winner, changed))
    if winner is None:
        return state
    if changed:
        state = victory.note_capture(hand_over(state, segment, winner), winner, segment)
    if verdict is None or verdict.caller is None:
        return state
    roller, capped = verdict.rollers[winner], assault.chain == MAX_BONUS_CHAIN
    if not victory.at_once(state):
        play.tell(BonusEarned(roller.name, capped))
    if capped:
        return state
    # A run of bonus attacks is played out before one that the other half of a simultaneous pair earned.
    bonus = Bonus(roller.seat, segment, assault.chain + 1)
    return replace(state, bonuses=(bonus, *state.bonuses) if assault.chain else (*state.bonuses, bonus))


def hand_over(state: Battle, segment: int, holder: Side | None) -> Battle:
    holders = (*state.holders[:segment], holder, *state.holders[segment + 1 :])
    return replace(state, holders=holders, changed_hands=(*state.changed_hands, segment))


def _run_killboxes(state: Battle, assault: Assault, play: Play) -> Battle:
    for killbox in ground.killboxes(state, assault.side, assault.holders, assault.plan.target):
        gunner = roll_openly(state.best_roller(play.table, assault.side.other, Skill.GUNNERY), play)
        pilot = roll_openly(state.roller(play.table, assault.seat, Skill.PILOTING), play)
        stopped = gunner.successes > pilot.successes
        play.tell(KillboxFired(killbox, gunner, pilot, stopped))
        if stopped:
            return _without(state, assault)
    through = replace(assault, past_killboxes=True)
    return replace(state, assaults=tuple(through if each is assault else each for each in state.assaults))


def _without(state: Battle, assault: Assault) -> Battle:
    return replace(state, assaults=tuple(each for each in state.assaults if each is not assault), skipped=())

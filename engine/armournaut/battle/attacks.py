"""An attack, from being shown to the segment it decides."""

from dataclasses import replace

from engine.armournaut import open_exchanges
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
from engine.armournaut.battle.state import MAX_BONUS_CHAIN, Assault, AttackPlan, Battle, Bonus
from engine.armournaut.dice import roll_openly
from engine.armournaut.exchange import Verdict
from engine.armournaut.sides import Side, pair
from engine.armournaut.skills import Skill
from engine.campaign.house_rules import Defending
from engine.scene.table import Play


def show(state: Battle, seat: int, plan: AttackPlan, play: Play, chain: int = 0) -> Battle:
    assault = Assault(state.side_of(seat), seat, play.table.name(seat), plan, state.holders, chain)
    play.tell(AttackShown(assault))
    return replace(state, assaults=(*state.assaults, assault), spent=state.spent + (() if chain else (seat,)))


def give_up(state: Battle, seats: tuple[int, ...], play: Play) -> Battle:
    play.tell(Passed(tuple(map(play.table.name, seats))))
    return replace(state, spent=state.spent + seats)


def press(state: Battle, play: Play) -> Battle:
    """Take each attack as far as it goes without a decision."""
    for segment in dict.fromkeys(assault.plan.target for assault in state.assaults):
        if _needs_dice(state, segment):
            state = _press(state, segment, play)
    return state


def undefended(state: Battle) -> list[Assault]:
    """The attacks whose defence has yet to be chosen."""
    return [each for each in state.assaults if each.past_killboxes and _needs_dice(state, each.plan.target)]


def defend(state: Battle, assault: Assault, defence: Defence, play: Play) -> Battle:
    segment, side = assault.plan.target, assault.side.other
    if defence.certain:
        play.tell(RelayHeld(segment, defence.roller.name))
        return _without(open_exchanges.close(state, segment, play, winner=side), assault)
    return open_exchanges.roll(_launched(state, assault, play), segment, side, defence.roller, play)


def decide(state: Battle, segment: int, winner: Side | None, verdict: Verdict | None, play: Play) -> Battle:
    assaults = state.assaults_on(segment)
    state = _without(state, *assaults)
    changed = winner is not None and state.holders[segment] is not winner
    play.tell(SegmentDecided(segment, winner, changed))
    if winner is None:
        return state
    if changed:
        state = victory.note_capture(hand_over(state, segment, winner), winner, segment)
    if verdict is None or verdict.caller is None:
        return state
    roller, capped = verdict.rollers[winner], assaults[0].chain == MAX_BONUS_CHAIN
    if not victory.at_once(state):
        play.tell(BonusEarned(roller.name, capped))
    bonus = Bonus(roller.seat, segment, assaults[0].chain + 1, play.step)
    return state if capped else replace(state, bonuses=(*state.bonuses, bonus))


def hand_over(state: Battle, segment: int, holder: Side | None) -> Battle:
    holders = (*state.holders[:segment], holder, *state.holders[segment + 1 :])
    return replace(state, holders=holders, changed_hands=(*state.changed_hands, segment))


def _needs_dice(state: Battle, segment: int) -> bool:
    opened = state.exchange_for(segment)
    return not (state.is_void(segment) or (opened and all(opened.rolled)))


def _press(state: Battle, segment: int, play: Play) -> Battle:
    for assault in state.assaults_on(segment):
        if assault.seat not in state.seats or state.holders[segment] is assault.side:
            play.tell(AttackLapsed(assault.name, segment))
            state = _without(open_exchanges.close(state, segment, play), assault)
        elif not assault.past_killboxes:
            state = _run_killboxes(state, assault, play)
    match state.assaults_on(segment):
        case [first, second]:
            return open_exchanges.throw(
                state, segment, ground.clash_rollers(state, play.table, first, second), ENEMY, play
            )
        case [assault]:
            best, *others = ground.open_defences(state, play.table, assault)
            asking = others and state.defending is not Defending.BEST
            return _launched(state, assault, play) if asking else defend(state, assault, best, play)
    return state


def _launched(state: Battle, assault: Assault, play: Play) -> Battle:
    """Throw the attacker's dice, unless they have been."""
    if state.exchange_for(segment := assault.plan.target):
        return state
    attacker = ground.attacker(state, play.table, assault.seat, assault.plan)
    return open_exchanges.throw(state, segment, pair(assault.side, attacker, None), assault.side.other, play)


def _run_killboxes(state: Battle, assault: Assault, play: Play) -> Battle:
    guns = state.best_roller(play.table, assault.side.other, Skill.GUNNERY)
    for killbox in ground.killboxes(state, assault.side, assault.holders, assault.plan.target):
        gunner = roll_openly(ground.boosted(state, guns, killbox), play)
        pilot = roll_openly(state.roller(play.table, assault.seat, Skill.PILOTING), play)
        stopped = gunner.successes > pilot.successes
        play.tell(KillboxFired(killbox, gunner, pilot, stopped))
        if stopped:
            return _without(state, assault)
    through = replace(assault, past_killboxes=True)
    return replace(state, assaults=tuple(through if each is assault else each for each in state.assaults))


def _without(state: Battle, *assaults: Assault) -> Battle:
    others = tuple(each for each in state.assaults if each not in assaults)
    return replace(state, assaults=others, skipped=state.skipped if others else ())

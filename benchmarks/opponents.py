"""Simple players to measure the autopilot against."""

from engine.armournaut.battle import actions, ground, sealing
from engine.armournaut.battle.moves import NOWHERE, Attack, ChooseOrder, Defend, Pass
from engine.armournaut.battle.state import Battle
from engine.armournaut.contest import Contest, Roll
from engine.armournaut.dice import successes
from engine.armournaut.exchange import Answer, Claim, Hand
from engine.armournaut.sides import Side
from engine.armournaut.skills import TACTICS
from engine.scene.autopilot import Cue, Player
from engine.scene.secrets import SecretId


def at_random(cue: Cue[Contest]) -> object:
    """Any claim, answer, target, tactic or defence, each as likely as the next. A pass counts as one more target."""
    state, moves, rng = cue.view.state, cue.decision.moves, cue.rng
    if Claim in moves:
        return Claim(rng.choice(_hand(cue).legal_claims))
    if Answer in moves:
        return Answer(rng.random() < 0.5)
    if Roll in moves:
        return Roll()
    assert isinstance(state, Battle)
    if Attack in moves:
        side, sealed = state.side_of(cue.seat), sealing.orders_of(cue.view.secrets, [cue.seat])
        targets = ground.targets(state, side, state.bonus(cue.decision.subject))
        if (target := rng.choice([None, *(each for each in targets if each not in sealed.targets)])) is None:
            return Pass()
        origin = rng.choice(ground.origins(state, side, target))
        return Attack(target, rng.choice(list(TACTICS)), None, NOWHERE if origin is None else origin)
    if Defend in moves:
        assault = actions.assault_for(state, cue.decision.subject)
        defender = rng.choice(ground.open_defences(state, cue.view.table, assault)).roller
        return Defend(defender.seat, defender.skill)
    return ChooseOrder(rng.choice(list(Side)))


def truthful(call_rate: float) -> Player[Contest]:
    def choose(cue: Cue[Contest]) -> object:
        if Claim in cue.decision.moves:
            return Claim(successes(_hand(cue).dice))
        return Answer(cue.rng.random() < call_rate) if Answer in cue.decision.moves else at_random(cue)

    return choose


def _hand(cue: Cue[Contest]) -> Hand:
    hand = cue.view.secrets[SecretId(cue.seat, cue.decision.subject)]
    assert isinstance(hand, Hand)
    return hand

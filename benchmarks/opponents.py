"""Simple players to measure the autopilot against."""

from random import Random
from typing import Any

from benchmarks.arena import Player
from engine.armournaut.battle import ground
from engine.armournaut.battle.moves import NOWHERE, Attack, ChooseOrder, Defend, Pass
from engine.armournaut.contest import Roll
from engine.armournaut.dice import successes
from engine.armournaut.exchange import Answer, Claim, Hand
from engine.armournaut.sides import Side
from engine.armournaut.skills import TACTICS
from engine.scene.secrets import SecretId
from engine.scene.view import View


def at_random(view: View[Any], seat: int, rng: Random) -> object:
    """Any claim, answer, target, tactic or defence, each as likely as the next. A pass counts as one more target."""
    state, moves = view.state, view.decisions[0].moves
    if Claim in moves:
        return Claim(rng.choice(_hand(view, seat).legal_claims))
    if Answer in moves:
        return Answer(rng.random() < 0.5)
    if Attack in moves:
        side = state.side_of(seat)
        if (target := rng.choice([None, *ground.open_targets(state, side)])) is None:
            return Pass()
        origin = rng.choice(ground.origins(state, side, target))
        return Attack(target, rng.choice(list(TACTICS)), seat, NOWHERE if origin is None else origin)
    if Defend in moves:
        defender = rng.choice(ground.open_defences(state, view.table)).roller
        return Defend(defender.seat, defender.skill)
    return Roll() if Roll in moves else ChooseOrder(rng.choice(list(Side)))


def truthful(call_rate: float) -> Player:
    def choose(view: View[Any], seat: int, rng: Random) -> object:
        if view.decision(Claim):
            return Claim(successes(_hand(view, seat).dice))
        return Answer(rng.random() < call_rate) if view.decision(Answer) else at_random(view, seat, rng)

    return choose


def _hand(view: View[Any], seat: int) -> Hand:
    hand = view.secrets[SecretId(seat)]
    assert isinstance(hand, Hand)
    return hand

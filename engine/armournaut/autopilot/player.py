"""The autopilot's move in a pursuit or a battle."""

from random import Random

from engine.armournaut.autopilot import battle, pursuit
from engine.armournaut.autopilot.bluff import claim_or_answer
from engine.armournaut.battle import actions, ground, sealing
from engine.armournaut.battle.moves import Attack, Defend, Pass
from engine.armournaut.battle.rules import BATTLE
from engine.armournaut.battle.state import Battle
from engine.armournaut.contest import Contest, Roll, Spend
from engine.armournaut.exchange import Answer, Claim
from engine.armournaut.pursuit.rules import PURSUIT
from engine.armournaut.pursuit.state import Pursuit
from engine.campaign.points import GM_PURSE
from engine.scene.autopilot import Cue, actor_for
from engine.scene.view import View


def choose(cue: Cue[Contest]) -> object:
    """Raises Unsolved if the book lacks the exchange."""
    view, seat, rng, decision = cue.view, cue.seat, cue.rng, cue.decision
    state, table = view.state, view.table
    # Once the claims are in, a hazard would change the stakes that they were made for.
    if cue.may_spend and Answer not in decision.moves and (hazard := _hazard(view, seat, rng)):
        return hazard
    if Claim in decision.moves or Answer in decision.moves:
        return claim_or_answer(cue, PURSUIT if isinstance(state, Pursuit) else BATTLE)
    if isinstance(state, Pursuit):
        return pursuit.start_round(state, table)
    assert isinstance(state, Battle)
    if Defend in decision.moves:
        return battle.defend(state, table, actions.assault_for(state, decision.subject))
    if Attack in decision.moves:
        return _action(cue, state)
    return Roll() if Roll in decision.moves else battle.order(state, state.chooser)


def _action(cue: Cue[Contest], state: Battle) -> Attack | Pass:
    table, side = cue.view.table, state.side_of(cue.seat)
    own, sealed = table.seats_for(actor_for(table, cue.seat)), sealing.orders_of(cue.view.secrets, [cue.seat])
    seats = tuple(each for each in cue.decision.seats if each in own and each not in sealed.seats)
    targets = ground.targets(state, side, state.bonus(cue.decision.subject))
    return battle.attack(state, table, seats, [each for each in targets if each not in sealed.targets], cue.rng)


def _hazard(view: View[Contest], seat: int, rng: Random) -> Spend | None:
    state, table = view.state, view.table
    allowed = (table.practice or table.house.autopilot_spends) and table.points[GM_PURSE]
    if not allowed or state.hazard_played or state.proposal:
        return None
    if isinstance(state, Pursuit):
        return pursuit.obstacle(state, table, state.side_of(seat), rng)
    assert isinstance(state, Battle)
    return battle.crisis(state, table, state.side_of(seat), rng)

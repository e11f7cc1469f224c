"""The autopilot's move in a pursuit or a battle."""

from random import Random

from engine.armournaut.autopilot import battle, pursuit
from engine.armournaut.autopilot.bluff import claim_or_answer
from engine.armournaut.battle.state import Battle, Choice
from engine.armournaut.contest import Contest, Roll, Spend
from engine.armournaut.exchange import Hand
from engine.armournaut.pursuit.state import Pursuit
from engine.campaign.points import GM_PURSE
from engine.scene.autopilot import Cue, actor_for
from engine.scene.secrets import SecretId
from engine.scene.view import View


def choose(cue: Cue[Contest]) -> object:
    """Raises Unsolved if the book lacks the exchange."""
    view, seat, rng = cue.view, cue.seat, cue.rng
    state, table = view.state, view.table
    if cue.may_spend and (hazard := _hazard(view, seat, rng)):
        return hazard
    if isinstance(hand := view.secrets.get(SecretId(seat)), Hand):
        return claim_or_answer(state, state.side_of(seat), hand, cue.book, rng)
    if isinstance(state, Pursuit):
        return pursuit.start_round(state, table)
    assert isinstance(state, Battle)
    match state.choice:
        case None:
            return Roll()
        case Choice.ORDER:
            return battle.order(state, state.chooser)
        case Choice.DEFENCE:
            return battle.defend(state, table)
        case Choice.ACTION | Choice.SEAL | Choice.BONUS:
            own = table.seats_for(actor_for(table, seat))
            return battle.attack(state, table, tuple(each for each in cue.decision.seats if each in own), rng)


def _hazard(view: View[Contest], seat: int, rng: Random) -> Spend | None:
    state, table = view.state, view.table
    allowed = (table.practice or table.house.autopilot_spends) and table.points[GM_PURSE]
    # Once the claims are in, a hazard would change the stakes that they were made for.
    if not allowed or state.hazard_played or state.proposal or (state.exchange and state.exchange.claims):
        return None
    if isinstance(state, Pursuit):
        return pursuit.obstacle(state, table, state.side_of(seat), rng)
    assert isinstance(state, Battle)
    return battle.crisis(state, table, state.side_of(seat), rng)

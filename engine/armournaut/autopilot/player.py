"""Which seat the autopilot must play now, and its move."""

from random import Random
from typing import Any

from engine.armournaut.autopilot import battle, pursuit
from engine.armournaut.autopilot.bluff import claim_or_answer
from engine.armournaut.autopilot.book import Book
from engine.armournaut.battle.state import Battle, Choice
from engine.armournaut.contest import Contest, Roll, Spend
from engine.armournaut.exchange import Hand
from engine.armournaut.pursuit.state import Pursuit
from engine.campaign.points import GM_PURSE
from engine.scene.secrets import SecretId
from engine.scene.table import Actor, Table
from engine.scene.view import View


def due(view: View[Any]) -> int | None:
    return next((seat for decision in view.decisions for seat in view.awaited_autopilots(decision)), None)


def actor_for(table: Table, seat: int) -> Actor:
    return Actor(table.cast[seat].user_id, autopilot=True)


def choose(view: View[Contest], seat: int, book: Book, rng: Random) -> object:
    """The move of a seat that is due, from its own view. Raises Unsolved if the book lacks the exchange."""
    state, table = view.state, view.table
    if hazard := _hazard(view, seat, rng):
        return hazard
    if isinstance(hand := view.secrets.get(SecretId(seat)), Hand):
        return claim_or_answer(state, state.side_of(seat), hand, book, rng)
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
            return battle.attack(state, table, tuple(each for each in view.decisions[0].seats if each in own), rng)


def _hazard(view: View[Contest], seat: int, rng: Random) -> Spend | None:
    state, table = view.state, view.table
    allowed = table.cast[seat].npc and (table.practice or table.house.autopilot_spends) and table.points[GM_PURSE]
    # Once the claims are in, a hazard would change the stakes that they were made for.
    if not allowed or state.hazard_played or state.proposal or (state.exchange and state.exchange.claims):
        return None
    if isinstance(state, Pursuit):
        return pursuit.obstacle(state, table, state.side_of(seat), rng)
    assert isinstance(state, Battle)
    return battle.crisis(state, table, state.side_of(seat), rng)

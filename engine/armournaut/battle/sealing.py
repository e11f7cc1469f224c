"""A simultaneous turn: each character seals its action, and all are shown together."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from engine.armournaut.battle import attacks, ground
from engine.armournaut.battle.events import AttackLapsed, NothingToAttack, SealsReturned
from engine.armournaut.battle.state import Battle, Order, Orders
from engine.armournaut.sides import Side
from engine.scene.secrets import SecretId, Secrets
from engine.scene.table import Play


def orders_of(secrets: Secrets, seats: Iterable[int]) -> Orders:
    """What the side of these seats has sealed."""
    copies = (secrets.get(SecretId(seat)) for seat in seats)
    return next((each for each in copies if isinstance(each, Orders)), Orders())


def unsealed(secrets: Secrets, seats: tuple[int, ...]) -> tuple[int, ...]:
    sealed = orders_of(secrets, seats).seats
    return tuple(seat for seat in seats if seat not in sealed)


def awaited(state: Battle) -> tuple[int, ...]:
    """As far as everyone knows. A side with nothing to attack has no choice to make."""
    sides = (side for side in Side if ground.targets(state, side))
    return tuple(seat for side in sides for seat in state.ready(side) if seat not in state.sealed)


def seal(state: Battle, orders: list[Order], play: Play) -> Battle:
    team = state.teams[state.side_of(orders[0].seat)]
    _hand_out(Orders((*orders_of(play.secrets, team).sealed, *orders)), team, play)
    return state


def withdraw(state: Battle, seats: Collection[int], play: Play) -> Battle:
    """Drop, unseen, what was sealed for seats that have changed hands or emptied."""
    for whose, orders in list(play.secrets.items()):
        assert isinstance(orders, Orders)
        play.secrets[whose] = Orders(tuple(each for each in orders.sealed if each.seat not in seats))
        if whose.seat not in state.seats:
            del play.secrets[whose]
    if any(seat in state.sealed and seat in state.seats for seat in seats):
        play.tell(SealsReturned())
    return state


def take_stock(state: Battle, play: Play) -> Battle:
    """Let newcomers see their side's orders, and say who has finished sealing."""
    sealed: list[int] = []
    for side, team in zip(Side, state.teams, strict=True):
        _hand_out(orders_of(play.secrets, team), team, play)
        player = {seat: (play.table.cast[seat].user_id, play.table.cast[seat].autopilot) for seat in state.ready(side)}
        busy = {player[seat] for seat in unsealed(play.secrets, state.ready(side))}
        sealed += (seat for seat in player if player[seat] not in busy)
    return replace(state, sealed=tuple(sealed))


def unseal(state: Battle, play: Play) -> Battle:
    """Show all the orders, the players' first. A crisis may have taken a launch point meanwhile."""
    orders = [sorted(orders_of(play.secrets, team).sealed, key=lambda each: each.seat) for team in state.teams]
    play.secrets.clear()
    for side, sealed in zip(Side, orders, strict=True):
        if not sealed and state.ready(side):
            play.tell(NothingToAttack(side))
            state = replace(state, spent=state.spent + state.ready(side))
        if passing := tuple(each.seat for each in sealed if each.plan is None):
            state = attacks.give_up(state, passing, play)
        for seat, plan in ((each.seat, each.plan) for each in sealed if each.plan):
            origins = ground.origins(state, side, plan.target)
            if origins and state.holders[plan.target] is not side:
                launched = plan if plan.origin in origins else replace(plan, origin=origins[0])
                state = attacks.show(state, seat, launched, play)
            else:
                play.tell(AttackLapsed(play.table.name(seat), plan.target))
    return replace(state, sealed=())


def _hand_out(orders: Orders, team: tuple[int, ...], play: Play) -> None:
    for seat in team:
        if orders.sealed:
            play.secrets[SecretId(seat)] = orders
        else:
            play.secrets.pop(SecretId(seat), None)

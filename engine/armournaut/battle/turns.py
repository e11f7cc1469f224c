"""The course of a turn: initiative, whose actions come next, and the turn's end."""

from dataclasses import replace

from engine.armournaut import open_exchanges
from engine.armournaut.battle import attacks, ground, sealing, victory
from engine.armournaut.battle.events import BattleEnded, DepotsPaid, InitiativeWon, NothingToAttack, OrderSet, TurnEnded
from engine.armournaut.battle.maps import ENEMY, PLAYERS, Terrain
from engine.armournaut.battle.state import UNATTENDED_TURNS, Battle, Bonus, Choice, Result
from engine.armournaut.contest import Phase, Voided, best
from engine.armournaut.dice import Roller
from engine.armournaut.rules import close, enter, next_period
from engine.armournaut.sides import Pair, Side
from engine.armournaut.skills import Skill
from engine.campaign.points import PointChange
from engine.scene.names import Name
from engine.scene.table import Play, Table


def initiative_rollers(state: Battle, table: Table) -> Pair[Roller]:
    players, enemy = (
        best(state.roller(table, seat, Skill.ORGANISATION) for seat in state.present(side)) for side in Side
    )
    return players, enemy


def roll_initiative(state: Battle, play: Play) -> Battle:
    state = enter(replace(state, choice=None), Phase.EXCHANGE, play)
    return open_exchanges.throw(state, None, initiative_rollers(state, play.table), ENEMY, play)


def settle_initiative(state: Battle, winner: Side | None, play: Play, *, called: bool) -> Battle:
    if winner is None or called:
        return set_order(replace(state, always_first=winner), winner, play)
    play.tell(InitiativeWon(winner))
    return _ask(state, Choice.ORDER, winner, play)


def set_order(state: Battle, first: Side | None, play: Play) -> Battle:
    play.tell(OrderSet(first, for_good=state.always_first is not None))
    return _begin_actions(replace(state, skipped=()), first, play)


def advance(state: Battle, play: Play) -> Battle:
    """Play all of the turn's actions that needs no decision."""
    if state.choice not in (Choice.SEAL, Choice.ACTION) or state.short_handed:
        return state
    if state.choice is Choice.SEAL:
        state = sealing.take_stock(state, play)
        if sealing.awaited(state):
            return state
        state = _ask(sealing.unseal(state, play), Choice.ACTION, PLAYERS, play)
    state = attacks.press(state, play)
    if state.simultaneous and state.assaults:
        return state
    if result := victory.at_once(state):
        return finish(state, result, play)
    bonuses = tuple(each for each in state.bonuses if _can_be_made(state, each))
    state = replace(state, simultaneous=False, bonuses=bonuses)
    return state if state.assaults or state.bonuses else _next_side(state, play)


def fresh_turn(state: Battle) -> Battle:
    return replace(state, turn_holders=state.holders, changed_hands=(), taken=((), ()), spent=())


def finish(state: Battle, result: Result, play: Play) -> Battle:
    for each in state.exchanges:
        if each.segment is not None:
            play.tell(Voided(each.segment))
    play.tell(BattleEnded(result))
    return close(replace(state, result=result, choice=None, assaults=(), bonuses=(), sealed=()), play)


def _begin_actions(state: Battle, first: Side | None, play: Play) -> Battle:
    order = (PLAYERS, ENEMY) if first is None else (first, first.other)
    state = replace(state, order=order, simultaneous=first is None)
    return advance(_ask(state, Choice.SEAL if first is None else Choice.ACTION, order[0], play), play)


def _ask(state: Battle, choice: Choice, side: Side, play: Play) -> Battle:
    return enter(replace(state, choice=choice, chooser=side), Phase.CHOOSING, play)


def _can_be_made(state: Battle, bonus: Bonus) -> bool:
    """An attack that is open may yet leave it a target."""
    return bonus.seat in state.seats and bool(state.assaults or ground.targets(state, state.side_of(bonus.seat), bonus))


def _next_side(state: Battle, play: Play) -> Battle:
    """With nothing under way, find who still has an action. A crisis that awaits its ruling holds the turn open."""
    while state.order:
        if state.ready(side := state.order[0]):
            if ground.targets(state, side):
                return state if side is state.chooser else _ask(state, Choice.ACTION, side, play)
            play.tell(NothingToAttack(side))
        state = replace(state, order=state.order[1:])
    return state if state.proposal else _end_turn(state, play)


def _end_turn(state: Battle, play: Play) -> Battle:
    play.tell(TurnEnded(state.period))
    _pay_depots(state, play)
    state = victory.count_streaks(state)
    if result := victory.at_end_of_turn(state):
        return finish(state, result, play)
    if state.turn_limit is None and state.period >= UNATTENDED_TURNS and set(play.table.on_autopilot) >= {*state.seats}:
        return finish(state, replace(victory.when_called(state), declared=False), play)
    state = next_period(fresh_turn(state), play)
    first = state.always_first
    return roll_initiative(state, play) if first is None else _begin_actions(state, first, play)


def _pay_depots(state: Battle, play: Play) -> None:
    paid = []
    for segment, holder in zip(state.map.segments, state.holders, strict=True):
        if segment.terrain is Terrain.DEPOT and holder is not None:
            seat = min(state.teams[holder], key=lambda each: play.table.points[play.table.cast[each].purse])
            poorest = play.table.cast[seat]
            play.pay(PointChange(poorest.purse, ground.DEPOT_POINTS, f"Supply Depot: {segment.name}"))
            paid.append(Name("the GM") if poorest.npc else state.payer(play.table, seat))
    if paid:
        play.tell(DepotsPaid(tuple(paid)))

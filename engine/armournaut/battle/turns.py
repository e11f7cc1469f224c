"""The course of a turn: initiative, whose choice comes next, and the turn's end."""

from dataclasses import replace

from engine.armournaut.battle import attacks, ground, victory
from engine.armournaut.battle.events import BattleEnded, DepotsPaid, InitiativeWon, NothingToAttack, OrderSet, TurnEnded
from engine.armournaut.battle.maps import ENEMY, PLAYERS, Terrain
from engine.armournaut.battle.state import UNATTENDED_TURNS, Battle, Choice, Result
from engine.armournaut.contest import Phase, best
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


def settle_initiative(state: Battle, winner: Side | None, play: Play, *, called: bool) -> Battle:
    if winner is None or called:
        return set_order(replace(state, always_first=winner), winner, play)
    play.tell(InitiativeWon(winner))
    return _ask(state, Choice.ORDER, winner, play)


def set_order(state: Battle, first: Side | None, play: Play) -> Battle:
    play.tell(OrderSet(first, for_good=state.always_first is not None))
    return advance(_ordered(replace(state, skipped=()), first), play)


def advance(state: Battle, play: Play) -> Battle:
    """Play all that needs no decision, and stop at the next one."""
    state = replace(state, choice=None)
    while state.exchange is None:
        if state.assaults:
            pressed = attacks.press(state, play)
            if pressed is None:
                return _ask(state, Choice.DEFENCE, state.assaults[0].side.other, play)
            state = pressed
        elif result := victory.at_once(state):
            return finish(state, result, play)
        elif state.bonuses:
            bonus = state.bonuses[0]
            if bonus.seat in state.seats and ground.targets(state, state.side_of(bonus.seat), bonus.won):
                return _ask(state, Choice.BONUS, state.side_of(bonus.seat), play)
            state = replace(state, bonuses=state.bonuses[1:])
        elif state.simultaneous and all(state.ready(side) for side in Side):
            for side in Side:
                if side not in state.sealed and not ground.targets(state, side):
                    state = attacks.seal(state, state.ready(side)[0], None, play)
            if len(state.sealed) < len(Side):
                return _ask(state, Choice.SEAL, PLAYERS, play)
            state = attacks.unseal(state, play)
        elif state.order:
            side, state = state.order[0], replace(state, simultaneous=False)
            if state.ready(side):
                if ground.targets(state, side):
                    return _ask(state, Choice.ACTION, side, play)
                play.tell(NothingToAttack(side))
            state = replace(state, order=state.order[1:])
        else:
            return _end_turn(state, play)
    return state


def resume(state: Battle, play: Play) -> Battle:
    """Look again at the open choice after something changed. If it still stands, so do its controls."""
    if state.phase is not Phase.CHOOSING or state.choice is Choice.ORDER or state.short_handed:
        return state
    resumed = advance(state, play)
    return replace(resumed, asked=state.asked) if _question(resumed) == _question(state) else resumed


def fresh_turn(state: Battle) -> Battle:
    return replace(state, turn_holders=state.holders, changed_hands=(), taken=((), ()), spent=())


def finish(state: Battle, result: Result, play: Play) -> Battle:
    play.tell(BattleEnded(result))
    return close(replace(state, result=result, choice=None, assaults=(), bonuses=(), sealed=()), play)


def _ordered(state: Battle, first: Side | None) -> Battle:
    order = (PLAYERS, ENEMY) if first is None else (first, first.other)
    return replace(state, order=order, simultaneous=first is None)


def _ask(state: Battle, choice: Choice, side: Side, play: Play) -> Battle:
    return enter(replace(state, choice=choice, chooser=side), Phase.CHOOSING, play)


def _question(state: Battle) -> object:
    # A teammate's pass leaves the question open, but each sealed pair is a new one.
    pairs = state.spent if state.choice is Choice.SEAL else ()
    return state.phase, state.period, state.choice, state.chooser, state.assaults, state.bonuses, pairs


def _end_turn(state: Battle, play: Play) -> Battle:
    play.tell(TurnEnded(state.period))
    _pay_depots(state, play)
    state = victory.count_streaks(state)
    if result := victory.at_end_of_turn(state):
        return finish(state, result, play)
    if state.turn_limit is None and state.period >= UNATTENDED_TURNS and set(play.table.on_autopilot) >= {*state.seats}:
        return finish(state, replace(victory.when_called(state), declared=False), play)
    state = next_period(fresh_turn(state), play)
    return state if state.always_first is None else advance(_ordered(state, state.always_first), play)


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

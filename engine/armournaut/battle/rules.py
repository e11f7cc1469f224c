"""The rules of a battle: who is asked what, and what each move does."""

from dataclasses import replace
from enum import StrEnum
from functools import partial
from typing import get_args

from engine.armournaut import teams
from engine.armournaut.battle import attacks, ground, turns, victory
from engine.armournaut.battle.events import BattleEvent, ControlSet, Passed, SealsReturned, SegmentLost, TermsSet
from engine.armournaut.battle.maps import ENEMY, PLAYERS, require_playable
from engine.armournaut.battle.moves import Attack, ChooseOrder, Defend, Pass, SetControl, SetTerms, UseMap
from engine.armournaut.battle.state import MAX_TURN_LIMIT, Battle, Choice, Result, SealedAction
from engine.armournaut.contest import Hazard, Phase, Roll
from engine.armournaut.dice import Roller
from engine.armournaut.exchange import Verdict
from engine.armournaut.rules import CONTEST_RECORDS, ContestRules, enter, throw_dice, without_user
from engine.armournaut.sides import Side
from engine.armournaut.skills import TACTICS
from engine.campaign.house_rules import Defending
from engine.numbers import applied
from engine.refusal import Refusal, Remedy
from engine.scene.moves import End
from engine.scene.names import Name
from engine.scene.rules import Handlers
from engine.scene.table import Persona, Play, Table
from engine.scene.view import Decision
from engine.text import listed

COMMANDER = "Commander"


class Ending(StrEnum):
    COUNT = "count"
    PLAYERS_WIN = "players_win"
    ENEMY_WINS = "enemy_wins"
    CALLED_OFF = "called_off"


class BattleRules(ContestRules[Battle]):
    kind = "battle"
    state_type = Battle
    record_types = (*CONTEST_RECORDS, *get_args(BattleEvent), SealedAction)
    period_name = "turn"
    hazard_name = "crisis"

    def handlers(self) -> Handlers[Battle]:
        return {
            **super().handlers(),
            Roll: lambda state, _, play: throw_dice(state, turns.initiative_rollers(state, play.table), ENEMY, play),
            ChooseOrder: lambda state, move, play: turns.set_order(state, move.first, play),
            Attack: _attack,
            Pass: _own_pass,
            Defend: _defend,
            UseMap: lambda state, move, _: victory.on_map(state, move.map),
            SetTerms: _set_terms,
            SetControl: _set_control,
        }

    def own_decisions(self, state: Battle, table: Table) -> list[Decision]:
        asked = partial(Decision, step=state.asked, awaited=True)
        team = state.present(state.chooser)
        match state.choice:
            case None:
                rollers = tuple(each.seat for each in turns.initiative_rollers(state, table))
                return [asked("roll initiative", (Roll,), seats=rollers, either=True)]
            case Choice.ORDER:
                return [asked("choose who goes first", (ChooseOrder,), seats=team, either=True)]
            case Choice.ACTION:
                done = tuple(seat for seat in state.teams[state.chooser] if seat in state.spent)
                return [asked("attack or pass", (Attack, Pass), seats=state.ready(state.chooser), done=done)]
            case Choice.SEAL:
                seats = tuple(seat for side in Side if side not in state.sealed for seat in state.ready(side))
                done = tuple(seat for seat in state.seats if seat not in seats)
                return [asked("seal an attack or a pass", (Attack, Pass), seats=seats, done=done)]
            case Choice.DEFENCE:
                return [asked("choose a defence", (Defend,), seats=team, either=True)]
            case Choice.BONUS:
                return [asked("make a bonus attack or pass", (Attack, Pass), seats=(state.bonuses[0].seat,))]

    def gm_moves(self, state: Battle) -> tuple[type, ...]:
        return (SetTerms, UseMap if state.phase is Phase.SETUP else SetControl)

    def side_for(self, persona: Persona, asked: int | None) -> Side:
        return ENEMY if persona.npc else PLAYERS

    def begin(self, state: Battle, play: Play) -> Battle:
        if not state.teams[PLAYERS]:
            raise Refusal("No player has joined yet.", Remedy.JOIN)
        if not state.teams[ENEMY]:
            commander = Persona(Name(COMMANDER), play.actor.user_id, npc=True)
            state = teams.seat(state, ENEMY, [commander] * len(state.teams[PLAYERS]), play)
        return turns.fresh_turn(state)

    def seats_changed(self, state: Battle, play: Play, *, lost: bool) -> Battle:
        if lost and state.choice is Choice.SEAL:
            # Both sides seal again, since keeping a seal would show whose it isn't.
            if state.sealed:
                play.tell(SealsReturned())
            play.secrets.clear()
            state = replace(state, sealed=(), asked=play.step)
        return turns.resume(state, play)

    def settle(self, state: Battle, winner: Side | None, verdict: Verdict | None, play: Play) -> Battle:
        if state.assaults:
            return turns.advance(attacks.decide(state, winner, verdict, play), play)
        return turns.settle_initiative(state, winner, play, called=bool(verdict and verdict.dice))

    def replay(self, state: Battle, play: Play) -> Battle:
        return turns.advance(state, play) if state.assaults else enter(state, Phase.READY, play)

    def skip_choice(self, state: Battle, seats: tuple[int, ...], play: Play) -> Battle:
        """Their actions are passed, and what any of a side can do is left to the rest of it."""
        if state.choice in (Choice.ACTION, Choice.SEAL, Choice.BONUS):
            return _pass(state, seats, play)
        state = without_user(state, seats[0], play.table)
        if not state.all_skipped(state.side_of(seats[0])):
            return turns.resume(state, play)
        if state.choice is Choice.ORDER:
            return turns.set_order(state, state.chooser, play)
        return enter(replace(state, choice=None), Phase.VOIDED, play)

    def tester(self, state: Battle, table: Table, hazard: Hazard) -> Roller | None:
        name = ground.segment_name(state, hazard.segment)
        if hazard.segment in state.under_attack:
            raise Refusal(f"{name} is under attack, and a crisis can't strike there until that is settled.")
        if hazard.segment not in state.held(hazard.against):
            raise Refusal(f"A crisis needs a segment that the other side holds, and it doesn't hold {name}.")
        assert hazard.segment is not None
        roller = state.best_roller(table, hazard.against, hazard.skill)
        stand = ground.stand(state, state.holders, hazard.segment, roller)
        return None if stand.certain else stand.roller

    def suffer(self, state: Battle, hazard: Hazard, play: Play) -> Battle:
        assert hazard.segment is not None
        play.tell(SegmentLost(hazard.segment))
        return turns.resume(attacks.hand_over(state, hazard.segment, None), play)

    def end(self, state: Battle, move: End, play: Play) -> Battle:
        match move.how or (Ending.CALLED_OFF if state.phase is Phase.SETUP else Ending.COUNT):
            case Ending.COUNT:
                result = victory.when_called(state)
            case Ending.PLAYERS_WIN | Ending.ENEMY_WINS:
                result = Result(PLAYERS if move.how == Ending.PLAYERS_WIN else ENEMY, declared=True)
            case Ending.CALLED_OFF:
                result = Result(None, declared=True, called_off=True)
            case _:
                raise Refusal("That isn't a way to end a battle. Choose one from the list.", Remedy.GM_TOOLS)
        return turns.finish(state, result, play)


def _attack(state: Battle, move: Attack, play: Play) -> Battle:
    seat, plan = ground.plan_attack(state, play.table, play.seats, move)
    if state.choice is Choice.SEAL:
        return turns.resume(attacks.seal(state, seat, plan, play), play)
    chain = state.bonuses[0].chain if state.choice is Choice.BONUS else 0
    return turns.advance(attacks.show(replace(state, bonuses=state.bonuses[1:]), seat, plan, play, chain), play)


def _own_pass(state: Battle, move: Pass, play: Play) -> Battle:
    seats = play.seats
    if move.seat is not None:
        if move.seat not in seats:
            raise Refusal("That character isn't yours, or has no action left.")
        seats = (move.seat,)
    elif play.table.cast[seats[0]].npc or play.actor.autopilot:
        seats = seats[:1] if state.choice is Choice.SEAL else seats
    elif len(seats) > 1:
        raise Refusal(f"You play {listed(map(play.table.name, seats))}. Choose from the menu which of them passes.")
    if state.choice is Choice.SEAL:
        return turns.resume(attacks.seal(state, seats[0], None, play), play)
    return _pass(state, seats, play)


def _pass(state: Battle, seats: tuple[int, ...], play: Play) -> Battle:
    """Give up these seats' actions openly."""
    if state.choice is Choice.BONUS:
        play.tell(Passed((play.table.name(seats[0]),)))
        return turns.advance(replace(state, bonuses=state.bonuses[1:]), play)
    if state.choice is not Choice.SEAL:
        return turns.resume(attacks.give_up(state, seats, play), play)
    if len(seats) < len(state.ready(state.side_of(seats[0]))):  # a teammate still seals for the side
        return attacks.give_up(state, seats, play)
    state = attacks.give_up(state, seats[1:], play) if seats[1:] else state
    return turns.resume(attacks.seal(state, seats[0], None, play), play)


def _defend(state: Battle, move: Defend, play: Play) -> Battle:
    assault = state.assaults[0]
    opposing = TACTICS[assault.plan.skill].opposed_by
    if move.seat not in state.teams[state.chooser]:
        raise Refusal("That character isn't on the defending side.")
    if move.seat not in state.present(state.chooser):
        raise Refusal(f"{play.table.name(move.seat)} has been skipped. Choose another defender.")
    if move.skill not in opposing and state.defending is not Defending.ANY_SKILL:
        raise Refusal(f"{assault.plan.skill} is opposed by {listed(opposing, 'or')}, unless a GM allows any skill.")
    defence = ground.defence(state, play.table, assault.holders, assault.plan, move.seat, move.skill)
    return turns.advance(attacks.defend(state, defence, play), play)


def _set_terms(state: Battle, move: SetTerms, play: Play) -> Battle:
    if state.phase is not Phase.SETUP:
        play.tell(
            TermsSet(
                move, SetTerms(victory.in_force(state), state.defending, state.turn_limit or 0, state.map.foothold)
            )
        )
    state = replace(
        state,
        map=require_playable(replace(state.map, foothold=move.foothold)),
        chosen_victories=move.victories,
        turn_limit=applied(move.turn_limit, state.turn_limit or 0, 0, MAX_TURN_LIMIT, "The turn limit") or None,
        defending=move.defending,
    )
    return turns.resume(state, play)


def _set_control(state: Battle, move: SetControl, play: Play) -> Battle:
    """A correction is no capture: it wins nothing, and counts as how the turn began."""
    ground.segment_name(state, move.segment)
    play.tell(ControlSet(move.segment, move.holder))
    state = attacks.hand_over(state, move.segment, move.holder)
    left, right = (
        tuple(each for each in state.taken[side] if each != move.segment or side is move.holder) for side in Side
    )
    state = replace(
        state,
        turn_holders=(
            *state.turn_holders[: move.segment],
            move.holder,
            *state.turn_holders[move.segment + 1 :],
        ),
        changed_hands=tuple(each for each in state.changed_hands if each != move.segment),
        taken=(left, right),
        keys_taken=tuple((side, key) for side, key in state.keys_taken if key != move.segment or side is move.holder),
    )
    return turns.resume(state, play)


BATTLE = BattleRules()

"""The rules of a battle: who is asked what, and what each move does."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from functools import partial
from typing import get_args

from engine.armournaut import open_exchanges, teams
from engine.armournaut.battle import actions, attacks, ground, sealing, turns, victory
from engine.armournaut.battle.events import (
    AttackLapsed,
    AttackShown,
    BattleEvent,
    ControlSet,
    Passed,
    SegmentLost,
    TermsSet,
)
from engine.armournaut.battle.maps import ENEMY, PLAYERS, require_playable
from engine.armournaut.battle.moves import Attack, ChooseOrder, Defend, Pass, SetControl, SetTerms, UseMap
from engine.armournaut.battle.state import MAX_TURN_LIMIT, Battle, Choice, Orders, Result
from engine.armournaut.contest import Hazard, Phase, Roll
from engine.armournaut.dice import Roller
from engine.armournaut.exchange import ClaimsShown, Exchange, Verdict
from engine.armournaut.rules import CONTEST_RECORDS, ContestRules, enter, forgo, without_user
from engine.armournaut.sides import Pair, Side, pair
from engine.numbers import applied
from engine.refusal import Refusal, Remedy
from engine.scene.moves import End
from engine.scene.names import Name
from engine.scene.rules import Handlers, Snapshot
from engine.scene.secrets import SecretId
from engine.scene.table import Persona, Play, Table
from engine.scene.view import Decision

COMMANDER = "Commander"


class Ending(StrEnum):
    COUNT = "count"
    PLAYERS_WIN = "players_win"
    ENEMY_WINS = "enemy_wins"
    CALLED_OFF = "called_off"


class BattleRules(ContestRules[Battle]):
    kind = "battle"
    state_type = Battle
    record_types = (*CONTEST_RECORDS, *get_args(BattleEvent), Orders)
    period_name = "turn"
    hazard_name = "crisis"

    def handlers(self) -> Handlers[Battle]:
        return {
            **super().handlers(),
            Roll: lambda state, _, play: turns.roll_initiative(state, play),
            ChooseOrder: lambda state, move, play: turns.set_order(state, move.first, play),
            Attack: actions.attack,
            Pass: actions.pass_own,
            Defend: actions.defend,
            UseMap: lambda state, move, _: victory.on_map(state, move.map),
            SetTerms: _set_terms,
            SetControl: _set_control,
        }

    def own_decisions(self, state: Battle, table: Table) -> list[Decision]:
        asked = partial(Decision, step=state.asked, awaited=True)
        match state.choice:
            case None:
                rollers = tuple(each.seat for each in turns.initiative_rollers(state, table))
                return [asked("roll initiative", (Roll,), seats=rollers, either=True)]
            case Choice.ORDER:
                return [asked("choose who goes first", (ChooseOrder,), seats=state.present(state.chooser), either=True)]
            case Choice.SEAL:
                seats = sealing.awaited(state)
                return [asked("seal an attack or a pass", (Attack, Pass), seats=seats, private=True, done=state.sealed)]
            case Choice.ACTION:
                return actions.decisions(state, table)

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
        return turns.fresh_turn(replace(state, forecast=None))

    def after_move(self, before: Battle, after: Battle, events: Sequence[object]) -> Battle:
        if before.assaults:
            undisturbed = before.undisturbed and all(isinstance(each, ClaimsShown) for each in events)
        else:
            undisturbed = len(after.assaults) == 1 and not after.simultaneous
        changed = after if undisturbed == after.undisturbed else replace(after, undisturbed=undisturbed)
        return super().after_move(before, changed, events)

    def shown(self, before: Snapshot[Battle], move: object, play: Play) -> tuple[SecretId, ...]:
        if before.state.choice is not Choice.SEAL:
            return super().shown(before, move, play)
        unsealed = any(isinstance(each, AttackShown | AttackLapsed | Passed) for each in play.events)
        return tuple(before.secrets) if unsealed else ()

    def without_shown(self, snapshot: Snapshot[Battle], shown: frozenset[SecretId]) -> Snapshot[Battle] | None:
        """Dice that came with others' moves are thrown away where they lie, since going back would undo those too."""
        state = snapshot.state
        spoiled = [each for each in state.exchanges if not shown.isdisjoint(each.hands.values())]
        if not spoiled or state.undisturbed or (state.phase is Phase.EXCHANGE and state.period == 1):
            return super().without_shown(snapshot, shown)
        if state.phase is Phase.EXCHANGE:
            return replace(snapshot, state=replace(state, phase=Phase.READY, exchanges=()), secrets={})
        return open_exchanges.void_in(snapshot, spoiled)

    def pools(self, state: Battle, table: Table, opened: Exchange) -> Pair[int]:
        if all(opened.rolled):
            return super().pools(state, table, opened)
        (assault,), (attacker,) = state.assaults_on(opened.segment), filter(None, opened.rolled)
        largest = max((each.roller.pool for each in ground.open_defences(state, table, assault)), default=0)
        return pair(assault.side, attacker.pool, largest)

    def carry_on(self, state: Battle, play: Play) -> Battle:
        return turns.advance(state, play)

    def lose_seats(self, state: Battle, seats: tuple[int, ...], play: Play) -> Battle:
        return sealing.withdraw(state, seats, play) if state.choice is Choice.SEAL else state

    def settle(
        self, state: Battle, segment: int | None, winner: Side | None, verdict: Verdict | None, play: Play
    ) -> Battle:
        if segment is not None:
            return turns.advance(attacks.decide(state, segment, winner, verdict, play), play)
        called = bool(verdict and verdict.dice)
        return turns.settle_initiative(replace(state, skipped=()), winner, play, called=called)

    def replay(self, state: Battle, segment: int | None, play: Play) -> Battle:
        if segment is not None:
            return turns.advance(state, play)
        return turns.roll_initiative(state, play) if state.period > 1 else enter(state, Phase.READY, play)

    def skip_choices(self, state: Battle, seats: tuple[int, ...], play: Play) -> Battle:
        """Their actions are passed, and what any of a side can do is left to the rest of it."""
        if state.choice in (Choice.ACTION, Choice.SEAL):
            return actions.skip(state, seats, play)
        state = without_user(state, seats[0], play.table)
        if not state.all_skipped(state.side_of(seats[0])):
            return state
        if state.choice is Choice.ORDER:
            return turns.set_order(state, state.chooser, play)
        return forgo(state, play)

    def require_hazard(self, state: Battle, hazard: Hazard) -> None:
        if hazard.segment in state.under_attack:
            name = ground.segment_name(state, hazard.segment)
            raise Refusal(f"{name} is under attack, and a crisis can't strike there until that is settled.")

    def tester(self, state: Battle, table: Table, hazard: Hazard) -> Roller | None:
        name = ground.segment_name(state, hazard.segment)
        if hazard.segment not in state.held(hazard.against):
            raise Refusal(f"A crisis needs a segment that the other side holds, and it doesn't hold {name}.")
        assert hazard.segment is not None
        roller = state.best_roller(table, hazard.against, hazard.skill)
        stand = ground.stand(state, state.holders, hazard.segment, roller)
        return None if stand.certain else stand.roller

    def suffer(self, state: Battle, hazard: Hazard, play: Play) -> Battle:
        assert hazard.segment is not None
        play.tell(SegmentLost(hazard.segment))
        return attacks.hand_over(state, hazard.segment, None)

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
    return turns.advance(state, play)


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
    return turns.advance(state, play)


BATTLE = BattleRules()

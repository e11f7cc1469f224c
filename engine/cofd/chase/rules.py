"""The rules of a chase: who may do what, and what each move does."""

from collections.abc import Callable
from typing import Any, get_args

from engine.cofd.chase import cast, checks, edge, exits, prices, storyteller
from engine.cofd.chase.events import ChaseEvent, Spared
from engine.cofd.chase.flow import answered, carry_on, overtaken
from engine.cofd.chase.moves import (
    Boost,
    Catch,
    ChangeTerms,
    Check,
    Correct,
    CustomCheck,
    Dramatise,
    FollowSheets,
    KeepTerms,
    MakePay,
    RollNpcs,
    Seize,
    SetCircumstances,
    SetEdge,
    SetSetting,
    SetTerms,
    Suffer,
    Veto,
)
from engine.cofd.chase.state import Chase, Phase, Role
from engine.cofd.game import CHRONICLES
from engine.refusal import Refusal
from engine.scene import seating, skipping
from engine.scene.moves import AddSeats, Begin, End, Join, Leave, Remove, Skip, TakeOver
from engine.scene.rules import Handlers, Rules
from engine.scene.table import Play, Table
from engine.scene.view import Decision, View
from engine.text import listed

_Handler = Callable[[Chase, Any, Play], Chase]

_QUESTIONS: dict[Phase, tuple[str, tuple[type, ...]]] = {
    Phase.TERMS: ("set the terms", (SetTerms, KeepTerms)),
    Phase.CHECK: ("roll", (Check, CustomCheck)),
    Phase.EXCEPTIONAL: ("pick who pays", (MakePay,)),
    Phase.DRAMATIC: ("take a Condition or drop out", (Suffer,)),
    Phase.CATCH: ("choose who is caught", (Catch,)),
}


class ChaseRules(Rules[Chase]):
    kind = "chase"
    game = CHRONICLES
    state_type = Chase
    record_types = (*get_args(seating.SeatingEvent), *get_args(ChaseEvent))

    def handlers(self) -> Handlers[Chase]:
        handlers: Handlers[Chase] = {
            Join: lambda state, move, play: cast.join(state, move, play),
            AddSeats: lambda state, move, play: cast.seat(state, move.side, move.personas, play),
            Leave: lambda state, _, play: cast.unseat(state, play.seats, play, removed=False),
            Remove: lambda state, move, play: cast.unseat(state, (move.seat,), play, removed=True),
            TakeOver: _take_over,
            Begin: lambda state, _, play: cast.begin(state, play),
            SetTerms: lambda state, move, play: edge.set_terms(state, move, state.turn, play),
            ChangeTerms: lambda state, move, play: edge.set_terms(state, move, None, play),
            KeepTerms: lambda state, _, play: edge.adopt(state, state.terms, state.turn, play),
            Veto: lambda state, _, play: edge.veto(state, play),
            Seize: lambda state, _, play: edge.seize(state, _up(state), play),
            Check: _check,
            CustomCheck: lambda state, move, play: checks.check(state, _up(state), move, play),
            RollNpcs: lambda state, _, play: checks.roll_npcs(state, play),
            MakePay: _make_pay,
            Suffer: lambda state, move, play: answered(prices.suffer(state, _up(state), move, state.at_stake, play)),
            Dramatise: _dramatise,
            Catch: lambda state, move, play: exits.catch(state, _up(state), move.seat, play),
            FollowSheets: lambda state, *_: state,
            SetCircumstances: storyteller.set_circumstances,
            SetSetting: storyteller.set_setting,
            SetEdge: storyteller.set_edge,
            Correct: storyteller.correct,
            Skip: self._skip,
            End: exits.declare,
        }
        return {**super().handlers(), **{move: _carrying_on(handler) for move, handler in handlers.items()}}

    def _skip(self, state: Chase, move: Skip, play: Play) -> Chase:
        (seat,) = skipping.skip(self.decisions(state, play.table), move, play)
        return storyteller.skip(state, seat, play)

    def why_closed(self, view: View[Chase], move: type) -> Refusal | None:
        if (cause := super().why_closed(view, move)) or not view.decision(FollowSheets):
            return cause
        who = listed(map(view.table.name, overtaken(view.state, view.table)))
        return Refusal(
            f"A change to a sheet has altered where {who} stands. Carry on from that first, or change it back."
        )

    def sides(self, state: Chase, table: Table) -> list[list[int]]:
        return [[each.seat for each in state.team(role)] for role in Role]

    def decisions(self, state: Chase, table: Table) -> list[Decision]:
        if state.phase is Phase.OVER:
            return []
        standing = [
            Decision("do that", (AddSeats, Remove, TakeOver, SetCircumstances, SetSetting, Correct, End), gm=True),
            Decision("leave", (Leave,), seats=tuple(table.cast)),
        ]
        if state.phase is Phase.SETUP:
            begin = Decision("begin", (Begin,), gm=True, awaited=True)
            return [begin, Decision("join", (Join,), anyone=True), *standing]
        seats, npc = (_up(state),), table.cast[_up(state)].npc
        if overtaken(state, table):
            return [Decision("carry on", (FollowSheets,), state.asked, seats, gm=True, awaited=True), *standing]
        decisions = [
            Decision(*_QUESTIONS[state.phase], state.asked, seats, gm=npc, awaited=True),
            Decision("skip someone", (Skip,), state.asked, gm=True),
            Decision("do that", (ChangeTerms, SetEdge), gm=True),
        ]
        if state.round.terms_step is not None:
            decisions.append(Decision("veto the terms", (Veto,), state.round.terms_step, gm=True))
        if edge.may_seize(state, table):
            decisions.append(Decision("seize the Edge on this turn", (Seize,), state.asked, seats, gm=npc))
        if len(checks.npc_run(state, table)) > 1:
            decisions.append(Decision("roll the NPCs", (RollNpcs,), state.asked, gm=True))
        if failed := tuple(each.seat for each in state.runners if each.may_dramatise):
            decisions.append(Decision("make a failure dramatic", (Dramatise,), seats=failed))
        return [*decisions, *standing]


def _carrying_on(handler: _Handler) -> _Handler:
    """Any move can end a turn, a round or the chase."""
    return lambda state, move, play: carry_on(handler(state, move, play), play)


def _up(state: Chase) -> int:
    assert state.turn is not None
    return state.turn


def _take_over(state: Chase, _: TakeOver, play: Play) -> Chase:
    seating.take_over(play)
    return state


def _check(state: Chase, move: Check, play: Play) -> Chase:
    return checks.check(state, _up(state), CustomCheck(boosts=(Boost.WILLPOWER,) * move.willpower), play)


def _make_pay(state: Chase, move: MakePay, play: Play) -> Chase:
    assert state.at_stake
    name = play.table.name(_up(state))
    if move.seat is None:
        play.tell(Spared(name))
        return answered(state)
    if move.seat not in prices.could_be_made_to_pay(state, _up(state)):
        raise Refusal("Pick someone else who is still in the chase and hasn't paid this round.")
    return answered(prices.pay(state, move.seat, state.at_stake, play, picked_by=name))


def _dramatise(state: Chase, move: Dramatise, play: Play) -> Chase:
    seat = play.seats[0] if move.seat is None else move.seat
    if seat not in play.seats:
        raise Refusal("You can do that only for a failure of your own, before that character's next turn.")
    prices.gain_beat(seat, play, by_choice=True)
    return prices.suffer(state.with_runner(seat, may_dramatise=False), seat, move, None, play)


CHASE = ChaseRules()

"""An encounter: who may do what, and which rule each move goes to."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, get_args

from engine.c22.encounter import (
    cast,
    checks,
    conditions,
    corrections,
    crew,
    goals,
    initiative,
    movement,
    moves,
    tokens,
    turns,
)
from engine.c22.encounter.deck import Hand, is_overdrawn
from engine.c22.encounter.events import Checked, EncounterEvent, Purpose, TurnEnded, WentOn
from engine.c22.encounter.scales import Scale
from engine.c22.encounter.state import Encounter, Phase, Turn
from engine.c22.game import C22_GAME
from engine.c22.sheet import sheet_at
from engine.refusal import Refusal
from engine.scene import seating, skipping
from engine.scene.moves import AddSeats, Begin, End, Join, Leave, Remove, Skip, TakeOver
from engine.scene.rules import Handlers, Rules, Snapshot
from engine.scene.secrets import SecretId
from engine.scene.table import Elsewhere, Play, Table
from engine.scene.view import Decision, View, waiting_text

_Handler = Callable[[Encounter, Any, Play], Encounter]

_NOBODY_CAN_ACT = "Nobody can act. Give someone health, add someone, or end the encounter."


def _go_on(state: Encounter, _: moves.GoOn, play: Play) -> Encounter:
    play.tell(WentOn())
    return replace(state, milestones=())


def _skip(state: Encounter, move: Skip, play: Play) -> Encounter:
    if not state.able(play.table):
        raise Refusal(_NOBODY_CAN_ACT)
    if state.turn is None:  # an edit made outside the encounter has got someone up
        return state
    return turns.skip(state, skipping.skip([*_turn(state, play.table), *_questions(state)], move, play), play)


_HANDLERS: Handlers[Encounter] = {
    Join: lambda state, move, play: cast.add(state, (move.persona,), play),
    AddSeats: lambda state, move, play: cast.add(state, move.personas, play),
    moves.SeatParty: lambda state, move, play: cast.add(state, move.personas, play),
    Leave: lambda state, _, play: cast.remove(state, play.seats, play, removed=False),
    Remove: lambda state, move, play: cast.remove(state, (move.seat,), play, removed=True),
    TakeOver: lambda state, _, play: cast.change_hands(state, seating.take_over(play), play),
    Begin: lambda state, _, play: cast.begin(state, play),
    End: lambda state, _, play: cast.end(state, play),
    Skip: _skip,
    moves.SetScale: cast.set_scale,
    moves.ChangeMap: lambda state, move, play: tokens.change_map(state, move.map, play),
    moves.Place: tokens.place,
    moves.Move: movement.move,
    moves.Check: checks.check,
    moves.React: checks.react,
    moves.Oppose: checks.oppose,
    moves.LetStand: lambda state, _, play: checks.oppose(state, None, play),
    moves.PushOn: crew.push_on,
    moves.DeclinePush: crew.decline_push,
    moves.Judge: checks.judge,
    moves.EndTurn: lambda state, _, play: turns.end_turn(state, play),
    moves.PassNpcs: lambda state, _, play: turns.pass_npcs(state, play),
    moves.Swap: lambda state, move, play: _reordered(state, initiative.swap(state, move, play), play),
    moves.Reorder: lambda state, move, play: _reordered(state, initiative.reorder(state, move, play), play),
    moves.SpendFace: conditions.spend_face,
    moves.SetHealth: conditions.set_health,
    moves.SetEffect: conditions.set_effect,
    moves.EditSheet: conditions.edit_sheet,
    moves.SetGoal: goals.set_goal,
    moves.Correct: goals.correct,
    moves.CorrectCheck: corrections.correct_check,
    moves.GoOn: _go_on,
}


def _reordered(before: Encounter, after: Encounter, play: Play) -> Encounter:
    return after if after.order == before.order else turns.reconsider(after, play)


def _settled(handler: _Handler) -> _Handler:
    return lambda state, move, play: turns.settle(handler(state, move, play), play)


class EncounterRules(Rules[Encounter]):
    kind = "encounter"
    game = C22_GAME
    state_type = Encounter
    record_types = (*get_args(seating.SeatingEvent), *get_args(EncounterEvent), Hand)
    reads_elsewhere = True

    def handlers(self) -> Handlers[Encounter]:
        return {**super().handlers(), **{move: _settled(handler) for move, handler in _HANDLERS.items()}}

    def shown(self, before: Snapshot[Encounter], move: object, play: Play) -> tuple[SecretId, ...]:
        played = (isinstance(each, Checked) or (isinstance(each, TurnEnded) and each.discarded) for each in play.events)
        return super().shown(before, move, play) if any(played) else ()

    def without_shown(self, snapshot: Snapshot[Encounter], shown: frozenset[SecretId]) -> Snapshot[Encounter]:
        """Played cards go back to whoever is acting. Anyone else's shown hand is dealt afresh on their turn."""
        acting = snapshot.state.turn and snapshot.state.turn.seat
        kept = {whose: hand for whose, hand in snapshot.secrets.items() if whose.seat == acting or whose not in shown}
        return replace(snapshot, secrets=kept)

    def check_return(self, snapshot: Snapshot[Encounter], table: Table, elsewhere: Elsewhere) -> None:
        for seat, persona in table.cast.items():
            hands = (snapshot.secrets.get(SecretId(seat)), *elsewhere.get(persona.character_id, ()))
            if is_overdrawn(sheet_at(table, seat), hands):
                raise Refusal(
                    f"That can't be undone: {persona.name}'s cards have been used since, in another scene or by an "
                    "edit, and one of them would be in two places."
                )

    def seats_given(self, state: Encounter, seats: tuple[int, ...], play: Play) -> Encounter:
        return cast.change_hands(state, seats, play)

    def why_closed(self, view: View[Encounter], move: type) -> Refusal | None:
        state, table = view.state, view.table
        if move is moves.EndTurn and state.turn and state.turn.push:
            return Refusal(f"The proposal to push on comes first. {waiting_text(view.decisions, table)}")
        if (cause := super().why_closed(view, move)) or move not in (moves.Move, moves.Check):
            return cause
        if state.turn is None or not state.able(table):
            return Refusal(_NOBODY_CAN_ACT)
        if state.turn.ending:
            return Refusal(f"That turn has been ended. {waiting_text(view.decisions, table)}")
        return Refusal(f"{table.name(state.acting(table)[0])} is down.")

    def decisions(self, state: Encounter, table: Table) -> list[Decision]:
        if state.phase is Phase.OVER:
            return []
        gm_moves = (AddSeats, Remove, TakeOver, End, moves.SetGoal, moves.ChangeMap, moves.Place)
        upkeep = (moves.SetHealth, moves.SetEffect, moves.EditSheet, moves.SpendFace)
        standing = [
            Decision("do that", gm_moves, gm=True),
            Decision("change a character", upkeep, seats=state.order, gm=True),
            Decision("leave", (Leave,), seats=state.order),
        ]
        if state.phase is Phase.SETUP:
            return [
                Decision("begin", (Begin,), gm=True, awaited=True),
                Decision("join", (Join,), anyone=True),
                Decision("do that", (moves.SetScale, moves.SeatParty), gm=True),
                *standing,
            ]
        if tied := tuple(seat for seat in state.order if initiative.tied_with(state, table, seat)):
            standing.append(Decision("swap places", (moves.Swap,), state.swapped_at, tied))
        ordering = () if state.scale is Scale.TRAVEL else (moves.Reorder,)
        return [
            *_turn(state, table),
            *_questions(state),
            Decision("react", (moves.React,), state.round_began, state.order),
            Decision("do that", (moves.Correct, *[moves.CorrectCheck] * bool(state.past), *ordering), gm=True),
            *standing,
        ]


def _turn(state: Encounter, table: Table) -> list[Decision]:
    turn, seats = state.turn, state.acting(table)
    if turn is None or not seats:
        return [Decision("get someone acting, or end it", (Skip,), state.round_began, gm=True, awaited=True)]
    waited = state.challenges[0].step if state.challenges else turn.began
    dealer = [Decision("skip someone", (Skip,), waited, gm=True)]
    if turn.ending:
        return dealer
    if turn.seat is None:
        return [*_crews_turn(state, turn, table), *dealer]
    if table.cast[turn.seat].npc:
        dealer.append(Decision("pass the NPCs", (moves.PassNpcs,), turn.began, gm=True))
    own = partial(Decision, seats=seats, private=state.scale is Scale.COMBAT)
    acts = [own("make a check now", (moves.Check,), turn.checked_at), own("move now", (moves.Move,), turn.moved_at)]
    wait = own("take their turn", (moves.EndTurn,), turn.began, awaited=True, called=turn.called)
    up = turn.seat in state.able(table)  # not if an edit made outside the encounter has put them down
    return [*acts * up, wait, *dealer]


def _crews_turn(state: Encounter, turn: Turn, table: Table) -> list[Decision]:
    able, asked = state.able(table), partial(Decision, step=turn.began)
    acts = [
        asked("make a check now", (moves.Check,), seats=able),
        Decision("move now", (moves.Move,), turn.moved_at, able),
    ]
    if turn.push:
        answering = crew.yet_to_agree(state, table)
        return [
            *acts,
            asked("agree to push on", (moves.PushOn,), seats=answering, gm=True, awaited=True, done=turn.push.agreed),
            asked("decline to push on", (moves.DeclinePush,), seats=able, gm=True),
        ]
    acts.append(asked("push on", (moves.PushOn,), seats=able))
    if any(each.check.purpose is Purpose.PUSHING for each in state.unjudged):
        return acts
    # Once no check is left to make, any one of them can end it. An outside edit can leave only those who have finished.
    checking, ending = crew.yet_to_check(state, table), crew.unfinished(state, table) or able
    return [
        *acts,
        asked(
            "take the crew's turn",
            (moves.EndTurn,),
            seats=checking or ending,
            awaited=True,
            either=not checking,
            done=turn.finished,
        ),
        asked("end the crew's turn", (moves.EndTurn,), seats=ending),
    ]


def _questions(state: Encounter) -> list[Decision]:
    asked = []
    if state.challenges and (first := state.challenges[0]).seat:
        answers = (moves.Oppose, moves.LetStand)
        asked.append(Decision("oppose the check or let it stand", answers, first.step, (first.seat,), awaited=True))
    if state.unjudged:
        asked.append(Decision("judge a check", (moves.Judge,), state.unjudged[0].step, gm=True, awaited=True))
    if state.milestones:
        asked.append(Decision("end the encounter or go on", (moves.GoOn,), state.milestone_at, gm=True, awaited=True))
    return asked


ENCOUNTER = EncounterRules()

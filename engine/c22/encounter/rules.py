"""An encounter: who may do what, and which rule each move goes to."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, get_args

from engine.c22.encounter import (
    cast,
    checks,
    conditions,
    corrections,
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
from engine.c22.encounter.state import Encounter, Phase
from engine.c22.game import C22_GAME
from engine.c22.sheet import sheet_at
from engine.refusal import Refusal
from engine.scene.moves import AddSeats, Begin, End, Join, Leave, Remove, Skip, TakeOver
from engine.scene.rules import Handlers, Rules, Snapshot
from engine.scene.seating import SeatingEvent
from engine.scene.secrets import SecretId
from engine.scene.table import Elsewhere, Play, Table
from engine.scene.view import Decision

_Handler = Callable[[Encounter, Any, Play], Encounter]


def _go_on(state: Encounter, _: moves.GoOn, play: Play) -> Encounter:
    play.tell(WentOn())
    return replace(state, milestones=())


_HANDLERS: Handlers[Encounter] = {
    Join: lambda state, move, play: cast.add(state, (move.persona,), play),
    AddSeats: lambda state, move, play: cast.add(state, move.personas, play),
    moves.SeatParty: lambda state, move, play: cast.add(state, move.personas, play),
    Leave: lambda state, _, play: cast.remove(state, play.seats, play, removed=False),
    Remove: lambda state, move, play: cast.remove(state, (move.seat,), play, removed=True),
    TakeOver: lambda state, _, play: cast.take_over(state, play),
    Begin: lambda state, _, play: cast.begin(state, play),
    End: lambda state, _, play: cast.end(state, play),
    Skip: lambda state, _, play: turns.skip(state, play),
    moves.SetScale: cast.set_scale,
    moves.ChangeMap: lambda state, move, play: tokens.change_map(state, move.map, play),
    moves.Place: tokens.place,
    moves.Move: movement.move,
    moves.Check: checks.check,
    moves.React: checks.react,
    moves.Oppose: checks.oppose,
    moves.LetStand: lambda state, _, play: checks.oppose(state, None, play),
    moves.PushOn: checks.push_on,
    moves.Judge: checks.judge,
    moves.EndTurn: lambda state, *_: state.with_turn(ending=True),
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
    record_types = (*get_args(SeatingEvent), *get_args(EncounterEvent), Hand)
    reads_elsewhere = True

    def handlers(self) -> Handlers[Encounter]:
        return {move: _settled(handler) for move, handler in _HANDLERS.items()}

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
    hand, crew = state.scale is Scale.COMBAT, turn.seat is None
    if not crew and table.cast[seats[0]].npc:
        dealer.append(Decision("pass the NPCs", (moves.PassNpcs,), turn.began, gm=True))
    acts = [
        Decision("make a check now", (moves.Check, *[moves.PushOn] * crew), turn.checked_at, seats, private=hand),
        Decision("move now", (moves.Move,), turn.moved_at, seats, private=hand),
    ]
    if not set(seats) & set(state.able(table)):  # put down by an edit made outside the encounter
        acts = []
    if any(each.check.purpose is Purpose.PUSHING for each in state.unjudged):
        return [*acts, *dealer]
    task = "take the crew's turn" if crew else "take their turn"
    wait = Decision(task, (moves.EndTurn,), turn.began, seats, awaited=True, either=crew, private=hand)
    return [*acts, replace(wait, called=turn.called), *dealer]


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

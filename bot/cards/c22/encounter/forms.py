"""The forms that keep track of characters, and the Dealer's."""

from collections.abc import Mapping
from dataclasses import replace

from bot.cards.c22.encounter import check_forms
from bot.cards.c22.encounter.maps import map_fields
from bot.cards.c22.sheet import DECK
from bot.cards.card import MENU_LIMIT, Option
from bot.cards.controls import SceneView
from bot.cards.form import Field, Form, Typed, choose, labelled, one_of
from bot.cards.scene import seating
from bot.cards.scene.cards import FormMaker
from engine.c22.encounter import goals, initiative, moves
from engine.c22.encounter.conditions import MAX_EFFECT_TIER
from engine.c22.encounter.events import Purpose
from engine.c22.encounter.grid import Grid
from engine.c22.encounter.ready_maps import READY_MAPS
from engine.c22.encounter.state import Encounter
from engine.c22.sheet import sheet_at
from engine.refusal import Refusal
from engine.scene.moves import AddSeats, Remove
from engine.scene.table import Actor
from engine.text import DESCRIPTION_LIMIT, LIST_LIMIT, NAME_LIMIT

_Picked = Mapping[str, str]
_NPCS = replace(
    seating.NEW_NPCS,
    hint="NPCs you have made, or new names. x4 adds four; :6 gives 6 health.",
    example="Captain Vex, Guard x4, Hound: 6",
)


def _seats(scene: SceneView[Encounter], actor: Actor) -> tuple[int, ...]:
    return scene.state.order if actor.is_gm else scene.table.seats_of(actor.user_id)


def _about(scene: SceneView[Encounter], actor: Actor, move: type, title: str, *asked: Field) -> Form:
    """The character last aimed at is the likeliest, so it is chosen already."""
    seats = seating.seat_field(scene, "Who", _seats(scene, actor))
    aims = [each.check.against for each in scene.state.past if each.check.purpose is not Purpose.OPPOSING]
    aimed_at = next((each.value for each in seats.options if each.label in aims[-1:]), None)
    who, known = one_of(replace(seats, value=aimed_at))
    return scene.form(move, title, who, *asked, **known)


def _health(scene: SceneView[Encounter], actor: Actor, _: _Picked) -> Form:
    hint = "-3 or +2 changes it, 7 or 7/10 sets it, and none removes the counter. At 0 they are down."
    return _about(
        scene, actor, moves.SetHealth, "Health", Typed("health", "Health", None, hint, limit=20, example="-3")
    )


def _effect(scene: SceneView[Encounter], actor: Actor, _: _Picked) -> Form:
    tiers = labelled({tier: f"Tier {tier}" for tier in range(1, MAX_EFFECT_TIER + 1)})
    return _about(
        scene,
        actor,
        moves.SetEffect,
        "Effect",
        Typed("effect", "Its name", limit=NAME_LIMIT, example="Burning"),
        choose("tier", "Tier", tiers, 1, hint="A resistance of this name lowers it by one."),
        Typed("rounds", "Rounds", "1", "One goes as each of their turns ends. 0 ends the effect now.", limit=4),
    )


def _sheet(scene: SceneView[Encounter], actor: Actor, _: _Picked) -> Form:
    example = "Add 7H, KS\nRemove 2C\nClimb +1\nMovement 8 m\nReactions 2\nResist Fire"
    text = Typed("text", "What changes (the rest stays)", None, DECK.hint, limit=LIST_LIMIT, long=True, example=example)
    return _about(scene, actor, moves.EditSheet, "Deck and skills", text)


def _type_map(scene: SceneView[Encounter], _: Actor, __: _Picked) -> Form:
    own = None if scene.state.map in READY_MAPS else scene.state.map
    return scene.form(moves.ChangeMap, "Type a map", *map_fields(own, must_keep=False))


def _face(scene: SceneView[Encounter], actor: Actor, _: _Picked) -> Form:
    own = scene.table.seats_of(actor.user_id)
    seats = sorted(
        _seats(scene, actor), key=lambda seat: (seat not in own, seat not in scene.state.acting(scene.table))
    )
    kept = {
        f"{seat} {card}": f"{scene.table.name(seat)}: {card}"
        for seat in seats
        for card in sheet_at(scene.table, seat).faces
    }
    if not kept:
        raise Refusal("You aren't keeping a face card.")
    which, known = one_of(choose("face", "Card", labelled(kept)[:MENU_LIMIT]))
    effect = Typed("effect", "What does it do?", limit=DESCRIPTION_LIMIT, long=True)
    return scene.form(moves.SpendFace, "Spend a face card", which, effect, **known)


def _goal(scene: SceneView[Encounter], _: Actor, __: _Picked) -> Form:
    state, board = scene.state, scene.state.progress
    board_hint = f"Successes needed, and slots ({goals.MIN_SLOTS} to {goals.MAX_SLOTS}). A new size starts it afresh."
    return scene.form(
        moves.SetGoal,
        "Goal and target",
        Typed("goal", "The goal", state.goal_text, limit=DESCRIPTION_LIMIT),
        Typed(
            "progress",
            "Progress board",
            board and f"{board.needed} of {board.slots}",
            board_hint,
            False,
            example="4 of 6",
        ),
        Typed("countdown", "Countdown, in rounds", state.countdown or None, required=False, limit=12),
        Typed("target", "Target number", state.target, "For every check that isn't given another.", False, 8),
    )


def _place(scene: SceneView[Encounter], actor: Actor, _: _Picked) -> Form:
    layout = scene.state.layout
    if layout is None:
        raise Refusal("This encounter has no map now.")
    to = (
        Typed("to", "To", hint="A hex, or next to someone. It costs no action.", limit=60, example="B2")
        if isinstance(layout, Grid)
        else choose("to", "To", (Option(name, name) for name in layout.names))
    )
    return _about(scene, actor, moves.Place, "Place a token", to)


def _reorder(scene: SceneView[Encounter], _: Actor, __: _Picked) -> Form:
    who = seating.seat_field(scene, "Who", scene.state.order)
    before = choose(
        "before", "Goes before", who.options, hint="Nobody loses a turn, or gets two.", empty="Nobody: last"
    )
    return scene.form(moves.Reorder, "Change the order", who, before)


def _correct(scene: SceneView[Encounter], _: Actor, __: _Picked) -> Form:
    numbers = {what: f"{what}: {number}" for what, number in goals.correctable(scene.state, scene.table).items()}
    what, known = one_of(choose("what", "Which number", labelled(numbers)))
    number = Typed("number", "It should be" if what else "The round should be", limit=4)
    return scene.form(moves.Correct, "Correct a number", what, number, **known)


def _swap(scene: SceneView[Encounter], actor: Actor, _: _Picked) -> Form:
    own = scene.table.seats_of(actor.user_id)
    tied = {
        other: scene.table.name(other) for seat in own for other in initiative.tied_with(scene.state, scene.table, seat)
    }
    return scene.form(moves.Swap, "Swap places", choose("other", "With", labelled(tied), hint="They must agree."))


FORMS: Mapping[type, FormMaker[Encounter]] = {
    moves.Check: check_forms.check_form,
    moves.React: check_forms.react_form,
    moves.Oppose: check_forms.oppose_form,
    moves.CorrectCheck: check_forms.correction_form,
    moves.SetHealth: _health,
    moves.SetEffect: _effect,
    moves.EditSheet: _sheet,
    moves.SpendFace: _face,
    moves.SetGoal: _goal,
    moves.Place: _place,
    moves.Reorder: _reorder,
    moves.Swap: _swap,
    moves.Correct: _correct,
    moves.ChangeMap: _type_map,
    AddSeats: lambda scene, *_: scene.form(AddSeats, "Add to the encounter", seating.NEW_PLAYERS, _NPCS),
    Remove: seating.remove_form,
}

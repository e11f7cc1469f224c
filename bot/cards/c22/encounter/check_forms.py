"""The forms that make a check, or correct one."""

from collections.abc import Mapping

from bot.cards.c22.encounter.actions import skill_options
from bot.cards.c22.encounter.faces import brief
from bot.cards.card import Option
from bot.cards.controls import SceneView
from bot.cards.form import Field, Form, Typed, choose, labelled, one_of
from bot.cards.scene.seating import seat_field
from engine.c22.encounter import checks, movement
from engine.c22.encounter.deck import Hand
from engine.c22.encounter.moves import NOTHING, THE_GOAL, Check, CorrectCheck, Oppose, React
from engine.c22.encounter.state import Encounter
from engine.refusal import Refusal
from engine.scene.secrets import SecretId
from engine.scene.table import Actor

_MOST_FIELDS = 5
_RESULTS: Mapping[bool | None, str] = {True: "Pass", False: "Fail"}
_MODIFIER = Typed("modifier", "Modifier", required=False, limit=8, example="+1")


def check_form(scene: SceneView[Encounter], actor: Actor, picked: Mapping[str, str]) -> Form:
    state = scene.state
    seat = checks.checker(
        state, (each for each in scene.table.seats_of(actor.user_id) if each in state.acting(scene.table))
    )
    assert seat is not None
    options = skill_options(scene, (seat,))
    if not options:
        raise Refusal(f"{scene.table.name(seat)} has no check left to make this turn.")
    skill = _new_skill(required=True) if "new" in picked else choose("skill", "Skill", options, picked.get("skill"))
    held = scene.view.secrets.get(SecretId(seat))
    cards = [Option(str(card), str(place)) for place, card in enumerate(held.cards if isinstance(held, Hand) else ())]
    which = choose("place", "Card", cards, picked.get("place")) if len(cards) > 1 else None
    aim = _aim(scene, (seat,), main=True)
    return scene.form(Check, "Make a check", skill, which, aim, _target(state), _MODIFIER, new=picked.get("new"))


def react_form(scene: SceneView[Encounter], actor: Actor, _: Mapping[str, str]) -> Form:
    seats = checks.reactor(scene.state, scene.table, scene.table.seats_of(actor.user_id))
    who, known = one_of(seat_field(scene, "Who reacts", seats))
    skill = choose("skill", "Skill", skill_options(scene, seats, main=False), empty="No check")
    asked = [*filter(None, (who, skill, _aim(scene, seats), _target(scene.state), _MODIFIER, _new_skill()))]
    return scene.form(React, "React", *asked[:_MOST_FIELDS], **known)


def oppose_form(scene: SceneView[Encounter], actor: Actor, _: Mapping[str, str]) -> Form:
    asked = scene.state.challenges[0]
    assert asked.seat
    skill = choose("skill", "Skill", skill_options(scene, (asked.seat,), main=False), "Avoidance", empty="A new one")
    note = f"Beat {brief(asked.check)} with a fresh card."
    return scene.form(Oppose, "Oppose", skill, _MODIFIER, _new_skill(), note=note)


def correction_form(scene: SceneView[Encounter], _: Actor, __: Mapping[str, str]) -> Form:
    past = scene.state.past[::-1]
    options = (
        Option(
            f"{each.check.name}: {each.check.skill.name} {each.check.total}",
            str(each.step),
            " · ".join(filter(None, (str(each.check.card), _RESULTS.get(each.passed)))),
        )
        for each in past
    )
    return scene.form(
        CorrectCheck,
        "Correct a check",
        choose("made_at", "Which check", options, past[0].step),
        Typed("total", "Its total should be", required=False, limit=8),
        choose("passed", "Its result should be", labelled(_RESULTS), empty="What the total gives"),
    )


def _new_skill(*, required: bool = False) -> Field:
    hint = "A name, red or black, and any of: a bonus, weapon, movement, 2 actions, under Athletics."
    label = "The skill" if required else "Or a new skill"
    return Typed("new_skill", label, None, hint, required, 150, example="Pistol, black, +1, weapon")


def _target(state: Encounter) -> Field:
    usual = "the Dealer judges" if state.target is None else f"it is the Dealer's {state.target}"
    return Typed("target", "Target number", hint=f"Meet it to pass. Left empty, {usual}.", required=False, limit=8)


def _aim(scene: SceneView[Encounter], seats: tuple[int, ...], *, main: bool = False) -> Field | None:
    """Nothing is filled in, since the usual aim follows the skill, which the same form can change."""
    state, lone = scene.state, seats[0] if len(seats) == 1 else None
    for_goal = main and state.board_is_open
    options = [Option("The progress board", str(THE_GOAL))] * state.board_is_open + [
        Option(scene.table.name(other), str(other), movement.distance(state, lone, other) if lone else None)
        for other in state.order
        if other != lone
    ]
    if for_goal:
        hint = "Left empty, it is for the progress board, unless the skill is a weapon or a way to move."
        return choose("aim", "Aimed at", [*options, Option("Nothing", str(NOTHING))], hint=hint, empty="As usual")
    return choose("aim", "Aimed at", options, empty="Nothing") if options else None

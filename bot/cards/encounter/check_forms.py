"""The forms that make a check, or correct one."""

from collections.abc import Mapping

from bot.cards.card import Option
from bot.cards.controls import Stage
from bot.cards.encounter.actions import skill_options
from bot.cards.encounter.faces import brief
from bot.cards.form import Field, Form, Typed, choose, labelled, one_of
from bot.cards.seating import seat_field
from engine.encounter import checks, movement
from engine.encounter.deck import Hand
from engine.encounter.moves import THE_GOAL, Check, CorrectCheck, Oppose, React
from engine.encounter.sheet import sheet_at
from engine.encounter.state import Encounter
from engine.refusal import Refusal
from engine.scene.table import Actor

_MOST_FIELDS = 5
_RESULTS: Mapping[bool | None, str] = {True: "Pass", False: "Fail"}
_MODIFIER = Typed("modifier", "Modifier", required=False, limit=8, example="+1")


def check_form(stage: Stage[Encounter], actor: Actor, picked: Mapping[str, str]) -> Form:
    state = stage.state
    seat = checks.checker(
        state, (each for each in stage.table.seats_of(actor.user_id) if each in state.acting(stage.table))
    )
    assert seat is not None
    options = skill_options(stage, (seat,))
    if not options:
        raise Refusal(f"{stage.table.name(seat)} has no check left to make this turn.")
    skill = _new_skill(required=True) if "new" in picked else choose("skill", "Skill", options, picked.get("skill"))
    held = stage.view.secrets.get(seat)
    cards = [Option(str(card), str(place)) for place, card in enumerate(held.cards if isinstance(held, Hand) else ())]
    which = choose("place", "Card", cards, picked.get("place")) if len(cards) > 1 else None
    chosen = sheet_at(stage.table, seat).skill(picked.get("skill", ""))
    aim = _aim(stage, (seat,), for_goal=chosen is not None and not chosen.weapon)
    return stage.form(Check, "Make a check", skill, which, aim, _target(state), _MODIFIER, new=picked.get("new"))


def react_form(stage: Stage[Encounter], actor: Actor, _: Mapping[str, str]) -> Form:
    seats = checks.reactor(stage.state, stage.table, stage.table.seats_of(actor.user_id))
    who, known = one_of(seat_field(stage, "Who reacts", seats))
    skill = choose("skill", "Skill", skill_options(stage, seats, main=False), empty="No check")
    asked = [*filter(None, (who, skill, _aim(stage, seats), _target(stage.state), _MODIFIER, _new_skill()))]
    return stage.form(React, "React", *asked[:_MOST_FIELDS], **known)


def oppose_form(stage: Stage[Encounter], actor: Actor, _: Mapping[str, str]) -> Form:
    asked = stage.state.challenges[0]
    assert asked.seat
    skill = choose("skill", "Skill", skill_options(stage, (asked.seat,), main=False), "Avoidance", empty="A new one")
    note = f"Beat {brief(asked.check)} with a fresh card."
    return stage.form(Oppose, "Oppose", skill, _MODIFIER, _new_skill(), note=note)


def correction_form(stage: Stage[Encounter], _: Actor, __: Mapping[str, str]) -> Form:
    past = stage.state.past[::-1]
    options = (
        Option(
            f"{each.check.name}: {each.check.skill.name} {each.check.total}",
            str(each.step),
            " · ".join(filter(None, (str(each.check.card), _RESULTS.get(each.passed)))),
        )
        for each in past
    )
    return stage.form(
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


def _aim(stage: Stage[Encounter], seats: tuple[int, ...], *, for_goal: bool = False) -> Field | None:
    state, lone = stage.state, seats[0] if len(seats) == 1 else None
    board_open = bool(state.progress and not state.progress.result)
    options = [Option("The progress board", str(THE_GOAL))] * board_open + [
        Option(stage.table.name(other), str(other), movement.distance(state, lone, other) if lone else None)
        for other in state.order
        if other != lone
    ]
    usual = THE_GOAL if board_open and for_goal else None
    return choose("aim", "Aimed at", options, usual, empty="Nothing") if options else None

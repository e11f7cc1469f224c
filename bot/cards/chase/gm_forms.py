"""The forms with which a GM arranges and corrects a chase."""

from collections.abc import Mapping
from dataclasses import replace

from bot.cards import seating
from bot.cards.card import Option
from bot.cards.chase.forms import DICE_CHANGES
from bot.cards.chase.words import ENDINGS, ROLES
from bot.cards.controls import Stage
from bot.cards.form import Form, Tick, Typed, choose, labelled
from bot.cards.scene import FormMaker
from engine.chase.moves import Correct, SetCircumstances, SetEdge, SetSetting
from engine.chase.state import MAX_DANGER, MAX_DICE_CHANGE, Chase, Circumstances, Ground, Phase, Role
from engine.chase.storyteller import MAX_OTHER_AMOUNT
from engine.d10.traits import Skill
from engine.scene.moves import AddSeats, End, Remove
from engine.scene.table import Actor
from engine.text import DESCRIPTION_LIMIT

_NPCS = replace(
    seating.NEW_NPCS,
    hint="NPCs you have made, or new names. x2 adds two. In brackets: a flat pool, and a Speed.",
    example="Guard x2, Hound (6, Speed 14)",
)
_GROUND = {Ground.UNKNOWN: "No", Ground.KNOWN: "Yes (−1)", Ground.INTIMATE: "Intimately (−3)"}
_LEADS = {0: "No", 1: "By one turn (+1)", 2: "By two turns or more (+2)"}


def _add(stage: Stage[Chase], _: Actor, __: Mapping[str, str]) -> Form:
    empty = next((role for role in Role if not stage.state.team(role)), None)
    role = choose("side", "Role", labelled(ROLES), empty)
    return stage.form(AddSeats, "Add to the chase", role, seating.NEW_PLAYERS, _NPCS)


def _remove(stage: Stage[Chase], gm: Actor, picked: Mapping[str, str]) -> Form:
    warning = None if stage.state.phase is Phase.SETUP else "Removing the last of a role ends the chase."
    return replace(seating.remove_form(stage, gm, picked), note=warning)


def _picked_seat(stage: Stage[Chase], picked: Mapping[str, str]) -> int:
    seat = int(picked["seat"])
    stage.state.require_running(stage.table, seat)
    return seat


def _circumstances(stage: Stage[Chase], _: Actor, picked: Mapping[str, str]) -> Form:
    state = stage.state
    seats: tuple[int, ...]
    if "seat" in picked:
        seats = (_picked_seat(stage, picked),)
        who = stage.table.name(seats[0])
    else:
        role = Role(int(picked["role"]))
        seats, who = state.running(role), f"all {ROLES[role].lower()}"
    shared = {state.runner(seat).circumstances for seat in seats}
    now = shared.pop() if len(shared) == 1 else Circumstances()
    other = f"Added to the target: from -{MAX_OTHER_AMOUNT} to {MAX_OTHER_AMOUNT}."
    return stage.form(
        SetCircumstances,
        f"Target of {who}",
        choose("ground", "Knows the ground", labelled(_GROUND), now.ground),
        choose("turns_behind", "The opponent starts ahead", labelled(_LEADS), now.turns_behind),
        Tick("tireless_opponent", "The opponent can't tire (+2)", now.tireless_opponent),
        Typed("other_amount", "Any other amount", now.other or None, other, required=False, limit=6),
        note="Speed, Initiative and Size come from the sheets.",
        **picked,
    )


def _setting(stage: Stage[Chase], _: Actor, __: Mapping[str, str]) -> Form:
    now = stage.state.setting
    dangers = {0: "None", **{level: f"+{level} to every target" for level in range(1, MAX_DANGER + 1)}}
    costs = labelled({dice: str(dice) for dice in range(MAX_DICE_CHANGE + 1)})
    skills = (Option(skill, skill) for skill in sorted(Skill))
    return stage.form(
        SetSetting,
        "The environment",
        choose("danger", "Danger", labelled(dangers), now.danger),
        choose("dice_lost", "Dice that it costs every check", costs, now.dice_lost, empty="As many as the danger"),
        choose(
            "edge_skill", "Skill for the Edge", skills, now.edge_skill, hint="With the better of Wits and Dexterity."
        ),
    )


def _edge(stage: Stage[Chase], _: Actor, __: Mapping[str, str]) -> Form:
    edge = stage.state.edge
    holder = seating.seat_field(stage, "Who has it", stage.state.running(), empty="Nobody: it has run out")
    return stage.form(
        SetEdge,
        "Correct the Edge",
        replace(holder, value=edge and str(edge.seat)),
        Typed("rounds_left", "Rounds left after this one", edge.rounds_left if edge else 0, limit=6),
    )


def _correct(stage: Stage[Chase], _: Actor, picked: Mapping[str, str]) -> Form:
    runner = stage.state.runner(_picked_seat(stage, picked))
    return stage.form(
        Correct,
        f"Correct {stage.table.name(runner.seat)}",
        # Not filled in, or a form left open would take back the checks made meanwhile.
        Typed("total", "Successes gathered", hint=f"Now {runner.total}. Leave empty to keep.", required=False, limit=6),
        choose("extra_dice", "Dice added to every pool in this chase", DICE_CHANGES, runner.extra_dice),
        Typed(
            "sheet",
            "Changes to the sheet",
            hint="Like Speed 12, Lethal +1, Willpower +1, Tilt: Blinded -3, or Tilts: none.",
            required=False,
            limit=DESCRIPTION_LIMIT,
            example="Bashing +1",
        ),
        seat=runner.seat,
    )


def _end(stage: Stage[Chase], _: Actor, __: Mapping[str, str]) -> Form:
    return stage.form(End, "End the chase", choose("how", "How it ends for those still in it", labelled(ENDINGS)))


GM_FORMS: Mapping[type, FormMaker[Chase]] = {
    AddSeats: _add,
    Remove: _remove,
    SetCircumstances: _circumstances,
    SetSetting: _setting,
    SetEdge: _edge,
    Correct: _correct,
    End: _end,
}

"""The forms with which a GM arranges and corrects a chase."""

from collections.abc import Mapping
from dataclasses import replace

from bot.cards.card import Option
from bot.cards.cofd.chase.forms import DICE_CHANGES
from bot.cards.cofd.chase.words import ENDINGS, ROLES
from bot.cards.controls import SceneView
from bot.cards.form import Form, Tick, Typed, choose, labelled
from bot.cards.scene import seating
from bot.cards.scene.cards import FormMaker
from engine.cofd.chase.moves import Correct, SetCircumstances, SetEdge, SetSetting
from engine.cofd.chase.state import MAX_DANGER, MAX_DICE_CHANGE, Chase, Circumstances, Ground, Phase, Role
from engine.cofd.chase.storyteller import MAX_OTHER_AMOUNT
from engine.cofd.traits import Skill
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


def _add(scene: SceneView[Chase], _: Actor, __: Mapping[str, str]) -> Form:
    empty = next((role for role in Role if not scene.state.team(role)), None)
    role = choose("side", "Role", labelled(ROLES), empty)
    return scene.form(AddSeats, "Add to the chase", role, seating.NEW_PLAYERS, _NPCS)


def _remove(scene: SceneView[Chase], gm: Actor, picked: Mapping[str, str]) -> Form:
    warning = None if scene.state.phase is Phase.SETUP else "Removing the last of a role ends the chase."
    return replace(seating.remove_form(scene, gm, picked), note=warning)


def _picked_seat(scene: SceneView[Chase], picked: Mapping[str, str]) -> int:
    seat = int(picked["seat"])
    scene.state.require_running(scene.table, seat)
    return seat


def _circumstances(scene: SceneView[Chase], _: Actor, picked: Mapping[str, str]) -> Form:
    state = scene.state
    seats: tuple[int, ...]
    if "seat" in picked:
        seats = (_picked_seat(scene, picked),)
        who: str = scene.table.name(seats[0])
    else:
        role = Role(int(picked["role"]))
        seats, who = state.running(role), f"all {ROLES[role].lower()}"
    shared = {state.runner(seat).circumstances for seat in seats}
    now = shared.pop() if len(shared) == 1 else Circumstances()
    other = f"Added to the target: from -{MAX_OTHER_AMOUNT} to {MAX_OTHER_AMOUNT}."
    return scene.form(
        SetCircumstances,
        f"Target of {who}",
        choose("ground", "Knows the ground", labelled(_GROUND), now.ground),
        choose("turns_behind", "The opponent starts ahead", labelled(_LEADS), now.turns_behind),
        Tick("tireless_opponent", "The opponent can't tire (+2)", now.tireless_opponent),
        Typed("other_amount", "Any other amount", now.other or None, other, required=False, limit=6),
        note="Speed, Initiative and Size come from the sheets.",
        **picked,
    )


def _setting(scene: SceneView[Chase], _: Actor, __: Mapping[str, str]) -> Form:
    now = scene.state.setting
    dangers = {0: "None", **{level: f"+{level} to every target" for level in range(1, MAX_DANGER + 1)}}
    costs = labelled({dice: str(dice) for dice in range(MAX_DICE_CHANGE + 1)})
    skills = (Option(skill, skill) for skill in sorted(Skill))
    return scene.form(
        SetSetting,
        "The environment",
        choose("danger", "Danger", labelled(dangers), now.danger),
        choose("dice_lost", "Dice that it costs every check", costs, now.dice_lost, empty="As many as the danger"),
        choose(
            "edge_skill", "Skill for the Edge", skills, now.edge_skill, hint="With the better of Wits and Dexterity."
        ),
    )


def _edge(scene: SceneView[Chase], _: Actor, __: Mapping[str, str]) -> Form:
    edge = scene.state.edge
    holder = seating.seat_field(scene, "Who has it", scene.state.running(), empty="Nobody: it has run out")
    return scene.form(
        SetEdge,
        "Correct the Edge",
        replace(holder, value=edge and str(edge.seat)),
        Typed("rounds_left", "Rounds left after this one", edge.rounds_left if edge else 0, limit=6),
    )


def _correct(scene: SceneView[Chase], _: Actor, picked: Mapping[str, str]) -> Form:
    runner = scene.state.runner(_picked_seat(scene, picked))
    return scene.form(
        Correct,
        f"Correct {scene.table.name(runner.seat)}",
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


def _end(scene: SceneView[Chase], _: Actor, __: Mapping[str, str]) -> Form:
    return scene.form(End, "End the chase", choose("how", "How it ends for those still in it", labelled(ENDINGS)))


GM_FORMS: Mapping[type, FormMaker[Chase]] = {
    AddSeats: _add,
    Remove: _remove,
    SetCircumstances: _circumstances,
    SetSetting: _setting,
    SetEdge: _edge,
    Correct: _correct,
    End: _end,
}

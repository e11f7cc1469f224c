"""Who is in a scene: the events and the forms that every kind shares."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import assert_never

from discord import ButtonStyle

from bot.cards.card import Button, Card, Menu, Option, Row, card, row
from bot.cards.controls import SceneView, pack
from bot.cards.form import Choose, Form, People, Typed, choose
from bot.cards.sheet import CHANGES_LIMIT
from bot.cards.text import bold, clip, count, names, plain, some
from engine.refusal import Refusal
from engine.scene import seating, skipping
from engine.scene.moves import AddSeats, Remove, Skip, TakeOver
from engine.scene.table import Actor

NEW_PLAYERS = People("players", "Players", required=False, most=20)
NEW_NPCS = Typed(
    "npcs",
    "NPCs",
    hint="NPCs you have made, or new names. x3 adds three; :8 gives 8 dice in everything.",
    required=False,
    limit=600,
    example="Captain Vex, Guard x3, Ace: 8",
)


def tell(event: seating.SeatingEvent, kind: str) -> str:
    match event:
        case seating.Began():
            return f"-# The {kind} begins. New to this? See /help."
        case seating.Seated():
            return f"🛠️ The GM adds {names(event.names)}."
        case seating.Left():
            return f"🛠️ The GM removes {names(event.names)}." if event.removed else f"👋 {names(event.names)} left."
        case seating.TakenOver():
            return f"🛠️ Another GM takes over {names(event.names)}."
        case seating.Skipped():
            return f"🛠️ The GM skips {names(event.names)}."
        case seating.SeatGiven():
            return f"🛠️ The GM has {bold(event.to)} play {names(event.names)}."
        case seating.SeatReturned():
            return f"👋 {bold(event.name)}'s substitute left, so their own player has the seat again."
        case seating.AutopilotSet():
            return f"🤖 The autopilot {'takes over' if event.on else 'hands back'} {names(event.names)}."
        case seating.RanOutOfTime():
            late = f"The deadline of {count(event.hours, 'hour')} has passed"
            return f"⏰ {late}, so the autopilot moves for {names(event.names)}. It spends nothing of theirs."
        case seating.AskedToJoin():
            return f"🙋 {bold(event.name)} asks to join."
        case seating.TurnedAway():
            return f"🛠️ The GM keeps {bold(event.name)} for another scene."
        case seating.Paused():
            return f"⏸️ The GM sets the {kind} aside." if event.on else f"▶️ The GM brings the {kind} back."
        case seating.SheetsChanged():
            changes = event.changes and f": {plain(clip(event.changes, CHANGES_LIMIT))}"
            return f"✏️ {bold(event.by)} edits the sheet of {names(event.names)}{changes}."
        case seating.Undone():
            thrown = f" Thrown away: {thrown_text(event)}." if event.thrown else ""
            return f"↩️ The GM undoes {steps_text(event)}.{thrown}"
        case _:
            assert_never(event)


def steps_text(undone: seating.Undone) -> str:
    runs = ((task, len(list(run))) for task, run in groupby(undone.tasks))
    tasks = some((f"{task} ×{times}" if times > 1 else task for task, times in runs), 200)
    return f"{count(len(undone.steps), 'step')} ({tasks})"


def thrown_text(undone: seating.Undone) -> str:
    totals: Counter[tuple[str, str]] = Counter()
    for each in undone.thrown:
        totals[each.name, "secret roll" if each.secret else "roll"] += each.rolls
        totals[each.name, "drawn card"] += each.cards
        totals[each.name, "hand"] += each.hands
    return ", ".join(f"{count(total, what)} of {bold(name)}'s" for (name, what), total in totals.items() if total)


def seat_field(scene: SceneView[object], label: str, seats: Iterable[int], empty: str | None = None) -> Choose:
    options = [Option(scene.table.name(seat), str(seat)) for seat in seats]
    if not options:
        raise Refusal("Nobody is in this scene yet.")
    return choose("seat", label, options, empty=empty)


def remove_form(scene: SceneView[object], _: Actor, __: Mapping[str, str]) -> Form:
    return scene.form(Remove, "Remove from the scene", seat_field(scene, "Who leaves", scene.table.cast))


def skip_control(scene: SceneView[object], gm: Actor) -> Row | Menu | None:
    """A button if the scene is waiting for one person, and a menu if for several."""
    late = skipping.candidates(scene.view.decisions, scene.table, gm)
    who = {user_id: some(map(scene.table.name, seats), 40) for user_id, seats in late.items()}
    if len(who) != 1:
        return scene.menu(Skip, "Skip the wait for…", (Option(name, pack(player=each)) for each, name in who.items()))
    ((user_id, name),) = who.items()
    return row(scene.button(Skip, f"Skip the wait for {name}", ButtonStyle.primary, player=user_id))


def whom_to_skip(scene: SceneView[object], gm: Actor) -> Card:
    return card(
        "### Skip whom?\nThe scene is waiting for several people. The rest keep their turns.", skip_control(scene, gm)
    )


def tools(scene: SceneView[object], gm: Actor) -> list[Button | None]:
    others_npcs = any(each.npc and each.user_id != gm.user_id for each in scene.table.cast.values())
    return [
        scene.opener(AddSeats, "Add someone"),
        scene.opener(Remove, "Remove someone"),
        scene.button(TakeOver, "Take over NPCs") if others_npcs else None,
    ]

"""Whom the autopilot is playing, and the GM's buttons for it."""

from collections.abc import Callable

from bot.cards.card import Button
from bot.cards.controls import SceneView
from bot.cards.text import lines, plain, some
from engine.armournaut.contest import Contest
from engine.armournaut.sides import Side
from engine.scene.moves import SetAutopilot
from engine.scene.table import NOBODY, Table


def note(table: Table) -> str:
    flown = [table.cast[seat] for seat in table.on_autopilot]
    way_back = (
        " · `/scene autopilot enabled:False` takes control back"
        if any(each.user_id != NOBODY for each in flown)
        else ""
    )
    return lines(
        f"-# 🤖 On autopilot: {some((plain(each.name) for each in flown), 120)}{way_back}" if flown else None,
        "-# Practice, with points of its own. /scene end stops it." if table.practice else None,
    )


def tools(scene: SceneView[Contest], side_name: Callable[[Side], str]) -> list[Button | None]:
    buttons = []
    for side in Side:
        team = (scene.table.cast[seat] for seat in scene.state.teams[side])
        if npcs := [each for each in team if each.npc and each.user_id != NOBODY]:
            on = not all(each.autopilot for each in npcs)
            label = f"{'Autopilot' if on else 'Take back'}: {side_name(side)}"
            buttons.append(scene.button(SetAutopilot, label, on=int(on), side=side))
    return buttons

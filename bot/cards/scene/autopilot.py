"""Whom the autopilot is playing, and the GM's buttons for it."""

from typing import Any

from bot.cards.card import Button
from bot.cards.controls import SceneView
from bot.cards.text import count, lines, plain, some
from engine.kinds import PLAYERS
from engine.scene.moves import SetAutopilot
from engine.scene.rules import Rules
from engine.scene.table import NOBODY, Table


def note(table: Table) -> str:
    flown = [table.cast[seat] for seat in table.on_autopilot]
    way_back = " · `/scene autopilot enabled:False` takes control back" * any(each.user_id != NOBODY for each in flown)
    hours = 0 if table.practice else table.house.deadline_hours
    return lines(
        f"-# ⏰ After {count(hours, 'hour')} the autopilot moves for whoever is late." if hours else None,
        f"-# 🤖 On autopilot: {some((plain(each.name) for each in flown), 120)}{way_back}" if flown else None,
        "-# Practice: nothing here changes the campaign. /scene end stops it." if table.practice else None,
    )


def tools(scene: SceneView[Any], rules: Rules[Any]) -> list[Button | None]:
    buttons = []
    for side, seats in enumerate(rules.sides(scene.state, scene.table) if rules.kind in PLAYERS else ()):
        team = (scene.table.cast[seat] for seat in seats)
        if npcs := [each for each in team if each.npc and each.user_id != NOBODY]:
            on = not all(each.autopilot for each in npcs)
            label = f"{'Autopilot' if on else 'Take back'}: {some((each.name for each in npcs), 40)}"
            buttons.append(scene.button(SetAutopilot, label, on=int(on), side=side))
    return buttons

"""The controls with which someone asks to join, and a GM answers."""

from dataclasses import replace
from typing import Any

from discord import ButtonStyle

from bot.cards.card import ROW_LIMIT, Block, Button, Row, row
from bot.cards.controls import SceneView
from engine.scene import latecomers
from engine.scene.moves import AddSeats, TurnAway
from engine.scene.rules import Rules

ASK = "Ask to join"


def with_button(blocks: tuple[Block, ...], ask: Button) -> tuple[Block, ...]:
    """At the end of the last row of buttons or, if that is full, under it."""
    last = max((place for place, each in enumerate(blocks) if isinstance(each, Row)), default=len(blocks) - 1)
    found = blocks[last]
    if isinstance(found, Row) and len(found.buttons) < ROW_LIMIT:
        return (*blocks[:last], replace(found, buttons=(*found.buttons, ask)), *blocks[last + 1 :])
    return (*blocks[: last + 1], Row((ask,)), *blocks[last + 1 :])


def answers(scene: SceneView[Any], rules: Rules[Any]) -> Row | None:
    if not (waiting := latecomers.waiting(scene.table)):
        return None
    first, sides = waiting[0], rules.sides(scene.state, scene.table)
    offered = latecomers.sides_to_offer(scene.table, sides)
    seating = (
        scene.button(
            AddSeats,
            f"Seat {first.name}" + (f" with {scene.table.name(sides[side][0])}" if len(offered) > 1 else ""),
            ButtonStyle.success,
            side=side,
            asked_at=first.step,
        )
        for side in offered
    )
    return row(*seating, scene.button(TurnAway, "Not this scene"))

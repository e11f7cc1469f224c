"""What an undo will take back."""

from collections.abc import Sequence
from typing import Any

from discord import ButtonStyle

from bot.cards.card import RED, Button, Card, Text, card, row
from bot.cards.controls import Route, SceneView
from bot.cards.scene.cards import SceneCards
from bot.cards.scene.seating import steps_text, thrown_text
from bot.cards.text import lines
from engine.ref import Ref
from engine.scene.seating import Undone


def preview_card(
    cards: SceneCards[Any],
    scene: SceneView[Any],
    position: str,
    undone: Undone,
    events: Sequence[object],
    note: str | None,
) -> Card:
    story = cards.story(scene, events)
    return card(
        lines(note, "### Undo this?", f"It takes back {steps_text(undone)}."),
        Text(lines(*(f"> {line}" for line in story.splitlines())), newest_last=True),
        lines(
            "The scene reopens." if scene.view.finished else None,
            f"Thrown away: {thrown_text(undone)}." if undone.thrown else None,
            "-# Points and sheets go back too. The table is told, and the log keeps it.",
        ),
        row(Button("Undo", f"{Route.UNDO}:{scene.ref}:{position}", ButtonStyle.danger)),
        colour=RED,
    )


def undone_card(scene: Ref) -> Card:
    return card("✅ Undone. The board shows it.", row(Button("Undo more", f"{Route.UNDO}:{scene}")))

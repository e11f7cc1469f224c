"""A scene as a Markdown file."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import groupby
from typing import Any, Protocol

from bot.cards.armournaut.dice import dice_text
from bot.cards.card import Card, File, card
from bot.cards.controls import SceneView
from bot.cards.scene.cards import SceneCards
from bot.cards.text import plain
from engine.scene.seating import Left, Undone


class Entry(Protocol):
    @property
    def step(self) -> int: ...
    @property
    def at(self) -> datetime: ...
    @property
    def events(self) -> tuple[object, ...]: ...
    @property
    def own_dice(self) -> tuple[tuple[int, ...], ...]: ...


def log_card(cards: SceneCards[Any], scene: SceneView[Any], entries: Iterable[Entry]) -> Card:
    kind = cards.rules.kind
    # Discord leaves an entity such as &lt; alone, and other readers of Markdown don't.
    text = re.sub(r"&(?=#?\w+;)", r"\\&", "\n".join(_lines(cards, scene, list(entries))))
    return card(
        f"📜 The log of {kind} {scene.scene_id}: all that the table saw, and your own secret dice.",
        File(f"{kind}-{scene.scene_id}.md", f"{text}\n".encode()),
    )


def _lines(cards: SceneCards[Any], scene: SceneView[Any], entries: list[Entry]) -> Iterator[str]:
    yield f"# {cards.rules.kind.capitalize()} {scene.scene_id}\n"
    yield f"- Result: {cards.result(scene) if scene.view.finished else 'still being played'}"
    yield f"- Cast: {', '.join(plain(each.name) for each in scene.table.cast.values()) or 'nobody'}"
    undone = {step for entry in entries for event in entry.events if isinstance(event, Undone) for step in event.steps}
    standing = (event for entry in entries if entry.step not in undone for event in entry.events)
    left = dict.fromkeys(name for event in standing if isinstance(event, Left) for name in event.names)
    if gone := [plain(name) for name in left if all(name != each.name for each in scene.table.cast.values())]:
        yield f"- Left or removed: {', '.join(gone)}"
    yield from (f"- {line}" for line in cards.particulars(scene))
    for day, of_the_day in groupby(entries, lambda entry: entry.at.date()):
        yield f"\n## {day} (UTC)\n"
        for entry in of_the_day:
            told = [re.sub(r"^(> )?-# ", r"\1", line) for line in cards.story(scene, entry.events).splitlines()]
            told += (f"🔒 Your secret roll: {dice_text(tuple(sorted(dice, reverse=True)))}" for dice in entry.own_dice)
            if told:
                yield f"- `{entry.at:%H:%M}` {'*(undone)* ' * (entry.step in undone)}" + "  \n  ".join(told)

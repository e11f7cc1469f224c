"""Lists of scenes, and a user's dice against fair ones."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from bot.cards.card import BLUE, Button, Card, card, row
from bot.cards.controls import Route, SceneView
from bot.cards.scene.cards import SceneCards
from bot.cards.text import count, lines, percent, plain, some
from engine.dice.luck import Luck
from engine.text import listed

_BAR = 14  # blocks in the longest bar, which fits a phone
_FEW_DICE = 30
_UNUSUAL = 0.025  # at either end


def past_scene(cards: SceneCards[Any], scene: SceneView[Any], began: datetime, channel_id: int) -> str:
    cast = some((plain(each.name) for each in scene.table.cast.values()), 120)
    return lines(
        f"**{cards.rules.kind.capitalize()} {scene.scene_id}** · {cards.result(scene)}",
        "-# " + " · ".join(filter(None, [f"<t:{began.timestamp():.0f}:D>", f"<#{channel_id}>", cast])),
    )


def history_card(scenes: Sequence[str], older_than: int | None) -> Card:
    if not scenes:
        return card("No scene has been finished here yet. Practice games aren't listed.")
    older = Button("Older", f"{Route.HISTORY}:{older_than}") if older_than else None
    footer = "-# /scene log with a scene's number gives all that happened in it."
    return card(lines("### Past scenes", *scenes), footer, row(older), colour=BLUE)


def waiting_scene(kind: str, url: str, tasks: Iterable[str]) -> str:
    return f"- {kind.capitalize()} in {url}: {listed(tasks)}"


def inbox_card(scenes: Sequence[str]) -> Card:
    if not scenes:
        return card("✅ No scene is waiting for you.")
    return card(lines(f"### ⏳ {count(len(scenes), 'scene')} waiting for you", *scenes), colour=BLUE)


def luck_card(records: Sequence[Luck]) -> Card:
    if not records:
        return card("You haven't thrown any dice in a finished scene yet.")
    footer = "-# From finished scenes in every server, with your NPCs and any rolls that were undone."
    return card("### Your dice", *map(_luck, records), footer, colour=BLUE)


def _luck(luck: Luck) -> str:
    most = max(luck.counts)
    bars = (f"{face:>2} {'█' * round(_BAR * n / most):<{_BAR}} {n}" for face, n in enumerate(luck.counts, 1))
    return lines(
        f"**{count(luck.dice, 'die', 'dice')} (d{luck.sides})** · fair is {luck.dice / luck.sides:.1f} of each face",
        "```",
        *bars,
        "```",
        f"{count(luck.successes, 'success', 'successes')}, against {luck.expected:.1f} expected. {_verdict(luck)}",
    )


def _verdict(luck: Luck) -> str:
    if luck.dice < _FEW_DICE:
        return "That is too few dice to tell anything."
    finding = "A cold run" if luck.rank < _UNUSUAL else "A hot run" if luck.rank > 1 - _UNUSUAL else "Ordinary luck"
    return f"{finding}: fair dice do worse {percent(luck.rank)} of the time."

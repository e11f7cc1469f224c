"""Exporting, importing and deleting, and what each asks before it acts."""

from collections.abc import Sequence
from enum import StrEnum

from discord import ButtonStyle

from bot.cards.campaign.settings import settings_text
from bot.cards.card import RED, Button, Card, File, Row, card
from bot.cards.controls import Route
from bot.cards.text import bold, count, lines, plain, some
from engine.campaign.file.contents import Changes, Contents, ImportPreview
from engine.scene.names import SOMEONE

_NAMED = 40  # more than fit in a line's budget
_BUDGET = 350


class Action(StrEnum):
    IMPORT = "import"
    DELETE = "delete"
    FORGET = "forget"
    CANCEL = "cancel"


def _confirm(label: str, action: Action, detail: object = "", style: ButtonStyle = ButtonStyle.danger) -> Row:
    return Row(
        (Button(label, f"{Route.DATA}:{action}:{detail}", style), Button("Cancel", f"{Route.DATA}:{Action.CANCEL}:"))
    )


def export_card(contents: Contents, data: bytes, fault: str | None) -> Card:
    maps = len(contents.battle_maps) + len(contents.encounter_maps)
    return card(
        lines(
            "### Campaign export",
            f"{count(len(contents.characters), 'character')}, {count(maps, 'map')}, the points and the settings.",
            "-# It holds your NPCs and maps, so keep it from your players. `/campaign import` reads it in any server.",
        ),
        fault and f"⚠️ Before it can be imported, this must be corrected, here or in the file. {plain(fault)}",
        File("setpiece-campaign.json", data),
    )


def preview_card(plan: ImportPreview, key: str) -> Card:
    points = [f"{bold(who)} {'' if was is None else f'{was} → '}{now}" for who, was, now in plan.points]
    before = settings_text(plan.house_before)
    settings = [each for each in settings_text(plan.house) if each not in before]
    changes = lines(
        *_changes("characters", plan.characters),
        *_changes("battle maps", plan.battle_maps),
        *_changes("encounter maps", plan.encounter_maps),
        f"**Chronicle Points:** {_several(points)}" if points else None,
        f"**New settings:** {'; '.join(settings)}" if settings else None,
    )
    if not changes:
        return card("The file holds nothing that would change this campaign.")
    return card(
        lines(
            "### Import this?", changes, "-# Nothing has changed yet. Whatever the file doesn't name stays as it is."
        ),
        _confirm("Import", Action.IMPORT, key, ButtonStyle.primary),
    )


def _changes(what: str, changes: Changes) -> list[str]:
    kinds = (("New", changes.added), ("Replaced", changes.replaced))
    return [f"**{how} {what} ({len(names)}):** {_several([*map(plain, names)])}" for how, names in kinds if names]


def _several(items: Sequence[str]) -> str:
    shown = [each for index, each in enumerate(items[:_NAMED]) if sum(map(len, items[:index])) < _BUDGET]
    return ", ".join(shown) + (f" and {len(items) - len(shown)} more" if len(shown) < len(items) else "")


def delete_card(campaign_id: int, channel_ids: Sequence[int], characters: int, maps: int, scenes: int) -> Card:
    return card(
        lines(
            "### Delete this campaign?",
            f"It is played in {some((f'<#{each}>' for each in channel_ids), 500)}. You would lose its "
            f"{count(characters, 'character')}, {count(maps, 'map')} and {count(scenes, 'scene')}, running or "
            "finished, and its points, GMs and settings.",
            "**This can't be undone.** To keep its characters, maps and points, use `/campaign export` first.",
        ),
        _confirm("Delete the campaign", Action.DELETE, campaign_id),
        colour=RED,
    )


def forget_card() -> Card:
    return card(
        lines(
            "### Forget you, in every server?",
            "- Your characters, points, dice records, practice games and preferences are deleted.",
            f"- You leave every running scene, and logs call you {SOMEONE}. Those scenes can't be undone any more.",
            "- A scene that you run passes to another GM, or ends if there is none.",
            "- Where you are the only GM, the next to act as one gets your NPCs and maps. `/campaign delete` "
            "removes those first.",
            "**This can't be undone.** Messages that are already in Discord stay there.",
        ),
        _confirm("Forget me", Action.FORGET),
        colour=RED,
    )

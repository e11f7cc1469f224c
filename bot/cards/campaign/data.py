"""Exporting, importing and deleting, and what each asks before it acts."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.cards.campaign.settings import channels_text, settings_text
from bot.cards.card import RED, Button, Card, File, Row, card
from bot.cards.controls import Route
from bot.cards.text import bold, clip, code_block, count, length, lines, plain, some
from engine.campaign.characters import Character
from engine.campaign.file.contents import Contents
from engine.campaign.file.preview import Changes, ImportPreview
from engine.campaign.holdings import Holdings
from engine.scene.names import SOMEONE

_NAMED = 40  # more than fit in a line's budget
_BUDGET = 350
_LOSSES = 1200  # characters on the card; beyond that they come as a file too


def _confirm(label: str, control: str, style: ButtonStyle = ButtonStyle.danger) -> Row:
    return Row((Button(label, control, style), Button("Cancel", f"{Route.CANCEL}:")))


def export_card(contents: Contents, data: bytes, fault: str | None) -> Card:
    maps = len(contents.battle_maps) + len(contents.encounter_maps)
    return card(
        lines(
            "### Campaign export",
            f"{count(len(contents.characters), 'character')}, {count(maps, 'map')}, "
            f"{count(len(contents.prepared), 'prepared scene')}, the points and the settings.",
            "-# It holds your NPCs and maps, so keep it from your players. `/campaign import` reads it in any server.",
        ),
        fault and f"⚠️ Before it can be imported, this must be corrected, here or in the file. {plain(fault)}",
        File("setpiece-campaign.json", data),
    )


def preview_card(preview: ImportPreview, key: str, *, again: bool = False) -> Card:
    points = [f"{bold(who)} {'' if was is None else f'{was} → '}{now}" for who, was, now in preview.points]
    settings = zip(settings_text(preview.house_before), settings_text(preview.house), strict=True)
    changed = [f"{was} → {now}" for was, now in settings if was != now]
    parts = {
        "characters": preview.characters,
        "battle maps": preview.battle_maps,
        "encounter maps": preview.encounter_maps,
        "prepared scenes": preview.prepared,
    }
    summary = lines(
        *(line for what, changes in parts.items() for line in _changes(what, changes)),
        f"**Chronicle Points:** {_several(points)}" if points else None,
        f"**Settings:** {'; '.join(changed)}" if changed else None,
    )
    if not summary:
        return card("The file holds nothing that would change this campaign.")
    losses = [f"{name}: {'; '.join(lost)}" for each in parts.values() for name, lost in each.replaced.items()]
    whole = "\n".join(losses)
    return card(
        "⚠️ The campaign has changed since the last preview, so nothing was imported. This is the new one." * again,
        lines("### Import this?", summary),
        code_block(clip(whole, _LOSSES)) if losses else None,
        File("changes.txt", whole.encode("utf-8-sig")) if length(whole) > _LOSSES else None,
        "-# Nothing has changed yet. Whatever the file doesn't name stays as it is.",
        _confirm("Import", f"{Route.IMPORT}:{key}", ButtonStyle.primary),
    )


def _changes(what: str, changes: Changes) -> list[str]:
    kinds = (("New", changes.added), ("Replaced", changes.replaced))
    return [f"**{how} {what} ({len(names)}):** {_several([*map(plain, names)])}" for how, names in kinds if names]


def _several(items: Sequence[str]) -> str:
    shown = [each for index, each in enumerate(items[:_NAMED]) if sum(map(len, items[:index])) < _BUDGET]
    return ", ".join(shown) + (f" and {len(items) - len(shown)} more" if len(shown) < len(items) else "")


def campaigns_card(campaigns: Sequence[Holdings]) -> Card:
    if not campaigns:
        return card("Nothing has been played or made in this server yet.")
    listing = [f"**{each.campaign_id}** · {channels_text(each.channel_ids)} · {_holdings(each)}" for each in campaigns]
    whole = "\n".join(listing)
    return card(
        lines("### Campaigns", some(listing, 3500, "\n")),
        File("campaigns.txt", whole.encode("utf-8-sig")) if length(whole) > 3500 else None,
        "-# /campaign export and /campaign delete take any of these numbers.",
    )


def _holdings(held: Holdings) -> str:
    return f"{count(held.characters, 'character')}, {count(held.maps, 'map')} and {count(held.scenes, 'scene')}"


def delete_card(held: Holdings, *, again: bool = False) -> Card:
    return card(
        "⚠️ The campaign has changed since you were asked, so nothing was deleted." * again,
        lines(
            "### Delete this campaign?",
            f"It is played in {channels_text(held.channel_ids)}. You would lose its {_holdings(held)}, running or "
            "finished, and its prepared scenes, points, GMs and settings.",
            "**This can't be undone.** To keep its characters, maps and points, use `/campaign export` first.",
        ),
        _confirm("Delete the campaign", f"{Route.DELETE}:{held.campaign_id}:{held.stamp}"),
        colour=RED,
    )


def deleted_campaign_card(user_id: int, held: Holdings) -> Card:
    where = channels_text(held.channel_ids)
    return card(
        f"🗑️ <@{user_id}> deleted the campaign of {where}, with its {_holdings(held)}. Its boards no longer work."
    )


def deleted_notice(user_id: int, character: Character) -> Card:
    return card(f"🗑️ <@{user_id}> deleted <@{character.owner_id}>'s character {bold(character.name)}.")


def forget_card() -> Card:
    return card(
        lines(
            "### Forget you, in every server?",
            "- Your characters, points, dice records, practice games and preferences are deleted.",
            f"- You leave every running scene, and logs call you {SOMEONE}. Those scenes can't be undone any more.",
            "- A scene that you run passes to another GM, or ends if there is none.",
            "- Where you are the only GM, the next to act as one gets your NPCs, maps and prepared scenes. "
            "`/campaign delete` removes those first.",
            "**This can't be undone.** Messages that are already in Discord stay there.",
        ),
        _confirm("Forget me", f"{Route.FORGET}:"),
        colour=RED,
    )

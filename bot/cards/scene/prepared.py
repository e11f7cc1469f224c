"""Prepared scenes, on cards that only their GM sees."""

from collections.abc import Sequence

from bot.cards.card import Card, card
from bot.cards.text import bold, clip, lines, plain, some
from engine.campaign.prepared import Prepared

_HOW = "To prepare one, give any start command a name in `prepare`. /prepared save keeps the set-up of the scene here."


def draft_card(name: str, set_up: Card, left_out: Sequence[str]) -> Card:
    """The kind's own set-up card, whose controls then change the prepared scene."""
    faults = some((f"- {plain(clip(each, 200))}" for each in left_out), 600, "\n")
    heading = lines(
        f"📋 {bold(name)} is prepared. /prepared start plays it.",
        "-# Only you see this. Each change is saved at once.",
        faults and f"⚠️ Left out, as they were about players or no longer apply:\n{faults}",
    )
    return card(heading, *set_up.blocks, colour=set_up.colour)


def list_card(scenes: Sequence[Prepared]) -> Card:
    if not scenes:
        return card(f"No scene is prepared here yet. {_HOW}")
    listing = lines("### Prepared scenes", *(f"{bold(each.name)} · {each.kind}" for each in scenes))
    return card(listing, f"-# /prepared start plays one, and /prepared show with its name changes it. {_HOW}")

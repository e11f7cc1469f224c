"""A private no."""

from collections.abc import Mapping
from typing import Any

from discord import ButtonStyle

from bot.cards.card import Button, Card, card, row
from bot.cards.controls import Route
from bot.cards.text import clip, code_block, plain


def refusal_card(reason: str) -> Card:
    return card(f"🚫 {plain(reason)}")


def refused_form_card(reason: str, form_id: str, typed: Mapping[str, Any]) -> Card:
    """Gives the typing back, and a way into the form again."""
    longest = max(typed.values(), key=len, default="")
    return card(
        f"🚫 {plain(reason)}",
        "-# What you typed:\n" + code_block(clip(longest, 1600)) if len(longest) > 8 else None,
        row(Button("Edit and try again", f"{Route.AGAIN}:{form_id}", ButtonStyle.primary)),
    )

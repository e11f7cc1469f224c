"""A private no."""

from collections.abc import Mapping
from typing import Any

from discord import ButtonStyle

from bot.cards.card import Button, Card, card, row
from bot.cards.controls import Route
from bot.cards.text import clip, code_block, plain

_ID_LIMIT = 100


def refusal_card(reason: str) -> Card:
    return card(f"🚫 {plain(reason)}")


def refused_form_card(reason: str, form_id: str, typed: Mapping[str, Any]) -> Card:
    """Gives the typing back, and a way into the form again."""
    longest = max(typed.values(), key=len, default="")
    again = f"{Route.AGAIN}:{form_id}"
    return card(
        f"🚫 {plain(reason)}",
        "-# What you typed:\n" + code_block(clip(longest, 1600)) if len(longest) > 8 else None,
        row(Button("Edit and try again", again, ButtonStyle.primary)) if len(again) <= _ID_LIMIT else None,
    )


def blocked_card(channel_id: int) -> Card:
    return card(
        f"⚠️ The game is saved, but Discord won't let the bot show its board in <#{channel_id}>. Ask someone who "
        "manages the channel to unlock it, or to give the bot back View Channel, Send Messages and Attach Files. "
        "The next click or /scene show then brings the board up to date."
    )


def late_board_card() -> Card:
    return card("⏳ The game is saved, but the bot can't show its board just now. It will try again shortly.")

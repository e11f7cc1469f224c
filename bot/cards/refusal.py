"""A private no."""

from collections.abc import Mapping
from typing import Any

from discord import ButtonStyle

from bot.cards.card import RED, Button, Card, card, row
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


def consent_card(question: str, losses: str, key: str, form_id: str | None) -> Card:
    """Shows what a request would replace or remove, with a way back into its form if it came from one."""
    again = f"{Route.AGAIN}:{form_id}"
    return card(
        f"### {plain(question)}\n-# Nothing has changed yet." + " This is what would go:" * bool(losses),
        code_block(clip(losses, 3500)) if losses else None,
        row(
            Button("Go ahead", f"{Route.CONSENT}:{key}", ButtonStyle.danger),
            Button("Edit and try again", again) if form_id and len(again) <= _ID_LIMIT else None,
            Button("Cancel", f"{Route.CANCEL}:"),
        ),
        colour=RED,
    )


def blocked_card(channel_id: int) -> Card:
    return card(
        f"⚠️ The game is saved, but Discord won't let the bot show its board in <#{channel_id}>. Ask someone who "
        "manages the channel to unlock it, or to give the bot back View Channel, Send Messages and Attach Files. "
        "The next click or /scene show then brings the board up to date."
    )


def late_board_card() -> Card:
    return card("⏳ The game is saved, but the bot can't show its board just now. It will try again shortly.")

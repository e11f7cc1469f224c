"""A private no."""

from collections.abc import Mapping
from typing import Any

from discord import ButtonStyle

from bot.cards.card import RED, Button, Card, Text, card, row
from bot.cards.controls import Route
from bot.cards.remedies import Advised
from bot.cards.text import clip, code_block, plain
from engine.refusal import Refusal

_ID_LIMIT = 100


def refusal_card(reason: str, advice: str = "") -> Card:
    """The reason may quote a user, so only the advice can hold markup or a clickable command."""
    return card(f"🚫 {plain(reason)} {advice}".rstrip())


def refused_form_card(reason: str, advice: str, form_id: str, typed: Mapping[str, Any]) -> Card:
    """Gives the typing back, and a way into the form again."""
    longest = max(typed.values(), key=len, default="")
    again = f"{Route.AGAIN}:{form_id}"
    return card(
        *refusal_card(reason, advice).blocks,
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


def no_bot_refusal(invite_url: str) -> Refusal:
    return Advised(
        "This server has Setpiece's commands but not its bot, which posts the boards.",
        f"Someone with Manage Server can [add the bot](<{invite_url}>).",
    )


def private_thread_refusal(bot_id: int) -> Refusal:
    return Advised(
        "The bot isn't a member of this private thread, so it couldn't move the board.",
        f"Send a message here that mentions <@{bot_id}>, which adds it. Then start again.",
    )


def blocked_card(channel_id: int, bot_id: int) -> Card:
    return card(
        f"⚠️ The game is saved, but Discord won't let the bot show its board in <#{channel_id}>. If that is a private "
        f"thread, mention <@{bot_id}> there to add it. Otherwise ask someone who manages the channel to unlock it, or "
        "to give the bot back View Channel, Send Messages and Attach Files. The next click or /scene show then brings "
        "the board up to date."
    )


def lost_answer_dm(answer: Card, channel_id: int) -> Card:
    alert = f"⚠️ Discord lost the bot's answer in <#{channel_id}>, but what you did there took effect."
    return Card(tuple(each for each in answer.blocks if isinstance(each, Text)), answer.colour, alert)


def lost_answer_notice(user_id: int) -> Card:
    return card(alert=f"⚠️ <@{user_id}>, Discord lost the bot's private answer, but what you just did took effect.")


def late_board_card() -> Card:
    return card("⏳ The game is saved, but the bot can't show its board just now. It will try again shortly.")

"""Characters: their sheets, their list and their form."""

from typing import Any

from bot.cards.card import BLUE, Button, Card, card, row
from bot.cards.controls import Route
from bot.cards.form import Form, Typed
from bot.cards.kinds import SHEETS
from bot.cards.text import bold, clip, code_block, lines, plain, some
from engine.campaign.characters import Character, Listing
from engine.kinds import GAMES
from engine.scene.game import Game
from engine.text import LIST_LIMIT, NAME_LIMIT, listed

NEW, NEW_NPC = "new", "npc"  # in a form's id, where an existing character has its own id
_PARTS = {"base": "base pool", "given": "Speed, Health or other given number", "metres": "movement"}


def character_card(character: Character, note: str | None = None) -> Card:
    owner = "-# NPC" if character.owner_id is None else f"-# Played by <@{character.owner_id}>"
    sheets = (lines(f"-# {GAMES[game].title}", SHEETS[game].summary(sheet)) for game, sheet in character.sheets.items())
    edits = (
        Button(
            f"{'Edit' if key in character.sheets else 'Add'} {game.title}", f"{Route.CHARACTER}:{character.id}:{key}"
        )
        for key, game in GAMES.items()
    )
    return card(f"### {plain(character.name)}\n{owner}", *sheets, note, row(*edits), colour=BLUE)


def clash_card(character: Character, game: str, parts: list[str], typed: str) -> Card:
    named = listed(_PARTS.get(part, part.replace("_", " ")) for part in parts)
    return card(
        f"⚠️ {bold(character.name)}'s {named} changed while your form was open, so your change there wasn't saved. "
        "Any others were. The sheet is now:",
        SHEETS[game].summary(character.sheets[game]),
        "-# What you typed:\n" + code_block(clip(typed, 1600)),
        row(Button("Edit again", f"{Route.CHARACTER}:{character.id}:{game}")),
    )


def deleted_card(character: Character) -> Card:
    """Holds the sheets as text, so that a slip can be typed back in."""
    sheets = (code_block(clip(GAMES[game].text(sheet), 1200)) for game, sheet in character.sheets.items())
    return card(f"🗑️ {bold(character.name)} is deleted.", *sheets)


def list_card(listings: list[Listing]) -> Card:
    if not listings:
        return card("No characters yet. Make one with /character create, or just play under your own name.")
    played = [
        f"{bold(each.name)} <@{each.owner_id}>" + (" (you join as this one)" if each.playing else "")
        for each in listings
        if each.owner_id is not None
    ]
    npcs = [bold(each.name) for each in listings if each.owner_id is None]
    return card(
        "### Characters\n" + some(played, 2200, "\n") if played else None,
        f"### NPCs\n{some(npcs, 1600)}" if npcs else None,
    )


def character_form(which: str, game: Game[Any], character: Character | None = None, stamp: str = "") -> Form:
    cards = SHEETS[game.key]
    text = character and game.text(character.sheets.get(game.key) or game.sheet_type())
    return Form(
        f"{Route.CHARACTER}:{which}:{game.key}:{stamp}",
        "Edit a character" if character else "New NPC" if which == NEW_NPC else "New character",
        (
            Typed("name", "Name", character and character.name, limit=NAME_LIMIT),
            Typed("pools", cards.label, text, cards.hint, False, LIST_LIMIT, long=True, example=cards.example),
        ),
        f"-# {game.title}",
    )

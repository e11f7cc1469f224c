"""Characters: their sheets, their list and their form."""

from bot.cards.card import BLUE, Button, Card, card, row
from bot.cards.controls import Route
from bot.cards.form import Form, Typed
from bot.cards.text import bold, lines, plain, some
from engine.character import Character, Listing
from engine.d6.sheet import sheet_text
from engine.text import LIST_LIMIT, NAME_LIMIT

NEW, NEW_NPC = "new", "npc"  # in a form's id, where an existing character has its own id


def character_card(character: Character, note: str | None = None) -> Card:
    sheet = character.sheet
    pools = " · ".join(f"{skill} **{pool}**" for skill, pool in sorted(sheet.pools.items(), key=lambda each: -each[1]))
    return card(
        lines(
            f"### {plain(character.name)}",
            "-# NPC" if character.owner_id is None else f"-# Played by <@{character.owner_id}>",
            pools,
            f"{'Every other skill' if pools else 'Every skill'} **{sheet.base}**",
        ),
        note,
        row(Button("Edit", f"{Route.CHARACTER}:{character.id}")),
        colour=BLUE,
    )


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


def character_form(which: str, character: Character | None = None) -> Form:
    return Form(
        f"{Route.CHARACTER}:{which}",
        "Edit a character" if character else "New NPC" if which == NEW_NPC else "New character",
        (
            Typed("name", "Name", character and character.name, limit=NAME_LIMIT),
            Typed(
                "pools",
                "Pools",
                character and sheet_text(character.sheet),
                "A skill that isn't listed rolls the base pool, which is 6 unless you give Base too.",
                required=False,
                limit=LIST_LIMIT,
                long=True,
                example="Piloting 8, Stealth 6\nDeceive 7",
            ),
        ),
    )

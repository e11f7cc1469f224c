"""A typed map, shown to its author before a scene uses it."""

from discord import ButtonStyle

from bot.cards.armournaut.battle import field
from bot.cards.c22.encounter import maps
from bot.cards.card import Button, Card, row
from bot.cards.controls import Route
from bot.cards.text import clip, code_block, lines
from engine.armournaut.battle.map_text import map_text
from engine.armournaut.battle.maps import BattleMap
from engine.c22.encounter.maps import EncounterMap


def map_preview_card(shown: BattleMap | EncounterMap, key: str, form_id: str) -> Card:
    note = "-# Only you see this. Nothing has changed yet."
    buttons = row(
        Button("Use this map", f"{Route.CONSENT}:{key}", ButtonStyle.primary),
        Button("Edit", f"{Route.AGAIN}:{form_id}"),
        Button("Cancel", f"{Route.CANCEL}:"),
    )
    if isinstance(shown, EncounterMap):
        return maps.map_card(shown, note, buttons)
    return field.map_card(shown, lines(code_block(clip(map_text(shown), 1600)), note), buttons)

"""Cards and forms as discord.py objects.

Each is stopped before it is sent. discord.py then keeps nothing, and every click is routed by its id
alone, which is why no control expires or is lost in a restart.
"""

from typing import Any

import discord
from discord import ButtonStyle, ui

from bot.cards.card import Block, Button, Card, File, Menu, Option, Picture, Row, Text
from bot.cards.form import Choose, Field, Form, People, Tick, Typed
from bot.cards.text import clip

PICTURE_FILE = "picture.png"

_ROW, _BUTTON, _MENU, _TEXT, _GALLERY, _FILE, _DIVIDER, _CONTAINER = 1, 2, 3, 10, 12, 13, 14, 17

_Payload = dict[str, Any]


class _Layout(ui.LayoutView):
    """Goes straight from a card to Discord's format. A tree of `ui` items costs more than sending it does."""

    def __init__(self, card: Card) -> None:
        super().__init__(timeout=None)
        self._card = card
        self.stop()

    def to_components(self) -> list[_Payload]:
        return [
            {"type": _CONTAINER, "accent_color": self._card.colour, "components": [*map(_block, self._card.blocks)]}
        ]

    def has_components_v2(self) -> bool:
        return True


def layout(card: Card) -> ui.LayoutView:
    return _Layout(card)


def modal(form: Form) -> ui.Modal:
    dialog = ui.Modal(title=clip(form.title, 45), custom_id=form.id)
    if form.note:
        dialog.add_item(ui.TextDisplay(form.note))
    for field in form.fields:
        hint = field.hint and clip(field.hint, 100)
        dialog.add_item(ui.Label(text=clip(field.label, 45), description=hint, component=_input(field)))
    dialog.stop()
    return dialog


def _block(block: Block) -> _Payload:
    match block:
        case Text():
            return {"type": _TEXT, "content": block.content}
        case Row():
            return {"type": _ROW, "components": [*map(_button, block.buttons)]}
        case Menu():
            menu = {"type": _MENU, "custom_id": block.id, "placeholder": clip(block.placeholder, 150)}
            return {"type": _ROW, "components": [{**menu, "options": [*map(_option, block.options)]}]}
        case Picture():
            item = {"media": {"url": f"attachment://{PICTURE_FILE}"}, "description": clip(block.alt, 1024)}
            return {"type": _GALLERY, "items": [item]}
        case File():
            return {"type": _FILE, "file": {"url": f"attachment://{block.name}"}}
        case _:
            return {"type": _DIVIDER}


def _button(button: Button) -> _Payload:
    if button.url:
        return {"type": _BUTTON, "label": clip(button.label, 80), "style": ButtonStyle.link.value, "url": button.url}
    return {"type": _BUTTON, "label": clip(button.label, 80), "style": button.style.value, "custom_id": button.id}


def _option(option: Option) -> _Payload:
    payload = {"label": clip(option.label, 100), "value": option.value}
    if option.description:
        payload["description"] = clip(option.description, 100)
    return payload


def _input(field: Field) -> ui.Item[Any]:
    match field:
        case Typed():
            return ui.TextInput(
                custom_id=field.name,
                style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
                default=None if field.value is None else str(field.value)[: field.limit],
                placeholder=field.example,
                required=field.required,
                max_length=field.limit,
            )
        case Choose():
            return ui.Select(
                custom_id=field.name,
                options=[
                    discord.SelectOption(**_option(each), default=each.value == field.value) for each in field.options
                ],
                placeholder=field.empty,
                required=field.required,
                min_values=int(field.required),
            )
        case Tick(options=()):
            return ui.Checkbox(custom_id=field.name, default=bool(field.value))
        case Tick():
            boxes = [
                discord.CheckboxGroupOption(
                    label=each.label, value=each.value, description=each.description, default=each.value in field.value
                )
                for each in field.options
            ]
            return ui.CheckboxGroup(custom_id=field.name, options=boxes, required=False, max_values=len(boxes))
        case _:
            assert isinstance(field, People)
            chosen = [discord.Object(person.id) for person in field.value or ()]
            return ui.UserSelect(
                custom_id=field.name, required=False, min_values=0, max_values=field.most, default_values=chosen
            )

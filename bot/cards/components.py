"""Cards and forms as discord.py objects.

Each is stopped before it is sent. discord.py then keeps nothing, and every click is routed by its id
alone, which is why no control expires or is lost in a restart.
"""

from collections.abc import Mapping
from typing import Any

import discord
from discord import ui

from bot.cards.card import Block, Button, Card, File, Menu, Option, Picture, Row, Text
from bot.cards.form import NO_CHOICE, Choose, Field, Form, People, Tick, Typed, Upload
from bot.cards.mentions import with_mentions
from bot.cards.text import clip

PICTURE_FILE = "picture.png"
ALT_LIMIT = 1024
_MOST_RADIO_BUTTONS = 5
_PICTURE_URL = f"attachment://{PICTURE_FILE}"


def message(card: Card, command_ids: Mapping[str, int]) -> dict[str, Any]:
    """Arguments for a send or an edit, but for its files."""
    card = with_mentions(card, command_ids)
    return {"view": layout(card)} if card.alert is None else _classic(card, card.alert)


def layout(card: Card) -> ui.LayoutView:
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(*map(_block, card.blocks), accent_colour=card.colour))
    view.stop()
    return view


def modal(form: Form) -> ui.Modal:
    dialog = ui.Modal(title=clip(form.title, 45), custom_id=form.id)
    if form.note:
        dialog.add_item(ui.TextDisplay(form.note))
    for field in form.fields:
        hint = field.hint and clip(field.hint, 100)
        dialog.add_item(ui.Label(text=clip(field.label, 45), description=hint, component=_input(field)))
    dialog.stop()
    return dialog


def _classic(card: Card, alert: str) -> dict[str, Any]:
    view = ui.View(timeout=None)
    for number, block in enumerate(each for each in card.blocks if isinstance(each, Row | Menu)):
        for control in _controls(block):
            control.row = number
            view.add_item(control)
    view.stop()
    text = "\n".join(each.content for each in card.blocks if isinstance(each, Text))
    embed = discord.Embed(description=text or None, colour=card.colour)
    if card.picture:
        embed.set_image(url=_PICTURE_URL)
    return {"content": clip(alert, 2000) or None, "embeds": [embed] if text or card.picture else [], "view": view}


def _block(block: Block) -> ui.Item[Any]:
    match block:
        case Text():
            return ui.TextDisplay(block.content)
        case Row() | Menu():
            return ui.ActionRow(*_controls(block))
        case Picture():
            return ui.MediaGallery(discord.MediaGalleryItem(_PICTURE_URL, description=clip(block.alt, ALT_LIMIT)))
        case File():
            return ui.File(f"attachment://{block.name}")
        case _:
            return ui.Separator()


def _controls(block: Row | Menu) -> list[ui.Item[Any]]:
    if isinstance(block, Row):
        return [*map(_button, block.buttons)]
    # A pick that opens a form stays in its menu, where choosing it again does nothing. So it can always be taken back.
    hint, options = clip(block.placeholder, 150), [*map(_option, block.options)]
    return [ui.Select(custom_id=block.id, placeholder=hint, options=options, min_values=0, required=False)]


def _button(button: Button) -> ui.Button[Any]:
    return ui.Button(label=clip(button.label, 80), style=button.style, custom_id=button.id, url=button.url)


def _option(option: Option, *, chosen: bool = False) -> discord.SelectOption:
    description = clip(option.description, 100) if option.description else None
    return discord.SelectOption(
        label=clip(option.label, 100), value=option.value, description=description, default=chosen
    )


def _radio_buttons(field: Choose) -> list[discord.RadioGroupOption] | None:
    """None unless the choice is short. A radio group can't be cleared, so choosing nothing is one of its buttons."""
    options = [Option(field.empty, NO_CHOICE), *field.options] if field.empty else field.options
    if not (2 <= len(options) <= _MOST_RADIO_BUTTONS and (field.required or field.empty)):
        return None
    return [
        discord.RadioGroupOption(
            label=each.label,
            value=each.value,
            description=each.description,
            default=each.value == (field.value or NO_CHOICE),
        )
        for each in map(_option, options)
    ]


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
        case Choose() if buttons := _radio_buttons(field):
            return ui.RadioGroup(custom_id=field.name, options=buttons, required=field.required)
        case Choose():
            return ui.Select(
                custom_id=field.name,
                options=[_option(each, chosen=each.value == field.value) for each in field.options],
                placeholder=field.empty,
                required=field.required,
                min_values=int(field.required),
            )
        case Upload():
            return ui.FileUpload(custom_id=field.name, required=field.required, min_values=int(field.required))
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

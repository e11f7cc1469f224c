"""A message as plain data, cut to Discord's limits."""

from collections.abc import Iterable
from dataclasses import field, replace
from typing import Protocol

from discord import ButtonStyle

from bot.cards.text import clip, length
from engine.records import record

TEXT_LIMIT = 4000
MENU_LIMIT = 25
ROW_LIMIT = 5

NEUTRAL, GOLD, BLUE, RED, VIOLET = 0x6B7280, 0xF5B942, 0x3B82F6, 0xE5534B, 0x8B5CF6


@record
class Text:
    content: str
    newest_last: bool = False  # if lines must go, the first ones do


@record
class Button:
    label: str
    id: str | None = None
    style: ButtonStyle = ButtonStyle.secondary
    url: str | None = None


@record
class Row:
    buttons: tuple[Button, ...]


@record
class Option:
    label: str
    value: str
    description: str | None = None


@record
class Menu:
    id: str
    placeholder: str
    options: tuple[Option, ...]


class Drawing(Protocol):
    def png(self) -> bytes: ...


@record
class Picture:
    drawing: Drawing
    alt: str
    attachment_id: int | None = field(default=None, repr=False)  # if the message that is being edited has it already


@record
class File:
    name: str  # in ASCII letters, digits, dots, dashes and underscores; Discord would change any other
    content: bytes


@record
class Divider:
    pass


Block = Text | Row | Menu | Picture | File | Divider
Part = Block | str | None


@record
class Card:
    """A phone's notification shows only the `alert`, which must hold no secret.

    A card that has one, even an empty one, is a classic message: its text comes first, and then at most five rows.
    """

    blocks: tuple[Block, ...]
    colour: int = NEUTRAL
    alert: str | None = None

    def in_form(self, *, classic: bool) -> "Card":
        """The card as an edit of a message, which keeps the form that it was posted in."""
        alert = (self.alert or "") if classic else None
        return self if alert == self.alert else replace(self, alert=alert)

    @property
    def picture(self) -> Picture | None:
        return next((block for block in self.blocks if isinstance(block, Picture)), None)

    @property
    def has_controls(self) -> bool:
        """Whether it has any that come back to the bot, as a link doesn't."""
        return any(isinstance(b, Menu) or (isinstance(b, Row) and any(x.id for x in b.buttons)) for b in self.blocks)


def card(*parts: Part, colour: int = NEUTRAL, alert: str | None = None) -> Card:
    """Empty parts are left out."""
    blocks = [Text(part) if isinstance(part, str) else part for part in parts if part]
    return Card(_fitted([block for block in blocks if not isinstance(block, Text) or block.content]), colour, alert)


def row(*buttons: Button | None) -> Row | None:
    present = tuple(filter(None, buttons))
    return Row(present) if present else None


def rows(buttons: Iterable[Button | None], width: int = ROW_LIMIT) -> list[Row]:
    present = tuple(filter(None, buttons))
    return [Row(present[start : start + width]) for start in range(0, len(present), width)]


def _fitted(blocks: list[Block]) -> tuple[Block, ...]:
    """Shorten the longest text, a line at a time, until all of it fits."""
    if 2 * sum(len(block.content) for block in blocks if isinstance(block, Text)) <= TEXT_LIMIT:
        return tuple(blocks)
    texts = {index: block for index, block in enumerate(blocks) if isinstance(block, Text)}
    while (excess := sum(length(text.content) for text in texts.values()) - TEXT_LIMIT) > 0:
        index = max(texts, key=lambda each: length(texts[each].content))
        blocks[index] = texts[index] = _shortened(texts[index], excess)
    return tuple(blocks)


def _shortened(text: Text, excess: int) -> Text:
    kept = [line for line in text.content.split("\n") if line != "…"]
    if len(kept) <= 1:
        size = length(text.content)
        return replace(text, content=clip(text.content, max(size - excess, size // 2)))
    return replace(text, content="\n".join(["…", *kept[1:]] if text.newest_last else [*kept[:-1], "…"]))

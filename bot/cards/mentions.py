"""Making the slash commands that a card names clickable."""

import re
from collections.abc import Mapping
from dataclasses import replace

from bot.cards.card import TEXT_LIMIT, Card, Text
from bot.cards.text import length

# Users' words can't match: `plain` escapes their slashes, and a code block is passed over whole.
_NAMED = re.compile(
    r"```.*?(?:```|\Z)|(?<![\w/\\`])(?P<tick>`)?/(?P<words>[a-z]+(?: [a-z-]+(?![\w:]))?)(?(tick)(?P<options>[^`\n]*)`)",
    re.DOTALL,
)


def with_mentions(card: Card, ids: Mapping[str, int]) -> Card:
    """`ids` has each command's id by its full name. A card with no room for the longer text is left as it is."""
    if not any(isinstance(each, Text) and "/" in each.content for each in card.blocks):
        return card
    blocks = tuple(
        replace(each, content=_NAMED.sub(lambda found: _mention(found, ids), each.content))
        if isinstance(each, Text)
        else each
        for each in card.blocks
    )
    fits = sum(length(each.content) for each in blocks if isinstance(each, Text)) <= TEXT_LIMIT
    return replace(card, blocks=blocks) if fits else card


def _mention(found: re.Match[str], ids: Mapping[str, int]) -> str:
    words = found["words"] or ""
    name = words if words in ids else words.partition(" ")[0]
    if name not in ids:
        return found[0]
    rest = words.removeprefix(name) + (found["options"] or "")
    return f"</{name}:{ids[name]}>" + (f" `{rest.strip()}`" if found["tick"] and rest else rest)

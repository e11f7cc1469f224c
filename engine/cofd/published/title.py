"""The character's name on a published sheet."""

import re
from collections.abc import Sequence
from itertools import takewhile

from engine.cofd.published.items import Item, is_one_mark
from engine.cofd.published.outline import Row
from engine.cofd.published.words import Heading, is_trait
from engine.text import NAME_LIMIT, tidy

_AFTER_THE_NAME = re.compile(r"[(\[,\t].*|[^\w\"”'’.!?]+$")
_TITLE_ROWS = 3


def take_name(rows: Sequence[Row]) -> str | None:
    """What follows `Name:` above the traits, or else the title."""
    filled = [row for row in rows if row.items]
    for row, below in zip(filled, [*filled[1:], None], strict=False):
        for part in row.parts:
            if part.heading is Heading.NAME and part.label and part.items:
                return _taken(row, part.items, part.label)
        if [each.meaning for each in row.items] == [Heading.NAME] and below and not below.items[0].meaning:
            return _taken(below, below.items, row.items[0])
        if any(is_trait(each.meaning) and each.ratings for each in row.items):
            break
    for row in filled[:_TITLE_ROWS]:
        first = row.items[0]
        if not all(each.meaning for each in row.items) and not first.is_label:
            is_title = not first.meaning and (first.leads or all(map(is_one_mark, first.ratings)))
            return _taken(row, row.items) if is_title else None
        if row.parts and first.meaning:
            break
    return None


def _taken(row: Row, items: Sequence[Item], *labels: Item) -> str | None:
    own = [items[0], *takewhile(_goes_on, items[1:])]
    whole = row.line.text[row.line.text.index(own[0].name, own[0].start) : own[-1].end]
    name = tidy(_AFTER_THE_NAME.sub("", whole[: 4 * NAME_LIMIT]))
    said = len(name)
    name = re.sub(r'^["“]([^"“”]*)["”]$', r"\1", name)
    if not 0 < len(name) <= NAME_LIMIT:
        return None
    for item in (*own, *labels):
        item.is_used = not re.search(r"\w", whole[said:])
    return name


def _goes_on(item: Item) -> bool:
    return item.after in ("", ".") and not item.is_label and not (item.meaning and item.ratings)

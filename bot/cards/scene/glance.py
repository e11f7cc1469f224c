"""Keeping a board short enough to take in at once on a phone.

The sizes are those that the demo draws at 390 pixels wide. tests/support/phone.py measures the real thing.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Protocol, runtime_checkable

from bot.cards.card import Block, Button, Card, Menu, Picture, Row, Text
from bot.cards.scene import autopilot, latecomers
from engine.scene.table import Table

TALLEST = 800  # pixels
_SLACK = 32  # for what the estimate gets wrong, and a line that mentions whoever is told of a result
_WIDTH, _PADDING, _GAP = 265, 24, 6
_MENU, _BUTTON, _DIVIDER = 40, 32, 10
_BUTTON_PADDING, _BUTTON_GAP, _BUTTON_TYPE = 24, 8, 13.7
# By the mark that starts a line: its height, the size of its type, and the space above it.
_STYLES = {"-# ": (19.25, 14, 0), "### ": (22, 17.3, 6), "## ": (25, 21.6, 6), "": (22, 16, 0)}
# Widths, as shares of the size of the type.
_LETTERS = {
    " !',.:;Jijl·": 0.26,
    "()-/I[]ftr": 0.36,
    "FLcsvyz–": 0.49,
    "KPRVXbdghnopqu": 0.62,
    "ABCDGHNUOQw%": 0.74,
    "@MWm": 0.93,
}
_LETTER = {letter: width for letters, width in _LETTERS.items() for letter in letters}
_USUAL_LETTER, _EMOJI = 0.57, 1.4
_BOLD = 1.08
_MENTION, _SOME_NAME = re.compile(r"<@\d+>"), "@Somebody"


@runtime_checkable
class _Sized(Protocol):
    @property
    def size(self) -> tuple[int, int]: ...


def at_a_glance(table: Table, boards: Iterable[Card]) -> Card:
    """The first that fits a phone, or else the last. Give them from the fullest to the barest."""
    note, ask = autopilot.note(table), Button(latecomers.ASK)  # which are added to every board
    room = TALLEST - _SLACK - (_GAP + _block_height(Text(note)) if note else 0)
    for board in boards:
        if height(Card(latecomers.with_button(board.blocks, ask))) <= room:
            break
    return board


def height(shown: Card) -> float:
    return _PADDING + sum(_GAP + _block_height(block) for block in shown.blocks)


def _block_height(block: Block) -> float:
    match block:
        case Text():
            return sum(map(_line_height, block.content.split("\n")))
        case Row():
            widths = (_BUTTON_PADDING + _BUTTON_TYPE * _word_width(each.label) for each in block.buttons)
            return _lines_taken(widths, _BUTTON_GAP) * (_BUTTON + _BUTTON_GAP) - _BUTTON_GAP
        case Menu():
            return _MENU
        case Picture():
            wide, tall = block.drawing.size if isinstance(block.drawing, _Sized) else (1, 1)
            return _WIDTH * tall / wide
        case _:
            return _DIVIDER


@lru_cache(1024)
def _line_height(line: str) -> float:
    mark = next(each for each in _STYLES if line.startswith(each))
    tall, size, above = _STYLES[mark]
    widths, bold = [], False
    for word in _MENTION.sub(_SOME_NAME, line.removeprefix(mark)).split(" "):
        marks, shown = word.count("**"), word.replace("**", "").replace("\\", "")
        widths.append(_word_width(shown) * size * (_BOLD if bold or marks else 1))
        bold ^= marks % 2 == 1
    return above + tall * _lines_taken(widths, _LETTER[" "] * size)


@lru_cache(1024)
def _word_width(word: str) -> float:
    return sum(_EMOJI if each > "\u2300" else _LETTER.get(each, _USUAL_LETTER) for each in word if each != "\ufe0f")


def _lines_taken(widths: Iterable[float], gap: float) -> int:
    lines, used = 1, -gap
    for width in widths:
        if used > 0 and used + gap + width > _WIDTH:
            lines, used = lines + 1, -gap
        more, used = divmod(used + gap + width, _WIDTH + 1)
        lines += int(more)
    return lines

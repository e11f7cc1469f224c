"""How a game's sheet is laid out as a row."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import lru_cache
from typing import Generic, TypeVar

from engine.numbers import amount
from engine.refusal import Refusal
from engine.scene.game import Game
from engine.text import Vocabulary, quoted

S = TypeVar("S")

NOTES = "Notes"  # any roster may have such a column, whether or not its game keeps them
FRACTION = re.compile(r"\d+ ?(?:/|of) ?\d+")  # what is left, and the most


class Columns(ABC, Generic[S]):
    game: Game[S]
    names: tuple[str, ...]  # of an export's columns, in the order in which they are read
    words: Mapping[str, str]  # each column, by every heading that it can have
    advice = ""  # for someone whose column was left out

    def __init__(self) -> None:
        self.headings = Vocabulary("a column", self.words, "")

    def named(self, heading: str) -> str | None:
        if heading not in self.headings:
            return None
        return self.headings[heading]

    @abstractmethod
    def cells(self, sheet: S) -> dict[str, str]:
        """By column, less the empty ones."""

    @abstractmethod
    def with_cell(self, sheet: S, column: str, cell: str) -> S:
        """A cell gives a value and never a change, so a second import does nothing more."""

    def overlaid(self, old: dict[str, str], given: dict[str, str]) -> dict[str, str]:
        """A file's cells take the place of the sheet's, empty or not. Columns that the file lacks are kept."""
        return old | given

    def finished(self, sheet: S, before: S) -> S:
        """The sheet that was built from cells, with whatever has no column."""
        return sheet


@lru_cache(256)  # a roster has few different numbers
def cell_number(cell: str, units: str = "") -> int:
    typed = amount(cell, "It", units)
    if typed.is_change:
        raise Refusal(f"{quoted(cell)} has a sign. A cell gives the number itself, and not a change to it.")
    return typed.number

"""How a game's sheet is laid out as a row."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import lru_cache
from typing import Generic, TypeVar

from engine.refusal import Refusal
from engine.scene.game import Game
from engine.text import Vocabulary, quoted

S = TypeVar("S")

FRACTION = re.compile(r"\d+ ?(?:/|of) ?\d+")  # what is left, and the most


class Columns(ABC, Generic[S]):
    game: Game[S]
    names: tuple[str, ...]  # of an export's columns, in the order in which they are read
    words: Mapping[str, str]  # each column, by every heading that it can have
    advice = ""  # for someone whose column was left out

    def __init__(self) -> None:
        self._headings = Vocabulary("a column", self.words, "")

    def named(self, heading: str) -> str | None:
        if heading not in self._headings:
            return None
        return self._headings[heading]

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
def whole_number(cell: str, units: str = "") -> int:
    """`3.0` and `3,0` are 3, but `3,000` could be thousands."""
    plain = re.sub("[−–]", "-", unicodedata.normalize("NFKC", cell))
    number = re.fullmatch(rf"([-+]?) ?(\d{{1,9}})(?:[.,](?!000\b)0+)? ?(?:{units})?", plain.strip(), re.IGNORECASE)
    if number is None:
        raise Refusal(f"{quoted(cell)} isn't a plain whole number, like 3 or 1200.")
    return int(number[1] + number[2])


def items(cell: str, separators: str = ",;|\n") -> list[str]:
    return [item.strip() for item in re.split(f"[{separators}]", cell) if item.strip()]

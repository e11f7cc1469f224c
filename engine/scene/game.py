"""A game's character sheet. A character has one for each game that it is played in."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Generic, TypeVar

from engine.scene.table import Persona

S = TypeVar("S")


class Game(ABC, Generic[S]):
    key: str  # what its sheets are stored under
    title: str
    sheet_type: type[S]  # a record whose defaults are the sheet of someone who has typed nothing
    words: frozenset[str]  # in lower case; they tell its typed sheets from other games'

    @abstractmethod
    def parse(self, text: str, sheet: S, *, whole: bool) -> S:
        """The sheet with the typed changes. If the text is the `whole` sheet, what it leaves out is reset."""

    @abstractmethod
    def text(self, sheet: S) -> str:
        """The sheet as `parse` reads it."""

    @abstractmethod
    def quick(self, stats: str) -> S:
        """The sheet of an NPC made on the spot, from what follows its name in a list."""

    @abstractmethod
    def leading_trait(self, text: str) -> str | None:
        """The trait that the text starts by giving, if it reads as part of a sheet and not as someone's name."""

    def fresh(self, sheet: S) -> S:
        """The sheet for a copy of an NPC, without what has happened to the original."""
        return sheet

    def sheet_of(self, persona: Persona) -> S:
        return persona.sheet if isinstance(persona.sheet, self.sheet_type) else self._blank

    @cached_property
    def _blank(self) -> S:
        return self.sheet_type()

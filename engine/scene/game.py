"""A game's character sheet. A character has one for each game that it is played in."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from engine.records import record
from engine.scene.table import Persona
from engine.text import Vocabulary

S = TypeVar("S")


@record
class SheetChange:
    what: str
    old: str
    new: str

    def __str__(self) -> str:
        return f"{self.what} {self.old} → {self.new}"


class Game(ABC, Generic[S]):
    key: str  # what its sheets are stored under
    title: str
    sheet_type: type[S]  # a record whose defaults are the sheet of someone who has typed nothing
    words: frozenset[str]  # in lower case; they tell its typed sheets from other games'
    traits: Vocabulary[Any]  # what its sheets give a number

    @abstractmethod
    def parse(self, text: str, sheet: S, *, whole: bool) -> S:
        """The sheet with the typed changes. If the text is the `whole` sheet, what it leaves out is reset."""

    @abstractmethod
    def text(self, sheet: S) -> str:
        """The sheet as `parse` reads it."""

    @abstractmethod
    def exported(self, lines: Sequence[str]) -> S | None:
        """Read the lines that `text` wrote, quickly and with every name as it stands. None if they are any others."""

    @abstractmethod
    def compared(self, old: S, new: S) -> Iterable[tuple[str, object, object]]:
        """Each thing that an edit can change: its name, and what it is on each sheet."""

    def changes(self, old: S, new: S) -> tuple[SheetChange, ...]:
        """What differs between two sheets, numbers that follow from others included."""
        return tuple(SheetChange(what, str(was), str(now)) for what, was, now in self.compared(old, new) if was != now)

    def changes_text(self, old: S, new: S) -> str:
        return "; ".join(map(str, self.changes(old, new)))

    @abstractmethod
    def quick(self, stats: str) -> S:
        """The sheet of an NPC made on the spot, from what follows its name in a list."""

    @abstractmethod
    def leading_trait(self, text: str) -> str | None:
        """The trait that the text starts by giving, if it reads as part of a sheet and not as someone's name."""

    def fresh(self, sheet: S) -> S:
        """The sheet for a copy of an NPC, without what has happened to the original."""
        return sheet

    def notes(self, sheet: S) -> str:
        """Prose that is no part of `text`. Only the character's player and the GMs see it."""
        return ""

    def without_notes(self, sheet: S) -> S:
        return sheet

    def text_with_notes(self, sheet: S) -> str:
        return f"{self.text(sheet)}\n\n{self.notes(sheet)}".strip()

    def sheet_of(self, persona: Persona) -> S:
        return persona.sheet if isinstance(persona.sheet, self.sheet_type) else self._blank

    @cached_property
    def _blank(self) -> S:
        return self.sheet_type()

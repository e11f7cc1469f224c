"""What each game must say about its character sheets."""

from collections.abc import Callable
from typing import Generic, TypeVar

from engine.records import record

S = TypeVar("S")

CHANGES_LIMIT = 400  # characters of an edit on a board


@record
class SheetCards(Generic[S]):
    summary: Callable[[S], str]
    label: str  # of the form's field
    hint: str
    example: str

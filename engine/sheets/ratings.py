"""Traits with numbers, as people type a sheet: `Piloting 8, stealth: 6; Deception=7, Aid +1`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, Generic, TypeVar

from engine.numbers import Amount, amount
from engine.records import record
from engine.refusal import Refusal
from engine.text import Vocabulary, items, quoted

T = TypeVar("T")

# A dash is a minus only when it stands against the number and apart from the word before.
_NUMBER = r"((?:\+ ?|− ?|(?<![\w-])[-–—])?\d+(?:\.\d+)?)(?: ?(?:{units})\b)?"
_HEADING = re.compile(r"^\W*+(?:skills|pools|attributes|stats)\W*:", re.IGNORECASE)
_RATED = re.compile(r"([^\W\d]+(?:[ -][^\W\d]+){0,2})[\s:=]*[-+−–]?[\d●•]")
_PADDING = " :=()[]*_-–—.\"'“”&/`"
_DASHES_IN_A_LAYOUT = 3


@record
class Rating(Generic[T]):
    trait: T
    name: str  # as it was typed
    amount: Amount
    dashed: bool = False  # in `Health - 1`, the dash may be a minus or may only part the two

    def applied_to(self, now: int, lowest: int, highest: int, what: str) -> int:
        number = self.amount.number
        if self.dashed and number and now - number >= lowest:
            raise Refusal(
                f"{quoted(f'{self.name} - {number}')} could mean two things. Type {quoted(f'{self.name} {number}')} "
                f"to set it, or {quoted(f'{self.name} -{number}')} to lower it."
            )
        return self.amount.applied_to(now, lowest, highest, what)


def rated_name(text: str) -> str | None:
    """The words that the text starts by giving a number or dots."""
    rated = _RATED.match(text)
    return rated[1] if rated else None


def rated_trait(text: str, traits: Vocabulary[Any]) -> str | None:
    """The trait that the text starts by rating."""
    name = rated_name(text)
    return name if name and name in traits else None


def ratings(lines: Iterable[str], traits: Vocabulary[T], units: str, example: str) -> list[Rating[T]]:
    """Read every rating: each trait's value first, and then the changes, which come on top of it."""
    values: dict[T, Rating[T]] = {}
    changes = []
    for line in lines:
        for name, number, dashed in _pairs(line, units, example):
            rating = Rating(traits[name], name, amount(number, quoted(name)), dashed)
            if rating.amount.is_change:
                changes.append(rating)
            elif (first := values.setdefault(rating.trait, rating)).amount != rating.amount:
                raise Refusal(f"{quoted(name)} is given twice, as {first.amount.number} and as {number}. Keep one.")
    if sum(each.dashed for each in values.values()) >= _DASHES_IN_A_LAYOUT:
        return [*(replace(each, dashed=False) for each in values.values()), *changes]
    return [*values.values(), *changes]


def _pairs(line: str, units: str, example: str) -> Iterator[tuple[str, str, bool]]:
    """Names and numbers must alternate, in either order. What stands between them doesn't matter."""
    names: list[str] = []
    numbers: list[tuple[str, bool]] = []
    pieces = re.split(_NUMBER.format(units=units), _HEADING.sub("", line), flags=re.IGNORECASE)
    for index, piece in enumerate(pieces):
        if index % 2:
            if piece.startswith("00"):
                raise Refusal(f"{quoted(piece)} could be a number or a row of dots. {example}")
            after_dash = pieces[index - 1].rstrip().endswith(tuple("-–—"))
            numbers.append((piece, after_dash and bool(names) and piece.isdecimal()))
        else:
            names += filter(None, (part.strip(_PADDING) for part in items(piece, r"[,;|·•、]|\band\b")))
        if len(names) > len(numbers) + 1 or len(numbers) > len(names) + 1:
            break
        while names and numbers:
            yield names.pop(0), *numbers.pop(0)
    if names:
        raise Refusal(f"{quoted(names[0])} has no number. {example}")
    if numbers:
        raise Refusal(f"{quoted(numbers[0][0])} has no name. {example}")

"""Names with numbers, as people type a sheet: `Piloting 8, stealth: 6; Deception=7`."""

import re
from collections.abc import Iterator
from typing import Any

from engine.refusal import Refusal
from engine.text import Vocabulary, quoted

_NUMBER = re.compile(r"((?:(?<!\w)[-−]|\+)?\d+(?:\.\d+)?)(?:\s*(?:d6|dice|die|d)\b)?", re.IGNORECASE)
_HEADING = re.compile(r"^\W*(?:skills|pools|attributes|stats)\W*:", re.IGNORECASE)
_RATED = re.compile(r"([^\W\d]+(?:[ -][^\W\d]+){0,2})[\s:=]*[-+]?[\d●•]")
_PADDING = " :=()[]*_-–—.\"'“”&/`"


def rated_trait(text: str, traits: Vocabulary[Any]) -> str | None:
    """The trait that the text starts by rating."""
    rated = _RATED.match(text)
    return rated[1] if rated and rated[1] in traits else None


def named_numbers(line: str, advice: str) -> Iterator[tuple[str, str]]:
    """Names and numbers must alternate, in either order. What stands between them doesn't matter."""
    names: list[str] = []
    numbers: list[str] = []
    for index, piece in enumerate(_NUMBER.split(_HEADING.sub("", line))):
        if index % 2:
            numbers.append(piece)
        else:
            parts = (part.strip(_PADDING) for part in re.split(r"[,;|·•、]|\band\b", piece, flags=re.IGNORECASE))
            names += filter(None, parts)
        if len(names) > len(numbers) + 1 or len(numbers) > len(names) + 1:
            break
        while names and numbers:
            yield names.pop(0), numbers.pop(0)
    if names:
        raise Refusal(f"{quoted(names[0])} has no number. {advice}")
    if numbers:
        raise Refusal(f"{quoted(numbers[0])} has no name. {advice}")

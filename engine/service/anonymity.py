"""Taking a person's names out of records, and leaving the rest as it is."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from engine.scene.names import SOMEONE, LoadedProse, Name

T = TypeVar("T", bound=str)


def found_in(value: Any, wanted: type[T]) -> Iterator[T]:
    """Yield every name, or all the prose, in a record or in a tuple of them."""
    if isinstance(value, wanted):
        yield value
    elif isinstance(value, tuple | Mapping):
        for each in value.values() if isinstance(value, Mapping) else value:
            yield from found_in(each, wanted)
    elif is_dataclass(value):
        for each in fields(value):
            yield from found_in(getattr(value, each.name), wanted)


class Eraser:
    """Replaces the names that are tied to a user. In prose it also finds those of them that nobody else has."""

    def __init__(self, user_id: int, known: Collection[Name]) -> None:
        self._user_id = user_id
        others = {str(each) for each in known if each.owner != user_id}
        self.words = {str(each) for each in known if each.owner == user_id} - others | {str(user_id)}
        # Longer names are matched first, so that erasing Kess leaves Kess Vale alone.
        holding = (each for each in others if any(word in each for word in self.words))
        longest_first = sorted({*self.words, *holding}, key=len, reverse=True)
        self._pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")

    def prose(self, text: str) -> str:
        return self._pattern.sub(lambda found: SOMEONE if found[0] in self.words else found[0], text)

    def record(self, value: Any) -> Any:
        if isinstance(value, Name):
            return Name(SOMEONE) if value.owner == self._user_id else value
        if isinstance(value, LoadedProse):
            return self.prose(value)
        if isinstance(value, tuple):
            return tuple(map(self.record, value))
        if isinstance(value, Mapping):
            return {key: self.record(each) for key, each in value.items()}
        if is_dataclass(value) and not isinstance(value, type):
            return replace(value, **{each.name: self.record(getattr(value, each.name)) for each in fields(value)})
        return value


def without_user(data: Any, user_id: int) -> Any:
    """Stored data, less the items of its lists that hold the id."""
    if isinstance(data, dict):
        return {key: without_user(each, user_id) for key, each in data.items()}
    return [each for each in data if str(user_id) not in str(each)] if isinstance(data, list) else data

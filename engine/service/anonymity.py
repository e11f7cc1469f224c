"""Taking a person's names and id out of records, and leaving the rest as it is."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from engine.scene.names import SOMEONE, LoadedProse, Name
from engine.scene.table import NOBODY

T = TypeVar("T")


class Eraser:
    def __init__(self, user_id: int, names: Collection[str], kept: Collection[str]) -> None:
        """The `kept` names are other people's, so erasing Kess leaves Kess Vale alone."""
        self._user_id = user_id
        self._names = set(names) - set(kept)
        holding = (each for each in kept if any(name in each for name in self._names))
        longest_first = sorted({*self._names, *holding, str(user_id)}, key=len, reverse=True)
        self._pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")
        self._names.add(str(user_id))

    def text(self, text: str) -> str:
        return self._pattern.sub(lambda found: SOMEONE if found[0] in self._names else found[0], text)

    def may_change(self, data: Any) -> bool:
        """A quick look at a record's stored form."""
        return any(self._pattern.search(each) if type(each) is str else each == self._user_id for each in leaves(data))

    def record(self, value: T) -> T:
        """Maps and the game's own words, which are enums, stay even if someone is called Ridge or Piloting."""
        erased: Any = value
        if type(value) is Name:
            erased = Name(self.text(erased), None if erased.owner == self._user_id else erased.owner)
        elif type(value) in (str, LoadedProse):
            erased = self.text(erased)
        elif isinstance(value, tuple):
            erased = tuple(map(self.record, value))
        elif isinstance(value, Mapping):
            erased = {key: self.record(each) for key, each in value.items()}
        elif is_dataclass(erased) and not isinstance(erased, type):
            parts = {each.name: self.record(getattr(value, each.name)) for each in fields(erased) if each.name != "map"}
            erased = replace(erased, **parts)
        elif value == self._user_id:
            erased = NOBODY
        result: T = erased
        return result


def leaves(data: Any) -> Iterator[Any]:
    """Every text and number in stored data."""
    if isinstance(data, dict | list):
        for each in data.values() if isinstance(data, dict) else data:
            yield from leaves(each)
    else:
        yield data


def actors(events: list[Any]) -> Iterator[str]:
    """The names of those whom stored events are about."""
    for tag, event in events:
        if tag != "MapChanged":
            named = (*map(event.get, ("name", "by", "to")), *event.get("names", ()))
            yield from (each for each in leaves(list(named)) if isinstance(each, str))
        yield from _rollers(event)


def _rollers(data: Any) -> Iterator[str]:
    if isinstance(data, dict) and {"seat", "name"} <= data.keys():
        yield next(leaves(data["name"]))
    elif isinstance(data, dict | list):
        for each in data.values() if isinstance(data, dict) else data:
            yield from _rollers(each)


def without_user(data: Any, user_id: int) -> Any:
    """Stored data, less the items of its lists that hold the id."""
    if isinstance(data, dict):
        return {key: without_user(each, user_id) for key, each in data.items()}
    return [each for each in data if user_id not in leaves(each)] if isinstance(data, list) else data

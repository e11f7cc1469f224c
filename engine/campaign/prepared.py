"""A scene that is prepared ahead. It is kept as what its GM gave, and set up afresh from that each time.

So it carries any option or set-up move that a kind has, and always passes the same checks as typed input.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import field, replace
from typing import Any

from pydantic_core import to_json

from engine.records import record
from engine.refusal import Refusal, Remedy

MAX_PREPARED = 25  # in a campaign
MAX_CHOICES = 60
MAX_SIZE = 20_000  # bytes


@record
class Choice:
    """A move made in set-up, with the fields of its control or form."""

    move: str
    fields: Mapping[str, Any] = field(default_factory=dict)
    first_seat: int = 0  # of any NPCs that it added, since later choices name them by seat
    step: int = 0  # in a live scene, so that undo can take it back

    @property
    def text(self) -> str:
        return _fields_text({"change": self.move, **self.fields})


@record
class SetUp:
    options: Mapping[str, Any] = field(default_factory=dict)  # of the start command, less people and defaults
    choices: tuple[Choice, ...] = ()
    first_seat: int = 0  # of the NPCs in its options
    kept_npcs: tuple[str, ...] = ()  # the campaign's NPCs that it names

    @property
    def typed(self) -> Iterator[tuple[str, str]]:
        """Each piece of text in it, with the name of its field."""
        return _texts("", [self.options, *(each.fields for each in self.choices)])

    def rewritten(self, change: Callable[[str], str]) -> "SetUp":
        choices = tuple(replace(each, fields=_rewritten(each.fields, change)) for each in self.choices)
        return replace(self, options=_rewritten(self.options, change), choices=choices)

    def require_fit(self) -> None:
        if len(self.choices) > MAX_CHOICES:
            raise Refusal(f"A prepared scene can hold {MAX_CHOICES} changes to its set-up. Undo some, or start afresh.")
        if len(to_json(self)) > MAX_SIZE:
            raise Refusal(f"A prepared scene can hold about {MAX_SIZE:,} characters. Keep its map in the campaign.")


@record
class Prepared:
    name: str
    kind: str
    set_up: SetUp

    @property
    def text(self) -> str:
        """All that it holds, for someone who is about to lose it."""
        options = _fields_text({"kind": self.kind, **self.set_up.options})
        return "\n".join([options, *(each.text for each in self.set_up.choices)])


def require_room(count: int) -> None:
    if count > MAX_PREPARED:
        raise Refusal(f"A campaign can keep at most {MAX_PREPARED} prepared scenes.", Remedy.DELETE_PREPARED)


def _texts(name: str, value: object) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield name, value
    elif isinstance(value, Mapping | list):
        for key, each in value.items() if isinstance(value, Mapping) else ((name, each) for each in value):
            yield from _texts(key, each)


def _rewritten(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, Mapping):
        return {key: _rewritten(each, change) for key, each in value.items()}
    return change(value) if isinstance(value, str) else value


def _fields_text(given: Mapping[str, Any]) -> str:
    shown = {name: _fields_text(each) if isinstance(each, dict) else each for name, each in given.items()}
    return " · ".join(f"{name.replace('_', ' ')}: {each}" for name, each in shown.items() if each not in (None, "", []))

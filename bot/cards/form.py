"""A form as plain data. A field's name is the key that its answer comes back under."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from bot.cards.card import Option
from engine.records import record

NO_CHOICE = "the radio button that chooses nothing at all"  # longer than any name


@record
class Field:
    name: str
    label: str
    value: Any = None
    hint: str | None = None
    required: bool = True


@record
class Typed(Field):
    limit: int = 100
    long: bool = False
    example: str | None = None


@record
class Choose(Field):
    """A few options are shown as radio buttons, and more as a menu."""

    options: tuple[Option, ...] = ()
    empty: str | None = None  # what choosing nothing means


@record
class Tick(Field):
    """One box, or one for each option."""

    options: tuple[Option, ...] = ()


@record
class People(Field):
    most: int = 1


@record
class Upload(Field):
    """One file. Its answer is an `Uploaded`."""


@record
class Uploaded:
    filename: str
    size: int
    url: str


@record
class Form:
    id: str
    title: str
    fields: tuple[Field, ...]
    note: str | None = None

    def filled(self, values: Mapping[str, Any]) -> "Form":
        return replace(self, fields=tuple(replace(each, value=values.get(each.name)) for each in self.fields))


def choose(
    name: str,
    label: str,
    options: Iterable[Option],
    value: object = None,
    *,
    hint: str | None = None,
    empty: str | None = None,
) -> Choose:
    """A field is optional if `empty` says what that would mean. A lone option is chosen already."""
    offered = tuple(options)
    if value is None and len(offered) == 1 and empty is None:
        value = offered[0].value
    return Choose(name, label, None if value is None else str(value), hint, empty is None, offered, empty)


def labelled(labels: Mapping[Any, str]) -> list[Option]:
    return [Option(label, str(value)) for value, label in labels.items()]


def one_of(field: Choose) -> tuple[Field | None, dict[str, str]]:
    """The field to ask or, when there is one possible answer, that answer for the form's id."""
    return (field, {}) if len(field.options) > 1 else (None, {field.name: field.options[0].value})

"""Immutable records, and their stored form."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NewType, TypeVar, dataclass_transform

from pydantic import ConfigDict, TypeAdapter

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(cls: type[T]) -> type[T]:
    """Make a class a frozen dataclass."""
    return dataclass(frozen=True)(cls)


@cache
def _adapter(cls: type) -> TypeAdapter[Any]:
    # An error may be logged, and its input may be someone's dice. pydantic takes no config for a bare dataclass.
    new_type: Any = NewType
    return TypeAdapter(new_type(cls.__name__, cls), config=ConfigDict(hide_input_in_errors=True))


def dump(value: object) -> Any:
    """The record as plain data, ready for JSON."""
    cls: type = type(value)
    return _adapter(cls).dump_python(value, mode="json")


def load(cls: type[T], data: object, *, loose: bool = False) -> T:
    """Build a record from plain data. A field that it doesn't have is an error, unless the data is `loose`."""
    key: type = cls
    loaded: T = _adapter(key).validate_python(data, extra="ignore" if loose else "forbid")
    return loaded


def dump_tagged(value: object) -> list[Any]:
    """Like `dump`, for places that hold records of several types. The class's name is stored."""
    return [type(value).__name__, dump(value)]


def load_tagged(types: Mapping[str, type], tagged: list[Any]) -> object:
    name, data = tagged
    return load(types[name], data)

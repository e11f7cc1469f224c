"""The two kinds of stored text that can be about a person. Forgetting someone finds them by type."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator
from pydantic_core import CoreSchema, core_schema

SOMEONE = "Someone"  # in place of the name of a user who has been forgotten


class Name(str):
    """A name that knows whose it is: a user's own, or one of their characters'. An NPC's is nobody's."""

    owner: int | None

    def __new__(cls, text: str, owner: int | None = None) -> Self:
        name = super().__new__(cls, text)
        name.owner = owner
        return name

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> CoreSchema:
        stored = core_schema.plain_serializer_function_ser_schema(_stored)
        return core_schema.no_info_plain_validator_function(_loaded, serialization=stored)


class LoadedProse(str):
    """What a `Prose` field holds once it has been loaded."""


# Sentences that someone typed, which may mention people.
Prose = Annotated[str, AfterValidator(LoadedProse)]


def _stored(name: Name) -> str | tuple[str, int]:
    return str(name) if name.owner is None else (str(name), name.owner)


def _loaded(stored: object) -> Name:
    match stored:
        case str(text):
            return Name(text)
        case [str(text), int(owner)]:
            return Name(text, owner)
    raise ValueError("A name is text, with or without its owner's id")

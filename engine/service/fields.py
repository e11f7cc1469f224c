"""Reading the loose fields of a click or a form into a record."""

import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from pydantic import ValidationError

from engine.records import load
from engine.refusal import Refusal
from engine.service.access import Member
from engine.service.scenes import Scene
from engine.store.transaction import Transaction
from engine.text import NAME_LIMIT, folded, quoted

T = TypeVar("T")
Fields = Mapping[str, Any]

# For moves that hold something of the campaign's, such as a character or a kept map.
Resolvers = Mapping[type, Callable[[Transaction, Scene, Member, Fields], object]]


def read(cls: type[T], fields: Fields) -> T:
    try:
        return load(cls, {name: _plain_digits(value) for name, value in fields.items()}, loose=True)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        name = str(error["loc"][0]).replace("_", " ")
        if error["type"] == "missing":
            raise Refusal(f"Nothing was given for {quoted(name)}.") from None
        wanted = "a whole number" if error["type"].startswith("int") else "one of the choices offered"
        raise Refusal(f"{quoted(name.capitalize())} must be {wanted}, not {quoted(str(error['input']))}.") from None


def _plain_digits(value: object) -> object:
    """Some keyboards type full-width digits, or a dash for a minus."""
    if not isinstance(value, str) or len(value) > NAME_LIMIT:
        return value
    number = re.sub("^([-+]) ", r"\1", folded(value))
    return number if re.fullmatch(r"[-+]?\d+", number) else value

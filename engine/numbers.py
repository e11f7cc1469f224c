"""Whole numbers as people type them. A sign makes one a change, unless the number is itself a bonus."""

import re
from typing import Annotated

from pydantic import ValidatorFunctionWrapHandler, WrapValidator

from engine.records import record
from engine.refusal import Refusal, within
from engine.text import DESCRIPTION_LIMIT, folded, quoted


@record
class Amount:
    """A number to set something to, or to change it by."""

    number: int
    is_change: bool = False

    def applied_to(self, now: int, lowest: int, highest: int, what: str) -> int:
        result = now * self.is_change + self.number
        if self.is_change and not lowest <= result <= highest:
            raise Refusal(
                f"{what} is {now}, so {self.number:+} would make it {result}. It must be from {lowest} to {highest}."
            )
        return within(result, lowest, highest, what)


def amount(text: str, what: str, units: str = "") -> Amount:
    """Read a number, which a pattern of `units` may follow. `3.0` and `3,0` are 3, but `3,000` could be thousands."""
    if len(text) <= 9 and text.isdecimal():
        return Amount(int(text))
    pattern = rf"([-+]?) ?(\d{{1,9}})(?:[.,](?!000\b)0+)? ?(?:{units})?"
    typed = re.fullmatch(pattern, folded(text)) if len(text) <= DESCRIPTION_LIMIT else None
    if typed is None:
        raise Refusal(f"{what} must be a whole number, not {quoted(text)}.")
    return Amount(int(typed[1] + typed[2]), is_change=bool(typed[1]))


def whole(text: str, lowest: int, highest: int, what: str, *, now: int | None = None, units: str = "") -> int:
    """Read a number within limits. With a sign, it is added to what the number is `now`, if it has a value yet."""
    typed = amount(text, what, units)
    return typed.applied_to(now, lowest, highest, what) if now else within(typed.number, lowest, highest, what)


class _Change(int):
    """A `Number` that was typed with a sign."""


def _keep_sign(typed: object, to_int: ValidatorFunctionWrapHandler) -> int:
    number: int = to_int(typed)
    return _Change(number) if isinstance(typed, str) and typed.lstrip().startswith(("+", "-")) else number


# A move's field that someone types, to set a number or to change it. Its rule reads it with `applied`.
Number = Annotated[int, WrapValidator(_keep_sign)]


def applied(typed: Number, now: int, lowest: int, highest: int, what: str) -> int:
    return Amount(int(typed), isinstance(typed, _Change)).applied_to(now, lowest, highest, what)

"""Changes to a list of names on a sheet, such as its Conditions: `Shaken, Lost`, `+Guilty`, `-Shaken`, `none`."""

import re
from collections.abc import Collection, Iterable
from typing import Any

from engine.records import record
from engine.refusal import Refusal
from engine.text import NONE, Vocabulary, find, name_key, nearest, quoted, unknown

_SIGN = re.compile(r"([-−–+]) ?(?=\D)")
_RATED = re.compile(r"[^-−–+\d●•○ ] ?[\d●•○]+$")


@record
class ListEdit:
    added: tuple[str, ...]  # as they were typed
    removed: frozenset[str]  # as the sheet spells them


def list_edit(
    typed: Iterable[str], held: Collection[str], what: str, traits: Vocabulary[Any], *, afresh: bool
) -> ListEdit:
    """Read the items. Unless one has a sign, a list given `afresh` takes the place of the names that are `held`."""
    keys = set(map(name_key, held))
    added, removed = [], set()
    for item in typed:
        sign = _SIGN.match(item)
        if name_key(item) in keys:  # a name that is there already is taken as it stands
            added.append(item)
        elif name_key(item) == NONE:
            removed |= set(held)
        elif rated := _RATED.search(item):
            guess = nearest(item[: rated.start() + 1], traits.full_words)
            raise Refusal(
                f"{quoted(item)} ends in a number, so it isn't taken as a {what}."
                + (f" Did you mean {guess}?" if guess else " Spell the number out if it is part of the name.")
            )
        elif sign is None:
            added.append(item)
        else:
            name, afresh = item[sign.end() :], False
            if sign[1] == "+":
                added.append(name)
            elif gone := find(name, held):
                removed.add(gone)
            else:
                raise unknown(name, f"a {what} on this sheet", held, "There is nothing to take off.")
    return ListEdit(tuple(added), frozenset(held if afresh else removed))

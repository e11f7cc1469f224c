"""Saving only what was changed in a sheet's form, whatever play has written since it was opened.

Nothing is remembered about an open form. Its id carries a stamp: a digest of each part of the sheet that it showed.
"""

import hashlib
import json
import re
from base64 import urlsafe_b64encode
from contextlib import suppress
from itertools import product
from typing import Any, TypeVar

from engine.campaign.characters import Character
from engine.records import dump, load, record
from engine.refusal import Refusal
from engine.scene.game import Game, SheetChange

S = TypeVar("S")

_MOST_DIFFERENCES = 10
_MARK = 4  # characters for each part, since all of them must fit in an id


@record
class Edit:
    """A character after an edit, and what that did."""

    character: Character
    changes: tuple[SheetChange, ...] = ()
    clashes: tuple[str, ...] = ()  # the parts of a form that weren't saved, as something else changed them too


def digest(value: object) -> str:
    return urlsafe_b64encode(hashlib.sha256(json.dumps(value, sort_keys=True).encode()).digest()).decode()[:6]


def stamp(game: Game[S], sheet: S) -> str:
    return "".join(map(_mark, _as_shown(game, sheet).values()))


def _mark(part: object) -> str:
    return digest(part)[:_MARK]


def merged(game: Game[S], stamped: str, text: str, current: S) -> tuple[S, list[str]]:
    """The sheet with the form's changes, and the parts left alone because something else changed them too."""
    typed, now, result, clashes = _read(game, text, current), _as_shown(game, current), dump(current), []
    for (part, value), seen in zip(typed.items(), re.findall("." * _MARK, stamped), strict=True):
        if _mark(value) == seen or value == now[part]:
            continue
        if _mark(now[part]) == seen:
            result[part] = value
        elif (both := _both_changes(value, now[part], seen)) is not None:
            result[part] = both
        else:
            clashes.append(part)
    sheet = load(game.sheet_type, result)
    _read(game, game.text(sheet), sheet)  # two sound changes can add up to an unsound sheet
    return game.parse("", sheet, whole=False), clashes


def _read(game: Game[S], text: str, sheet: S) -> dict[str, Any]:
    parts: dict[str, Any] = dump(game.parse(text, sheet, whole=True))
    return parts


def _as_shown(game: Game[S], sheet: S) -> dict[str, Any]:
    """What the form gives if it is sent back untouched."""
    with suppress(Refusal):  # play can take a sheet past a limit on typing, and the form is how to mend that
        return _read(game, game.text(sheet), sheet)
    return dict(dump(sheet))


def _both_changes(typed: object, now: object, seen: str) -> dict[str, Any] | None:
    """If they changed different entries, each still holds the other's old ones, and the digest tells which."""
    if not (isinstance(typed, dict) and isinstance(now, dict)):
        return None
    differing = [key for key in typed | now if typed.get(key) != now.get(key)]

    def mixed(sources: tuple[dict[str, Any], ...]) -> dict[str, Any]:
        entries = now | {key: source.get(key) for key, source in zip(differing, sources, strict=True)}
        return {key: value for key, value in sorted(entries.items()) if value is not None}

    if len(differing) <= _MOST_DIFFERENCES:
        for old in product((typed, now), repeat=len(differing)):
            if _mark(mixed(old)) == seen:
                return mixed(tuple(now if source is typed else typed for source in old))
    return None

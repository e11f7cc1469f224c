"""Reading JSON whose parts are counted first, since a small file of tiny values can fill the memory."""

import json
import re
from typing import Any

from engine.campaign.file.layout import MAX_FIELDS, MAX_VALUES
from engine.cofd.sheet import NOTES_LIMIT
from engine.refusal import Refusal, Remedy
from engine.text import quoted, tidy

_LONGEST = 6 * NOTES_LIMIT  # of a string as it is written, where each character can be an escape
# Up to the comma or the bracket that starts the next value, or else as far as is quick to look.
_VALUE = re.compile(rf'(?:[^",\[{{]++|"(?:[^"\\]++|\\.){{0,{_LONGEST}}}+"){{0,8}}+(.?)', re.DOTALL)


def load(data: bytes) -> object:
    """The document, or None if it is one that Python can't hold."""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise Refusal("It isn't Unicode text. If you edited it, save it as UTF-8.", Remedy.EXPORT_CAMPAIGN) from None
    try:
        return json.loads(text[: _checked(text)], object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        raise Refusal(
            f"It isn't valid JSON, at line {error.lineno}, column {error.colno}.", Remedy.EXPORT_CAMPAIGN
        ) from None
    except (ValueError, RecursionError):
        return None


def _checked(text: str) -> int:
    """How much of the text to read: all of it, unless the count stops at a mistake, which JSON will then place."""
    for count, value in enumerate(_VALUE.finditer(text)):
        if count > MAX_VALUES:
            raise Refusal(f"It can hold at most {MAX_VALUES:,} values, and it has more.")
        if value.end() - value.start() > 2 * _LONGEST:
            raise Refusal(f"A text in it can be at most {NOTES_LIMIT:,} characters long, and one is far longer.")
        if value[1] not in ",[{":
            return value.end()
    return len(text)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(pairs) > MAX_FIELDS:
        raise Refusal(
            f"An object in it has {len(pairs):,} fields, and none in a campaign's file has over {MAX_FIELDS}."
        )
    fields = dict(pairs)
    if len(fields) < len(pairs):
        names = [name for name, _ in pairs]
        raise Refusal(f"An object in it has {quoted(tidy(max(names, key=names.count)))} twice. Keep one.")
    return fields
